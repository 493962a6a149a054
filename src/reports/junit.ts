import XmlBuilder from "fast-xml-builder";
import { describeFailure, describeTest, faultsOf, isBlocking, isOpen, labelOf, oneLine, titleOf } from "./account";
import type { Report, ReportedTest } from "./schema";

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

function caseOf(test: ReportedTest): Case {
  const { id, spec, attempt, flaky, tags = [], failure, lines, files } = test;
  const properties = { id, attempt, ...(flaky && { flaky }), ...(tags.length > 0 && { tags: tags.join(" ") }) };
  // Jenkins and GitLab show the files that are named in this way.
  const attachments = Object.values(isOpen(test) ? files : {}).map((path) => oneLine(`[[ATTACHMENT|${path}]]`));
  // Page text must not name one.
  const account = describeTest(test).map((line) => line.replaceAll("[[ATTACHMENT|", "[[ATTACHMENT |"));
  const testcase = {
    "@name": titleOf(test),
    "@classname": oneLine(spec),
    "@file": oneLine(failure?.file ?? spec),
    "@line": failure?.line ?? lines[0]?.line,
    "@time": seconds(test.durationMs),
    properties: {
      property: Object.entries(properties).map(([name, value]) => ({ "@name": name, "@value": oneLine(`${value}`) })),
    },
    ...outcomeOf(test),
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

/** One suite for each spec, and one for what went wrong with the run as a whole. */
export function junitOf(report: Report): string {
  const faults = faultsOf(report).map((fault) => ({
    "@name": fault,
    "@classname": "zibby",
    "@time": seconds(0),
    error: { "@message": fault, "@type": "run" },
  }));
  const suites = [
    ...[...Map.groupBy(report.tests, ({ spec }) => spec)].map(([name, tests]) => ({ name, cases: tests.map(caseOf) })),
    ...(faults.length > 0 ? [{ name: "zibby", cases: faults }] : []),
  ];
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const xml = builder.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    testsuites: {
      "@name": "zibby",
      ...totalsOf(suites.flatMap(({ cases }): Case[] => cases)),
      testsuite: suites.map(({ name, cases }) => ({ "@name": oneLine(name), ...totalsOf(cases), testcase: cases })),
    },
  });
  // XML cannot hold these, even escaped. Control characters are gone already.
  return xml.toWellFormed().replace(/[\uFFFE\uFFFF]/g, "\uFFFD");
}
