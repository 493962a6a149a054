// Finds what a report is made of: sessions, wherever a CI job has unpacked them, and the JSON reports of shards.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ZibbyError } from "../../errors";
import { Stored } from "../../history/stored";
import { mergeReports, type ReportFile } from "../../reports/merge";
import { readReport, readReports } from "../../reports/read";
import type { Report } from "../../reports/schema";
import { FILES } from "../../session/session";

export type Gathered = { sessions: Map<string, Stored>; merged?: Report };

const isSession = (folder: string): boolean =>
  /^\d{13}_\w{4}$/.test(basename(folder)) || existsSync(join(folder, FILES.info));

async function search(folder: string, sessions: Gathered["sessions"], reports: ReportFile[]): Promise<void> {
  const stored = isSession(folder) && Stored.at(dirname(folder), basename(folder));
  if (stored) return void sessions.set(stored.id, stored);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !/^(node_modules|\.git)$/.test(entry.name)) await search(path, sessions, reports);
    const report = entry.isFile() && entry.name.endsWith(".json") && (await readReport(path));
    if (report) reports.push({ path, report });
  }
}

/** The shards say all that a merged report beside them does. */
function merge(files: ReportFile[]): Report | undefined {
  const distinct = [...new Map(files.map((file) => [resolve(file.path), file])).values()];
  const sharded = new Set(distinct.flatMap(({ report }) => (report.shard ? report.runId : [])));
  const parts = distinct.filter(({ report }) => report.shard || !sharded.has(report.runId));
  return parts.length > 0 ? mergeReports(parts) : undefined;
}

/** A session that a JSON report names is also looked for in `ownFolder`, the project's. */
export async function gather(places: string[], ownFolder: string): Promise<Gathered> {
  const [sessions, reports] = [new Map<string, Stored>(), [] as ReportFile[]];
  for (const place of places) {
    const stats = statSync(place, { throwIfNoEntry: false });
    if (!stats) throw new ZibbyError(`${place} does not exist.`, "Give folders that hold sessions, or JSON reports.");
    if (stats.isDirectory()) await search(resolve(place), sessions, reports);
    else reports.push(...(await readReports([place])));
  }
  const merged = merge(reports);
  for (const test of merged?.tests ?? []) {
    const { attempts = [] } = test as { attempts?: { sessionId?: string }[] };
    for (const { sessionId = "" } of [test, ...attempts]) {
      const stored = sessions.get(sessionId) ?? Stored.at(ownFolder, sessionId);
      if (stored) sessions.set(sessionId, stored);
    }
  }
  return { sessions, merged };
}
