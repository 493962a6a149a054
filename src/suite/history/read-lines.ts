// A session's lines, each with its steps and its stretch of the video.
import { posix, win32 } from "node:path";
import { z } from "zod";
import { Event, PageError, type Picture } from "../../model/event";
import { type BrowserResult, type Failure, LineResult } from "../../model/results";
import { bindingOf, selectorOf } from "../../model/selector";
import { enters, isCheck, type Step, traitsOf } from "../../model/step";
import type { Line } from "../../model/test";
import { Problem } from "../../model/unmet";
import { FILES } from "../../sessions/format";
import type { SessionReader } from "../../sessions/reader";
import type { Comparison, LineDetail, StepDetail } from "./detail";
import type { Status } from "./row";

type Known = { lines: Line[]; result?: BrowserResult; status: Status };
type Plain = Omit<LineDetail, "steps" | "reasoning" | "pageErrors" | "pictures">;

const hasStopped = ({ status }: Pick<Plain, "status">): boolean => /failed|undecided|error/.test(status);

function reachOf(step: Step): StepDetail["reach"] {
  if (traitsOf(step).readsMail) return "mail";
  if (enters(step, "mock")) return "mock";
  return enters(step, "request") ? "API" : undefined;
}

/** An approval names its pictures from the project's root. They lie beside the failure's screenshot. */
function comparisonsOf({ approvals }: Plain, stored: SessionReader): Comparison[] | undefined {
  const own = (path?: string): string | undefined =>
    stored.present(path && `${posix.dirname(FILES.screenshot)}/${win32.basename(path)}`);
  return approvals?.flatMap((one) =>
    "baseline" in one ? { before: own(one.before), after: own(one.after), difference: own(one.difference) } : [],
  );
}

function stepOf(event: Event): StepDetail {
  const { description, status, by, at, duration, url, problem, superseded, picture, box, timestamp } = event;
  const binding = bindingOf(event);
  return {
    ...{ description, status, by, at, duration, url, problem, superseded, picture },
    transcripts: event.transcripts,
    isCheck: isCheck(event.step),
    reach: reachOf(event.step),
    locator: binding && selectorOf(binding),
    box: box && { x: box.x, y: box.y, width: box.width, height: box.height, at: at + box.timestamp - timestamp },
  };
}

/** Without a result, the lines that have ended tell of themselves, and the one after them is in hand. */
function linesSoFar(stored: SessionReader, { lines, status: whole }: Known, events: Event[]): Plain[] {
  const ended = stored.jsonLines(FILES.liveLines, LineResult.extend({ index: z.int().optional() }));
  const byIndex = new Map(ended.map((line, position) => [line.index ?? position, line]));
  const reached = Math.max(0, ...[...byIndex.keys()].map((index) => index + 1), events.at(-1)?.index ?? 0);
  const isRunning = whole === "running";
  const inHand = (isRunning || whole === "unfinished") && !ended.some(hasStopped) ? whole : undefined;
  return lines.map(({ file, line, text }, index) => {
    const last = events.findLast((event) => event.index === index);
    // Of a line that left only events, it is known to have passed once the test has gone on.
    const told = last && (index < reached ? "passed" : hasStopped(last) ? last.status : undefined);
    const status = inHand && index === reached ? inHand : (told ?? (isRunning ? "pending" : "skipped"));
    return byIndex.get(index) ?? { file, line, text, status, by: last?.by ?? null, healed: false };
  });
}

function spanOf({ at, duration = 0, status }: Plain, steps: StepDetail[], lastEnd: number): LineDetail["span"] {
  if (at !== undefined) return { start: at, end: at + duration };
  const [first, last] = [steps[0], steps.at(-1)];
  if (first && last) return { start: first.at, end: last.at + last.duration };
  return status === "skipped" || status === "pending" ? undefined : { start: lastEnd, end: lastEnd };
}

function reasoningOf(index: number, work: BrowserResult["agent"]): string[] {
  const { reasoning = [], reasoningLines = [] } = work ?? {};
  const label = `Line ${index + 1}: `;
  return reasoning.flatMap((text, at) =>
    text.startsWith(label) ? text.slice(label.length) : reasoningLines[at] === index ? text : [],
  );
}

/** The position of the line that ended the test, or of the one in hand. */
export function focusOf(lines: Plain[], failure?: Failure): number | undefined {
  // A test may have gone on past other lines that did not pass.
  const isNamed = (one: Plain): boolean =>
    hasStopped(one) && one.file === failure?.file && one.line === failure.line && one.text === failure.text;
  const line = lines.find(isNamed) ?? lines.find((one) => hasStopped(one) || /running|unfinished/.test(one.status));
  return line && lines.indexOf(line);
}

/** A line that only awaits approval was not where the test ended, so the failure's screenshot is not of it. */
const onlyWaits = ({ approvals, status }: Plain): boolean => approvals !== undefined && status !== "failed";

function pictureOf(line: Plain, steps: StepDetail[], failure?: Failure): Picture | undefined {
  const healed = steps.find(({ picture }) => picture)?.picture;
  if (!hasStopped(line)) return healed;
  if (failure?.screenshotPath && !onlyWaits(line)) return { path: failure.screenshotPath, box: failure.screenshotBox };
  return healed ?? (line.screenshotPath === undefined ? undefined : { path: line.screenshotPath });
}

function addPageErrors(lines: LineDetail[], stored: SessionReader, failure: BrowserResult["failure"]): void {
  const timed = stored.json(FILES.pageErrors, z.array(PageError));
  const begun = lines.filter(({ span }) => span);
  for (const error of timed ?? [])
    (begun.findLast(({ span }) => Number(span?.start) <= error.at) ?? begun[0])?.pageErrors.push(error);
  // Older sessions kept them only for a failure, and without their times.
  if (!timed)
    lines[focusOf(lines, failure) ?? -1]?.pageErrors.push(
      ...(failure?.consoleErrors ?? []).map((text) => ({ kind: "console" as const, text })),
      ...(failure?.failedRequests ?? []).map((text) => ({ kind: "network" as const, text })),
    );
}

export function readLines(stored: SessionReader, known: Known): LineDetail[] {
  const { result } = known;
  const events = result?.steps ?? stored.jsonLines(FILES.liveEvents, Event);
  const plain: Plain[] = result?.lines ?? linesSoFar(stored, known, events);
  const focus = focusOf(plain, result?.failure);
  let lastEnd = 0;
  const lines = plain.map((line, index): LineDetail => {
    const steps = events.filter((event) => event.index === index).map(stepOf);
    const span = spanOf(line, steps, lastEnd);
    lastEnd = span?.end ?? lastEnd;
    const failure = index === focus ? result?.failure : undefined;
    const atFailure = onlyWaits(line) ? undefined : failure?.screenshotPath;
    const pictures = [line.judgement?.screenshotPath, line.screenshotPath, atFailure];
    const last = steps.at(-1);
    const lastProblem = hasStopped(line) ? (line.problem ?? last?.problem) : undefined;
    const taken = pictureOf(line, steps, failure);
    const picture = stored.present(taken?.path) ? taken : undefined;
    if (last?.problem && failure) last.picture = picture;
    return {
      ...line,
      ...{ span, steps, picture, pageErrors: [] },
      problem: failure ? Problem.parse(failure) : lastProblem,
      comparisons: comparisonsOf(line, stored),
      reasoning: reasoningOf(index, result?.agent),
      pictures: [...new Set(pictures)].flatMap((name) => stored.present(name) ?? []),
    };
  });
  addPageErrors(lines, stored, result?.failure);
  return lines;
}
