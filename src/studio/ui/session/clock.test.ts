import { expect, test } from "bun:test";
import { momentAtPosition, momentAtTime, momentOfLine, positionOf, segmentsOf } from "./clock";

const step = (at, duration, rest = {}) => ({ at, duration, status: "passed", isCheck: false, ...rest });
const click = step(300, 400, { box: { at: 600 } });
const check = step(720, 5_000, { isCheck: true, status: "failed", box: { at: 5_700 } });
const lines = [
  { span: { start: 100, end: 290 }, steps: [step(100, 190)] },
  { span: { start: 300, end: 700 }, steps: [click] },
  { span: { start: 710, end: 712 }, steps: [] },
  { span: { start: 720, end: 5_720 }, steps: [check], problem: {} },
  { steps: [] },
];
const segments = segmentsOf(lines, 7_000);

test("the lines that began share the whole video, and a quick one keeps room to be hit", () => {
  expect(segments.map(({ start, end }) => [start, end])).toEqual([
    [0, 300],
    [300, 710],
    [710, 720],
    [720, 7_000],
  ]);
  expect([segments[0].from, segments[3].to]).toEqual([0, 1]);
  expect(segments[2].to - segments[2].from).toBeGreaterThan(0.05);
});

test("a position and its moment lead back to each other", () => {
  for (const position of [0, 0.1, 0.33, 0.9, 1])
    expect(positionOf(momentAtPosition(position, segments, lines), segments)).toBeCloseTo(position);
});

test("an element is outlined only around the time when it was seen there", () => {
  const outlined = [310, 550, 2_000, 5_710, 6_900].map((time) => momentAtTime(time, segments, lines).step);
  expect(outlined).toEqual([undefined, click, undefined, check, undefined]);
});

test("an action is shown before its effect, a check at its end, and a skipped line where the test stopped", () => {
  expect([1, 3, 4].map((index) => momentOfLine(index, lines).time)).toEqual([630, 5_730, 5_750]);
});

test("a session in which no line began has an empty timeline", () => {
  const none = [{ steps: [] }];
  expect(momentAtPosition(0.5, segmentsOf(none, 1_000), none)).toEqual({ index: 0, time: 0 });
  expect(positionOf(momentOfLine(0, none), [])).toBe(0);
});
