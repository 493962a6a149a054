// What one `zibby test` came to, as far as its run's verdict needs it. A session keeps it, and a hub is sent it.
import { join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../../base/write-whole";
import { Report, ReportedTest } from "./schema";

const FORMAT = 1;
export const PART_FILE = "run.json";

export const Part = Report.omit({ logins: true }).extend({
  tests: z.array(ReportedTest.pick({ id: true, status: true, quarantined: true }).partial({ id: true })),
  /** All that belong to it, such as earlier attempts and logins. */
  sessions: z.array(z.string()).optional(),
});
export type Part = z.infer<typeof Part>;

export const StoredPart = z.object({ formatVersion: z.literal(FORMAT), part: Part });

export function sessionsOf({ tests, logins = [] }: Report): string[] {
  return [...logins, ...tests].flatMap((test) => (test.attempts ?? [test]).flatMap(({ sessionId }) => sessionId ?? []));
}

/** Into its newest session, which travels with the others and is pruned last. It holds no text of a test or a hook. */
export function savePart(sessionsFolder: string, report: Report): void {
  const sessions = sessionsOf(report).sort();
  const newest = sessions.at(-1);
  if (!newest) return;
  const tests = report.tests.map(({ status, quarantined }) => ({ status, quarantined }));
  const stored = StoredPart.parse({ formatVersion: FORMAT, part: { ...report, failure: undefined, tests, sessions } });
  writeWhole(join(sessionsFolder, newest, PART_FILE), `${JSON.stringify(stored)}\n`);
}
