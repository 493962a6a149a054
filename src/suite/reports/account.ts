// What every report says, in plain text. Each format only wraps and escapes it.

import { oneLine } from "../../base/screen";
import { counted } from "../../base/table";
import { describeAsides } from "../../model/asides";
import { inBrowser } from "../../model/browser-name";
import { causeOf } from "../../model/causes";
import { describeCall, describeCaller, newCallersOf } from "../../model/describe-caller";
import type { Attempt, Part, Report, ReportedTest } from "../../model/report";
import type { Failure, LineResult } from "../../model/results";
import { describeCause, type Shared, sharedCauses } from "../../model/shared-causes";
import { describeUsage, sumUsage, totalOf } from "../../model/usage";

/** Whether the test leaves something to mend: it failed, is undecided or had an error. */
export function isOpen({ status }: Pick<ReportedTest, "status">): boolean {
  return status !== "passed" && status !== "inactive";
}

/** Whether the test keeps its run from passing. */
export function isBlocking(test: Pick<ReportedTest, "status" | "quarantined">): boolean {
  return isOpen(test) && !test.quarantined;
}

export function fullTitleOf({ title, repeat, browser }: ReportedTest): string {
  return oneLine(inBrowser(repeat ? `${title} (run ${repeat})` : title, browser));
}

/** Whether there is anything to read beyond "passed". */
export function isNoteworthy(test: ReportedTest): boolean {
  return isOpen(test) || notesOf(test).length > 0 || test.lines.some((line) => doubtsOf(line).length > 0);
}

export function labelOf({ status, flaky, quarantined }: ReportedTest): string {
  return `${flaky && status === "passed" ? "flaky" : status}${quarantined ? " (quarantined)" : ""}`;
}

export function describeCheck({ description, passed, observed }: NonNullable<LineResult["checks"]>[number]): string {
  const source = observed ? ` (observed: ${observed.map((value) => `"${value}"`).join(", ")})` : "";
  return oneLine(`${passed ? "Checked" : "Did not hold"}: ${description}${source}`);
}

/** A line that the rules read says itself what was checked. */
export function checksOf({ by, checks = [] }: LineResult): string[] {
  return checks.filter(({ observed }) => by !== "rules" || observed).map(describeCheck);
}

