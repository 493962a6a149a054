import { expect, test } from "bun:test";
import { ago, date, duration, indented, percent, tokens } from "./format";

test("a duration never rounds up into the wrong unit", () => {
  expect([0, 999.6, 59_990, 119_700].map(duration)).toEqual(["0 ms", "1.0 s", "1 min 0 s", "2 min 0 s"]);
});

test("one failure in a thousand is not shown as 100% passed, nor as 0% failed", () => {
  expect([percent(999, 1_000), percent(1, 1_000), percent(5, 5), percent(0, 0)]).toEqual(["99%", "1%", "100%", "–"]);
});

test("tokens that an agent did not report are not shown as none", () => {
  const unreported = { input: null, output: null, cacheRead: null, cacheWrite: null };
  expect([tokens(unreported), tokens({ ...unreported, input: 1_200, output: 34 })]).toEqual(["unreported", "1,234"]);
});

test("a damaged session's date is left out", () => {
  expect([date(""), ago("soon")]).toEqual(["–", "–"]);
});

test("a body is indented only where that changes nothing else of it", () => {
  expect(indented('{"to":"Ann Lee"}')).toBe('{\n  "to": "Ann Lee"\n}');
  const kept = ['{"id":9007199254740993}', '{"price":1.50}', '{"a":1,"a":2}', '{"cut":"sho', "to=Ann"];
  expect(kept.map(indented)).toEqual(kept);
});
