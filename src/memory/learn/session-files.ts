// Reads what memory needs from a session's folder, wherever that lies.
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { Assertions, BrowserResult } from "../../model/results";
import { sumUsage } from "../../model/usage";
import { FILES, Outcome, SessionInfo } from "../../sessions/format";
import { SessionReader } from "../../sessions/reader";

export type SessionFiles = { info: SessionInfo; outcome: Outcome; preflight?: Assertions; result?: BrowserResult };

const HINT = "Only the folder of a finished test can be taken in, with its files as zibby wrote them.";
const Info = SessionInfo.extend({ id: z.string().regex(/^[\w-]{1,60}$/), createdAt: z.iso.datetime() });

/** For a session that has no outcome.json: it is older, or was killed just after its verdict. */
function outcomeFrom(result: BrowserResult, preflight?: Assertions): Outcome {
  const work = [preflight?.agent, result.agent].filter((one) => one !== undefined);
  const { status, durationMs } = result;
  const tokens = sumUsage(work.map(({ tokens }) => tokens));
  return { kind: "test", attempt: 1, status, durationMs, tokens, agent: work[0]?.name };
}

export function readSessionFiles(folder: string): SessionFiles {
  const session = new SessionReader(folder);
  session.refuseNewer(`The session ${folder}`);
  const info = session.json(FILES.info, Info);
  // A workflow's nodes may have these names, and any output.
  const isTest = info && info.kind !== "workflow";
  const preflight = isTest ? session.json(FILES.result("preflight"), Assertions) : undefined;
  const result = isTest ? session.json(FILES.result("execute_live"), BrowserResult) : undefined;
  const outcome = info && (session.json(FILES.outcome, Outcome) ?? (result && outcomeFrom(result, preflight)));
  const [damage] = session.damage;
  if (damage) throw new ZibbyError(join(folder, damage), HINT);
  if (!info) throw new ZibbyError(`${folder} is not a session: it has no ${FILES.info}.`, HINT);
  if (!outcome) throw new ZibbyError(`The session ${folder} did not finish.`, HINT);
  return { info, outcome, preflight, result };
}