/** What the test's author should read, even though the line may have passed. */
export function doubtsOf({
  claims = [],
  judgement,
  review,
  heals = [],
  heldBefore = [],
  warnings = [],
}: LineResult): string[] {
  return [
    ...(judgement ? [`Judgement by eye, not a check (${judgement.verdict}): ${judgement.reason}`] : []),
    ...describeAsides(claims),
    ...(review ? [`Review: ${review}`] : []),
    ...heals.map(({ before, after }) => `Healed: ${before} → ${after}`),
    ...heldBefore.map((check) => `Already held before the action: ${check}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ].map(oneLine);
}

export function movesOf({ attempts = [] }: ReportedTest): string[] {
  return attempts.flatMap(({ lostServer }) =>
    lostServer ? `Ran again on another server, as ${lostServer} was lost.` : [],
  );
}

export function notesOf(test: ReportedTest): string[] {
  const { flaky, attempt, repeat, warnings, reason } = test;
  const which = repeat ? "run" : "attempt";
  return [
    ...movesOf(test).map(oneLine),
    ...(reason ? [oneLine(`Inactive: ${reason}`)] : []),
    ...(flaky ? [`Flaky: this is ${which} ${repeat ?? attempt}, and another ${which} did not pass.`] : []),
    ...warnings.map((warning) => oneLine(`Warning: ${warning}`)),
  ];
}

export function describeFailure({ file, line, reason, ...details }: Failure): string[] {
  const facts = {
    Line: details.text,
    "Called by": details.calledFrom?.toReversed().map(describeCaller),
    Why: details.why,
    Try: details.instead,
    Expected: details.expected,
    Found: details.actual,
    Nearest: details.candidates?.slice(0, 5),
    Hint: details.hint,
    Output: details.output,
    Page: details.url,
    Console: details.consoleErrors?.slice(-5),
    Request: details.failedRequests?.slice(-5),
  };
  return [
    `${file ? `${file}:${line}: ` : ""}${reason}`,
    ...Object.entries(facts).flatMap(([label, texts]) => [texts ?? []].flat().map((text) => `${label}: ${text}`)),
  ].map(oneLine);
}

/** The attempts other than the one that speaks for the test. */
export function otherAttemptsOf({ attempts = [], sessionId }: ReportedTest): Attempt[] {
  return attempts.filter((attempt) => attempt.sessionId !== sessionId);
}

function describeAttempt({ attempt, sessionId, status, failure }: Attempt): string {
  return oneLine(`Attempt ${attempt} (session ${sessionId}) ${status}${failure ? `: ${failure.reason}` : ""}`);
}

function marksOf({ phase, by }: LineResult): string {
  const marks = [phase !== "steps" && phase, by !== "rules" && by].filter(Boolean);
  return marks.length ? `  (${marks.join(", ")})` : "";
}

/** The calls that a line is the first of, as rows to put above it. */
export function callsBegunBy(line: LineResult, previous?: LineResult): string[] {
  return newCallersOf(line, previous).map((caller) => oneLine(`› ${describeCall(caller)}`));
}

/** Every line of a test with what became of it, then why the test stopped. */
export function describeTest(test: ReportedTest): string[] {
  const lines = test.lines.flatMap((line, index) => [
    ...callsBegunBy(line, test.lines[index - 1]).map((call) => `${"".padEnd(9)} ${call}`),
    `${line.status.padEnd(9)} ${oneLine(line.text)}${marksOf(line)}`,
    ...[...checksOf(line), ...doubtsOf(line)].map((remark) => `            ${remark}`),
  ]);
  return [
    ...lines,
    ...(test.failure ? ["", ...describeFailure(test.failure)] : []),
    ...notesOf(test),
    ...(test.setAside ?? []).map((note) => oneLine(`Read as a note, and not run: ${note}`)),
    ...otherAttemptsOf(test).map(describeAttempt),
    ...(test.sessionId ? [oneLine(`Session: ${test.sessionId}`)] : []),
  ];
}

/** Why a run did not pass, where no test of it shows that. A reader of the tests alone would see a pass. */
export function faultsOf({ status, interrupted, missingShards = [], missingParts, failure, tests }: Part): string[] {
  const isStrict = status === "failed" && !tests.some((test) => test.status === "failed" && isBlocking(test));
  const faults = [
    ...(isStrict ? ["The run fails under --strict: it has warnings, heals, or flaky or inactive tests."] : []),
    ...missingShards.map((shard) => `Shard ${shard} is missing, so its tests have no verdict.`),
    ...(missingParts ? [`${missingParts} of the run's parts did not report, so some tests have no verdict.`] : []),
    ...(failure ? [oneLine(`The run broke outside its tests: ${failure.reason}`)] : []),
    ...(interrupted ? ["The run was interrupted, so some tests may have no verdict."] : []),
  ];
  if (faults.length > 0 || status === "passed" || tests.some(isBlocking)) return faults;
  return [tests.every((test) => test.status === "inactive") ? "No test ran." : "The run broke outside its tests."];
}

/** The problem, its remedy, and the tests that it stopped. */
export function describeShared(cause: Shared<ReportedTest>): string[] {
  const places = cause.tests.map((test) => `${whereStopped(test)}  ${fullTitleOf(test)}`);
  return [describeCause(cause), ...(cause.remedy ? [cause.remedy] : []), ...places].map(oneLine);
}

export function whereStopped({ failure, spec }: Pick<ReportedTest, "failure" | "spec">): string {
  return failure?.file ? `${failure.file}:${failure.line}` : spec;
}

/** How many lines each resolver took. */
export function lineCountsOf(tests: { lines: LineResult[] }[]): string {
  const lines = tests.flatMap((test) => test.lines);
  const by = (resolver: LineResult["by"]): number => lines.filter((line) => line.by === resolver).length;
  const healed = lines.filter((line) => line.healed).length;
  const recalled = by("memory") ? `${by("memory")} from memory, ` : "";
  return `Lines: ${by("recording")} replayed, ${healed} healed, ${by("rules")} by rules, ${recalled}${by("agent")} by an agent`;
}

export function totalsOf({ tests, notRun }: Report): string[] {
  const labels = [...Map.groupBy(tests, labelOf)].map(
    ([label, { length }]) => `${length} ${label.replace("error", "with an error")}`,
  );
  const hadAgent = tests.some(({ lines }) => lines.some(({ by }) => by === "agent"));
  const tokens = sumUsage(tests.map((test) => test.tokens));
  return [
    `${counted(tests.length, "test")}${labels.length ? `: ${labels.join(", ")}` : ""}${notRun ? `; ${notRun} more not run` : ""}`,
    lineCountsOf(tests) + (hadAgent || totalOf(tokens) > 0 ? `; ${describeUsage(tokens)}` : ""),
  ];
}

/** For a terminal or a log. No line starts with a page's text, which a CI service could take for a command. */
export function describeRun(report: Report): string[] {
  const tests = report.tests
    .filter(isNoteworthy)
    .flatMap((test) => [
      `${labelOf(test)}: ${fullTitleOf(test)}  ${oneLine(test.spec)}`,
      ...describeTest(test).map((line) => `  | ${line}`.trimEnd()),
      "",
    ]);
  const causes = sharedCauses(report.tests, causeOf).flatMap((cause) => [
    ...describeShared(cause).map((line, at) => (at ? `  | ${line}` : line)),
    "",
  ]);
  return [...tests, ...causes, ...totalsOf(report), ...faultsOf(report), `Verdict: ${report.status}`];
}
