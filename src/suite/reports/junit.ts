import { relative } from "node:path";
import { oneLine } from "../../base/screen";
import { causeOf } from "../../model/causes";
import type { Attempt, Report, ReportedTest } from "../../model/report";
import { sharedCauses } from "../../model/shared-causes";
import {
  describeFailure,
  describeTest,
  faultsOf,
  fullTitleOf,
  isBlocking,
  isOpen,
  labelOf,
  otherAttemptsOf,
} from "./account";

type Case = { "@name": string; "@time": string; failure?: object; error?: object; skipped?: object };

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

/** JUnit knows no "undecided". It is an error there, which no reader takes for a pass. */
function outcomeOf(test: ReportedTest): Partial<Case> {
  const reason = test.failure?.reason ?? test.reason;
  const message = oneLine(`${labelOf(test)}${reason ? `: ${reason}` : ""}`);
  if (test.status === "passed") return {};
  if (!isBlocking(test)) return { skipped: { "@message": message } };
  const details = test.failure && describeFailure(test.failure).join("\n");
  return {
    [test.status === "failed" ? "failure" : "error"]: { "@message": message, "@type": test.status, "#text": details },
  };
}

/** Page text must not name an attachment. */
const defused = (line: string): string => line.replaceAll("[[ATTACHMENT|", "[[ATTACHMENT |");

/** Jenkins shows every file that is named in this way. GitLab takes the first for a screenshot among the job's artifacts. */
function attachmentsOf({ screenshot, ...others }: Attempt["files"], gitlabFolder?: string): string[] {
  const paths = gitlabFolder
    ? [screenshot && relative(gitlabFolder, screenshot).replaceAll("\\", "/")]
    : [screenshot, ...Object.values(others)];
  return paths.flatMap((path) => (path ? oneLine(`[[ATTACHMENT|${path}]]`) : []));
}

/** In Maven Surefire's elements, which a reader that does not know them passes over. */
function attemptsOf(test: ReportedTest, gitlabFolder?: string): object {
  const prefix = test.status === "passed" ? "flaky" : "rerun";
  const open = otherAttemptsOf(test).filter(isOpen);
  const groups = Map.groupBy(open, ({ status }) => `${prefix}${status === "failed" ? "Failure" : "Error"}`);
  const elementOf = ({ status, failure, files }: Attempt): object => ({
    "@message": oneLine(`${status}${failure ? `: ${failure.reason}` : ""}`),
    "@type": status,
    stackTrace: failure ? describeFailure(failure).join("\n") : "",
    "system-out": attachmentsOf(files, gitlabFolder).join("\n"),
  });
  return Object.fromEntries([...groups].map(([name, attempts]) => [name, attempts.map(elementOf)]));
}

/** Readers keep one case of each name. A namesake's number comes from its id, so that it is the same in any shard. */
function nameOf(test: ReportedTest, taken: Set<string>): string {
  const numbered = (number: number): string => `${fullTitleOf(test)}${number > 1 ? ` (${number})` : ""}`;
  let number = Number(/~(\d+)$/.exec(test.id)?.[1] ?? 1);
  while (taken.has(numbered(number))) number++;
  taken.add(numbered(number));
  return numbered(number);
}

function caseOf(test: ReportedTest, name: string, cause?: string, gitlabFolder?: string): Case {
  const { id, spec, attempt, flaky, tags = [], failure, lines, files } = test;
  const properties = {
    id,
    attempt,
    ...(cause && { cause }),
    ...(flaky && { flaky }),
    ...(tags.length > 0 && { tags: tags.join(" ") }),
  };
  const attachments = isOpen(test) ? attachmentsOf(files, gitlabFolder) : [];
  const account = describeTest(test).map(defused);
  const testcase = {
    "@name": name,
    "@classname": oneLine(spec),
    "@file": oneLine(failure?.file ?? spec),
    "@line": failure?.line ?? lines[0]?.line,
    "@time": seconds(test.durationMs),
    properties: {
      property: Object.entries(properties).map(([name, value]) => ({ "@name": name, "@value": oneLine(`${value}`) })),
    },
    ...outcomeOf(test),
    ...attemptsOf(test, gitlabFolder),
    "system-out": [...account, ...attachments].join("\n"),
  };
  return testcase;
}

function totalsOf(cases: Case[]): object {
  return {
    "@tests": cases.length,
    "@failures": cases.filter(({ failure }) => failure).length,
    "@errors": cases.filter(({ error }) => error).length,
    "@skipped": cases.filter(({ skipped }) => skipped).length,
    "@time": cases.reduce((sum, testcase) => sum + Number(testcase["@time"]), 0).toFixed(3),
  };
}

/** One suite for each spec, and one for what went wrong with the run as a whole. `gitlabFolder` is its checkout. */
export function junitOf(report: Report, gitlabFolder?: string): string {
  const causes = new Map(
    sharedCauses(report.tests, causeOf).flatMap(({ problem, tests }) => tests.map((test) => [test, problem] as const)),
  );
  const casesOf = (tests: ReportedTest[]): Case[] => {
    const taken = new Set<string>();
    return tests.map((test) => caseOf(test, nameOf(test, taken), causes.get(test), gitlabFolder));
  };
  const faults = faultsOf(report).map((fault) => ({
    "@name": fault,
    "@classname": "zibby",
    "@time": seconds(0),
    error: { "@message": fault, "@type": "run" },
  }));
  const suites = [
    ...[...Map.groupBy(report.tests, ({ spec }) => spec)].map(([name, tests]) => ({ name, cases: casesOf(tests) })),
    ...(faults.length > 0 ? [{ name: "zibby", cases: faults }] : []),
  ];
  const testsuites = {
    "@name": "zibby",
    ...totalsOf(suites.flatMap(({ cases }): Case[] => cases)),
    testsuite: suites.map(({ name, cases }) => ({ "@name": oneLine(name), ...totalsOf(cases), testcase: cases })),
  };
  const xml = Bun.XML.stringify(JSON.parse(JSON.stringify({ testsuites }, fitForXml)), null, 2);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}

/** XML cannot hold these characters, even escaped. */
function fitForXml(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD") : value;
}
