// GitHub Actions: annotations on the lines of specs, and the step's summary.
import { oneLine } from "../../base/screen";
import { causeOf } from "../../model/causes";
import { WORST_FIRST } from "../../model/event";
import type { Report, ReportedTest } from "../../model/report";
import { type Shared, sharedCauses } from "../../model/shared-causes";
import { INLINE } from "../../model/test";
import {
  checksOf,
  describeFailure,
  describeShared,
  describeTest,
  doubtsOf,
  faultsOf,
  fullTitleOf,
  isBlocking,
  isNoteworthy,
  isOpen,
  labelOf,
  notesOf,
  totalsOf,
} from "./account";

const LEVELS = ["error", "warning", "notice"] as const;
type Level = (typeof LEVELS)[number];
type Annotation = { level: Level; title: string; file?: string; line?: number; message: string[] };

/** GitHub drops a summary of more than 1 MiB altogether. */
const SUMMARY_BYTES = 900_000;
/** GitHub keeps this many annotations of each level from one step, and drops the later ones. */
const MOST_ANNOTATIONS = 10;

const headingOf = (test: ReportedTest): string => `${labelOf(test)}: ${fullTitleOf(test)}`;

function startOf({ lines, spec }: ReportedTest): Pick<Annotation, "file" | "line"> {
  return { file: lines[0]?.file ?? spec, line: lines[0]?.line };
}

function stopOf(test: ReportedTest): Annotation {
  const { failure } = test;
  return {
    level: isBlocking(test) ? "error" : "warning",
    title: headingOf(test),
    ...(failure?.file ? { file: failure.file, line: failure.line } : startOf(test)),
    message: failure ? describeFailure(failure) : [labelOf(test)],
  };
}

/** One for each cause, at the first test that it stopped, or one problem would leave no room for the next. */
function stopsOf(open: ReportedTest[]): Annotation[] {
  const kinds = [open.filter(isBlocking), open.filter((test) => !isBlocking(test))];
  const causes = kinds.flatMap((tests) => sharedCauses(tests, causeOf));
  return open.flatMap((test) => {
    const cause = causes.find(({ tests }) => tests.includes(test));
    if (!cause) return stopOf(test);
    const title = `${labelOf(test)}: ${cause.tests.length} tests`;
    return cause.tests[0] === test ? { ...stopOf(test), title, message: describeShared(cause) } : [];
  });
}

function remarksOn(test: ReportedTest): Annotation[] {
  const title = headingOf(test);
  const remarks = test.lines.map((result): Annotation => {
    const [doubts, { file, line }] = [doubtsOf(result), result];
    return {
      level: doubts.length ? "warning" : "notice",
      title,
      file,
      line,
      message: [...checksOf(result), ...doubts],
    };
  });
  const notes: Annotation = { level: "warning", title, ...startOf(test), message: notesOf(test) };
  return [notes, ...remarks].filter(({ message }) => message.length > 0);
}

/** `all` are of one level. The last that GitHub keeps counts those that it would drop. */
function withinLimit(all: Annotation[]): Annotation[] {
  const [kept, rest] = [all.slice(0, MOST_ANNOTATIONS - 1), all.slice(MOST_ANNOTATIONS - 1)];
  const [next, another] = rest;
  if (!next || !another) return all;
  const message = [`GitHub has no room for ${rest.length} more ${next.level}s. See the step's summary.`];
  return [...kept, { level: next.level, title: "zibby", message }];
}

/** Workflow commands, one a line. `locate` gives a spec's path in the repository. */
export function annotationsOf(report: Report, locate: (file: string) => string): string[] {
  const faults = faultsOf(report);
  const open = WORST_FIRST.flatMap((status) => report.tests.filter((test) => isOpen(test) && test.status === status));
  // Many missing shards are one annotation, or they would leave no room for a failure.
  const ofRun: Annotation[] = faults.length > 0 ? [{ level: "error", title: "zibby", message: faults }] : [];
  const all = [...ofRun, ...stopsOf(open), ...report.tests.flatMap(remarksOn)];
  const kept = LEVELS.flatMap((level) => withinLimit(all.filter((one) => one.level === level)));
  return kept.map(({ level, title, file, line, message }) => {
    const place = file && file !== INLINE ? { file: locate(file), ...(line && { line }) } : {};
    const properties = Object.entries({ ...place, title }).map(
      ([name, value]) => `${name}=${oneLine(`${value}`).replace(/[%:,]/g, encodeURIComponent)}`,
    );
    return `::${level} ${properties.join(",")}::${message.join("\n").replace(/[%\n]/g, encodeURIComponent)}`;
  });
}

/** One line of HTML, in which Markdown means nothing. */
function sectionOf(test: ReportedTest, isUnfolded: boolean): string {
  const name = Bun.escapeHTML(oneLine(`${fullTitleOf(test)} (${test.spec})`));
  const account = describeTest(test).map(Bun.escapeHTML).join("&#10;");
  const heading = `<summary><b>${labelOf(test)}</b> <code>${name}</code></summary>`;
  return `<details${isUnfolded ? " open" : ""}>${heading}<pre>${account}</pre></details>`;
}

function blockOf(cause: Shared<ReportedTest>): string {
  const [heading, ...rest] = describeShared(cause).map(Bun.escapeHTML);
  return `<p><b>${heading}</b></p><pre>${rest.join("&#10;")}</pre>`;
}

function urgencyOf(test: ReportedTest): number {
  if (isOpen(test)) return isBlocking(test) ? 3 : 2;
  return isNoteworthy(test) ? 1 : 0;
}

export function summaryOf(report: Report): string {
  const { status, shard, tests } = report;
  let bytes = 0;
  const fits = (block: string): boolean => {
    bytes += Buffer.byteLength(block);
    return bytes <= SUMMARY_BYTES;
  };
  const causes = sharedCauses(tests, causeOf);
  const grouped = new Set(causes.flatMap((cause) => cause.tests));
  const problems = causes.map(blockOf).filter(fits);
  const sections = tests
    .toSorted((a, b) => urgencyOf(b) - urgencyOf(a))
    .map((test) => sectionOf(test, isBlocking(test) && !grouped.has(test)))
    .filter(fits);
  const leftOut = tests.length - sections.length;
  const blocks = [
    `## zibby${shard ? `, shard ${shard.index}/${shard.total}` : ""}: ${status}`,
    ...faultsOf(report).map((fault) => `<p><b>${Bun.escapeHTML(fault)}</b></p>`),
    ...totalsOf(report),
    ...problems,
    ...sections,
    ...(leftOut > 0 ? [`There is no room here for ${leftOut} more. The JSON and JUnit reports have every test.`] : []),
  ];
  return `${blocks.join("\n\n")}\n\n`;
}
