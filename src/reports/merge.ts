// The reports of a run's shards as one.
import { ZibbyError } from "../errors";
import { type Verdict, WORST_FIRST } from "../session/events";
import { sharedPartOf } from "./run-id";
import type { Report } from "./schema";
import type { Shard } from "./shard";

export type ReportFile = { path: string; report: Report };

const ONE_RUN = "Merge the reports of one run, each shard once. An earlier run may have left its files behind.";

const shardIn = ({ report }: ReportFile): Shard => report.shard ?? { index: 1, total: 1 };

function nameOf(file: ReportFile): string {
  const { path, report } = file;
  return `${path} (${report.shard ? `shard ${shardIn(file).index}/${shardIn(file).total}` : "not a shard"}, run ${report.runId})`;
}

function refuseStrangers([first, ...others]: [ReportFile, ...ReportFile[]]): void {
  const stranger = others.find(
    (file) =>
      shardIn(file).total !== shardIn(first).total ||
      sharedPartOf(file.report.runId) !== sharedPartOf(first.report.runId),
  );
  const whole = stranger && [first, stranger].find(({ report }) => !report.shard);
  if (whole && sharedPartOf(first.report.runId) === sharedPartOf(stranger.report.runId))
    throw new ZibbyError(`${nameOf(whole)} covers the whole run.`, "Keep a merged report apart from its shards.");
  if (stranger) throw new ZibbyError(`${nameOf(stranger)} is not of the same run as ${nameOf(first)}.`, ONE_RUN);
}

function refuseRepeats(files: ReportFile[]): void {
  for (const same of Map.groupBy(files, (file) => shardIn(file).index).values())
    if (same.length > 1) throw new ZibbyError(`A shard is repeated: ${same.map(nameOf).join(" and ")}.`, ONE_RUN);
  const owners = new Map<string, ReportFile>();
  for (const file of files)
    for (const { id, title } of file.report.tests) {
      const owner = owners.get(id) ?? file;
      if (owner !== file)
        throw new ZibbyError(
          `The test "${title}" is in both ${nameOf(owner)} and ${nameOf(file)}, so others may be in none.`,
          "Give every shard the same commit, specs and filters.",
        );
      owners.set(id, file);
    }
}

/** A shard's own status counts, as only it knows of --strict. Its tests count too, in case the two disagree. */
function verdictsOf({ status, interrupted, tests }: Report): Verdict[] {
  const ofTests = tests.flatMap((test) => (test.quarantined || test.status === "inactive" ? [] : [test.status]));
  return [status, ...ofTests, ...(interrupted ? (["error"] as const) : [])];
}

/** Missing shards are named in the result, which is then never a pass. */
export function mergeReports(unordered: ReportFile[]): Report {
  const files = unordered.toSorted((a, b) => shardIn(a).index - shardIn(b).index);
  const [first, ...others] = files;
  if (!first) throw new ZibbyError("There is no report to merge.", "Have each shard write one with --report PATH.");
  refuseStrangers([first, ...others]);
  refuseRepeats(files);

  const { total } = shardIn(first);
  const present = new Set(files.map((file) => shardIn(file).index));
  const reports = files.map(({ report }) => report);
  const missingShards = [
    ...Array.from({ length: total }, (_, position) => position + 1)
      .filter((index) => !present.has(index))
      .map((index) => `${index}/${total}`),
    ...reports.flatMap((report) => report.missingShards ?? []),
  ];
  const tests = reports.flatMap((report) => report.tests);
  const notRun = reports.reduce((sum, report) => sum + (report.notRun ?? 0), 0);
  const logins = reports.flatMap((report) => report.logins ?? []);
  const reasons = new Set(reports.flatMap((report) => report.failure?.reason ?? []));
  const isWhole = missingShards.length === 0 && tests.length > 0;
  const verdicts = [...reports.flatMap(verdictsOf), ...(isWhole ? [] : ["error"])];
  return {
    status: WORST_FIRST.find((status) => verdicts.includes(status)) ?? "error",
    runId: first.report.runId,
    ...(reports.some(({ interrupted }) => interrupted) && { interrupted: true }),
    ...(missingShards.length > 0 && { missingShards }),
    ...(notRun > 0 && { notRun }),
    ...(reasons.size > 0 && { failure: { reason: [...reasons].join(" ") } }),
    ...(logins.length > 0 && { logins }),
    tests,
  };
}
