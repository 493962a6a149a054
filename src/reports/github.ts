// GitHub Actions: annotations on the lines of specs, and the step's summary.
import { INLINE } from "../spec/model";
import {
  checksOf,
  describeFailure,
  describeTest,
  doubtsOf,
  faultsOf,
  isBlocking,
  isNoteworthy,
  isOpen,
  labelOf,
  notesOf,
  oneLine,
  titleOf,
  totalsOf,
} from "./account";
import type { Report, ReportedTest } from "./schema";

type Level = "error" | "warning" | "notice";
type Annotation = { level: Level; title: string; file?: string; line?: number; message: string[] };

/** GitHub drops a summary of more than 1 MiB altogether. */
const SUMMARY_BYTES = 900_000;

function annotationsFor(test: ReportedTest): Annotation[] {
  const { failure, lines, spec } = test;
  const title = `${labelOf(test)}: ${titleOf(test)}`;
  const start = { file: lines[0]?.file ?? spec, line: lines[0]?.line };
  const stop: Annotation = {
    level: isBlocking(test) ? "error" : "warning",
    title,
    ...(failure?.file ? { file: failure.file, line: failure.line } : start),
    message: failure ? describeFailure(failure) : [labelOf(test)],
  };
  const remarks = lines.map((result): Annotation => {
    const [doubts, { file, line }] = [doubtsOf(result), result];
    return {
      level: doubts.length ? "warning" : "notice",
      title,
      file,
      line,
      message: [...checksOf(result), ...doubts],
    };
  });
  const notes: Annotation = { level: "warning", title, ...start, message: notesOf(test) };
  return [...(isOpen(test) ? [stop] : []), notes, ...remarks].filter(({ message }) => message.length > 0);
}

/** Workflow commands, one a line. `locate` gives a spec's path in the repository. */
export function annotationsOf(report: Report, locate: (file: string) => string): string[] {
  const faults = faultsOf(report).map((fault): Annotation => ({ level: "error", title: "zibby", message: [fault] }));
  return [...faults, ...report.tests.flatMap(annotationsFor)].map(({ level, title, file, line, message }) => {
    const place = file && file !== INLINE ? { file: locate(file), ...(line && { line }) } : {};
    const properties = Object.entries({ ...place, title }).map(
      ([name, value]) => `${name}=${oneLine(`${value}`).replace(/[%:,]/g, encodeURIComponent)}`,
    );
    return `::${level} ${properties.join(",")}::${message.join("\n").replace(/[%\n]/g, encodeURIComponent)}`;
  });
}

/** One line of HTML, in which Markdown means nothing. */
function sectionOf(test: ReportedTest): string {
  const name = Bun.escapeHTML(oneLine(`${titleOf(test)} (${test.spec})`));
  const account = describeTest(test).map(Bun.escapeHTML).join("&#10;");
  const heading = `<summary><b>${labelOf(test)}</b> <code>${name}</code></summary>`;
  return `<details${isBlocking(test) ? " open" : ""}>${heading}<pre>${account}</pre></details>`;
}

function urgencyOf(test: ReportedTest): number {
  if (isOpen(test)) return isBlocking(test) ? 3 : 2;
  return isNoteworthy(test) ? 1 : 0;
}

export function summaryOf(report: Report): string {
  const { status, shard, tests } = report;
  let bytes = 0;
  const sections = tests
    .toSorted((a, b) => urgencyOf(b) - urgencyOf(a))
    .map(sectionOf)
    .filter((section) => {
      bytes += Buffer.byteLength(section);
      return bytes <= SUMMARY_BYTES;
    });
  const leftOut = tests.length - sections.length;
  const blocks = [
    `## zibby${shard ? `, shard ${shard.index}/${shard.total}` : ""}: ${status}`,
    ...faultsOf(report).map((fault) => `<p><b>${Bun.escapeHTML(fault)}</b></p>`),
    ...totalsOf(report),
    ...sections,
    ...(leftOut > 0 ? [`There is no room here for ${leftOut} more. The JSON and JUnit reports have every test.`] : []),
  ];
  return `${blocks.join("\n\n")}\n\n`;
}
