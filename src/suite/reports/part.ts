// run.json: what one `zibby test` came to.
import { join } from "node:path";
import { z } from "zod";
import { Part, type Report, sessionsOf } from "../../model/report";
import { FILES } from "../../sessions/format";
import type { SessionReader } from "../../sessions/reader";
import { Session } from "../../sessions/session";

const FORMAT = 1;
const StoredPart = z.object({ formatVersion: z.literal(FORMAT), part: Part });

export function readPart(session: SessionReader): Part | undefined {
  return session.json(FILES.part, StoredPart)?.part;
}

/** Into its newest session, which travels with the others and is pruned last. It holds no text of a test or a hook. */
export function savePart(sessionsFolder: string, report: Report): void {
  const sessions = sessionsOf(report).sort();
  const newest = sessions.at(-1);
  if (!newest) return;
  const tests = report.tests.map(({ status, quarantined }) => ({ status, quarantined }));
  const stored = StoredPart.parse({ formatVersion: FORMAT, part: { ...report, failure: undefined, tests, sessions } });
  new Session(join(sessionsFolder, newest)).writeLines(FILES.part, [stored]);
}
