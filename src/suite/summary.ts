import { oneLine, type Screen } from "../base/screen";
import { inBrowser } from "../model/browser-name";
import { causeOf } from "../model/causes";
import type { RunReport, TestReport } from "../model/report";
import { describeCause, sharedCauses } from "../model/shared-causes";
import { describeUsage, sumUsage } from "../model/usage";
import { lineCountsOf, movesOf, whereStopped } from "./reports/account";
import { failureRows, LOOKS, seconds } from "./test-rows";

function outcome({ status, flaky, quarantined }: TestReport): string {
  if (quarantined && status !== "passed") return "quarantined";
  return flaky ? "flaky" : status === "error" ? "with an error" : status;
}

/** A test that did not simply pass, with the session of each attempt. */
function openRows(test: TestReport, screen: Screen): string[] {
  const { status, flaky, quarantined, spec, title, reason, attempts = [] } = test;
  const failure = test.failure ?? attempts[0]?.failure;
  const label = screen.paint(flaky ? "yellow" : LOOKS[status][2], (flaky ? "flaky" : status).padEnd(9));
  return [
    `${label} ${oneLine(`${whereStopped({ failure, spec })}  ${inBrowser(title, test.browser)}`)}${quarantined ? "  (quarantined)" : ""}`,
    ...(reason ? [screen.paint("gray", " ".repeat(10) + oneLine(reason))] : []),
    ...movesOf(test).map((move) => screen.paint("gray", " ".repeat(10) + move)),
    ...attempts.map(({ attempt, status, sessionId }) =>
      screen.paint("gray", `${" ".repeat(10)}attempt ${attempt}: ${status}, session ${sessionId}`),
    ),
  ];
}

/** The tests that share a cause stand below it, and the others come first. */
function byCause(open: TestReport[], screen: Screen): string[] {
  const causes = sharedCauses(open, causeOf);
  const alone = open.filter((test) => !causes.some(({ tests }) => tests.includes(test)));
  const rowsOf = (tests: TestReport[]): string[] => tests.flatMap((test) => openRows(test, screen));
  return [
    ...(alone.length > 0 ? ["", ...rowsOf(alone)] : []),
    ...causes.flatMap((cause) => [
      "",
      screen.paint("bold", oneLine(describeCause(cause))),
      ...(cause.remedy ? [`  ${oneLine(cause.remedy)}`] : []),
      ...rowsOf(cause.tests),
    ]),
  ];
}

/** The end of a run. One test that ran once has already said it all. */
export function summaryRows(report: RunReport, screen: Screen): string[] {
  const { tests, status, failure, notRun = 0, logins = [], durationMs = 0 } = report;
  const isStrict = status === "failed" && tests.every((test) => test.status !== "failed" || test.quarantined);
  const doubts = tests.some((test) => test.status === "inactive") ? "inactive tests" : "warnings, heals or flaky tests";
  const remarks = [
    ...(failure ? ["", ...failureRows(failure, "red", screen)] : []),
    ...(isStrict ? ["", screen.paint("red", `The run fails because of its ${doubts} (--strict).`)] : []),
  ];
  const planned = tests.length + notRun;
  const open = tests.filter((test) => test.status !== "passed" || test.flaky || test.attempts);
  if (planned === 0) return remarks;
  if (planned === 1 && !open.some((test) => test.attempts || test.quarantined))
    return [
      ...remarks,
      ...(tests[0]?.lines.some(({ by }) => by) ? [screen.paint("gray", `  ${lineCountsOf(tests)}`)] : []),
    ];

  const counts = [...Map.groupBy(tests, outcome)].map(([word, { length }]) => `${length} ${word}`);
  if (notRun) counts.push(`${notRun} not run`);
  const helped = [...logins, ...tests].filter(({ agent }) => agent);
  const usage = describeUsage(sumUsage(helped.map(({ tokens }) => tokens)));
  return [
    ...remarks,
    ...byCause(open, screen),
    "",
    `${screen.paint("bold", `${planned} ${planned === 1 ? "test" : "tests"}: ${counts.join(", ")}`)} (${seconds(durationMs)})`,
    screen.paint("gray", lineCountsOf(tests)),
    screen.paint("gray", helped.length ? `An agent worked on ${helped.length}: ${usage}` : "Tokens: 0"),
  ];
}
