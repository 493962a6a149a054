// Finds what a report is made of: sessions, wherever a CI job has unpacked them, and the JSON reports of shards.

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ZibbyError } from "../../base/errors";
import type { Report } from "../../model/report";
import { type Part, sessionsOf } from "../../model/report";
import { MADE_UP_ID, runKeyOf, sharedPartOf } from "../../model/run-id";
import { FILES } from "../../sessions/format";
import { SessionReader } from "../../sessions/reader";
import { identityOf, mergeReports, type ReportFile, withCheckedStatus } from "../../suite/reports/merge";
import { readPart } from "../../suite/reports/part";
import { readReport, readReports } from "../../suite/reports/read";
import { isReportFolder } from "./write";

export type Gathered = { sessions: Map<string, SessionReader>; reports: Report[] };

const isSession = (folder: string): boolean =>
  MADE_UP_ID.test(basename(folder)) || existsSync(join(folder, FILES.info));

/** A session may be found twice, and a copy may hold only its video or be from before it ended. */
function keepFuller(stored: SessionReader, sessions: Gathered["sessions"]): void {
  const fullness = (one?: SessionReader): number =>
    [FILES.info, FILES.outcome, FILES.part].filter((name) => one?.present(name)).length;
  if (fullness(stored) >= fullness(sessions.get(stored.id))) sessions.set(stored.id, stored);
}

async function search(folder: string, sessions: Gathered["sessions"], reports: ReportFile[]): Promise<void> {
  if (isReportFolder(folder)) return;
  const stored = isSession(folder) && SessionReader.at(dirname(folder), basename(folder));
  if (stored) return keepFuller(stored, sessions);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !/^(node_modules|\.git)$/.test(entry.name)) await search(path, sessions, reports);
    const report = entry.isFile() && entry.name.endsWith(".json") && (await readReport(path));
    if (report) reports.push({ path, report });
  }
}

/** Each part once. A merged report says no more than the parts beside it. */
function distinct(files: ReportFile[]): Report[] {
  const once = [...new Map(files.map((file) => [resolve(file.path), file])).values()];
  // Shards that share no id are one run because they were given together, as they are for merge-reports.
  const loose = once.filter(({ report }) => report.shard && !sharedPartOf(report.runId));
  const looseId = loose.length > 0 ? mergeReports(loose).runId : "";
  const reports = once.map((file) =>
    withCheckedStatus(loose.includes(file) ? { ...file.report, runId: looseId } : file.report),
  );
  const isPart = ({ shard, suite }: Report): boolean => Boolean(shard || suite);
  const parted = new Set(reports.filter(isPart).map(({ runId }) => runKeyOf(runId)));
  const kept = reports.filter((report) => isPart(report) || !parted.has(runKeyOf(report.runId)));
  return [...new Map(kept.map((report, at) => [report.endedAt ? identityOf(report) : at, report])).values()];
}

/** The parts that `sessions` keep, but for those that `given` tell of already. */
export function otherParts(sessions: Gathered["sessions"], given: Part[]): Part[] {
  const told = new Set(given.flatMap((part) => part.sessions ?? []));
  return [...sessions.values()].flatMap((stored) => (told.has(stored.id) ? [] : (readPart(stored) ?? [])));
}

/** A session that a JSON report names is also looked for in `ownFolder`, the project's. */
export async function gather(places: string[], ownFolder: string): Promise<Gathered> {
  const [sessions, files] = [new Map<string, SessionReader>(), [] as ReportFile[]];
  for (const place of places) {
    const stats = statSync(place, { throwIfNoEntry: false });
    if (!stats) throw new ZibbyError(`${place} does not exist.`, "Give folders that hold sessions, or JSON reports.");
    if (stats.isDirectory()) await search(resolve(place), sessions, files);
    else files.push(...(await readReports([place])));
  }
  const reports = distinct(files);
  for (const id of reports.flatMap(sessionsOf)) {
    const stored = !sessions.get(id)?.present(FILES.info) && SessionReader.at(ownFolder, id);
    if (stored) keepFuller(stored, sessions);
  }
  return { sessions, reports };
}
