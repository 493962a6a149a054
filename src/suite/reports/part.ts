// run.json: what one `zibby test` came to.
import { join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../../base/write-whole";
import { Part, type Report, sessionsOf } from "../../model/report";

const FORMAT = 1;
export const PART_FILE = "run.json";

export const StoredPart = z.object({ formatVersion: z.literal(FORMAT), part: Part });

/** Into its newest session, which travels with the others and is pruned last. It holds no text of a test or a hook. */
export function savePart(sessionsFolder: string, report: Report): void {
  const sessions = sessionsOf(report).sort();
  const newest = sessions.at(-1);
  if (!newest) return;
  const tests = report.tests.map(({ status, quarantined }) => ({ status, quarantined }));
  const stored = StoredPart.parse({ formatVersion: FORMAT, part: { ...report, failure: undefined, tests, sessions } });
  writeWhole(join(sessionsFolder, newest, PART_FILE), `${JSON.stringify(stored)}\n`);
}
