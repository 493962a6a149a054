// Reads what memory needs from a session's folder, wherever that lies.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { Assertions, BrowserResult } from "../../model/results";
import { sumUsage } from "../../model/usage";
import { Outcome } from "../../sessions/outcome";
import { FILES, SESSION_FORMAT, SessionInfo } from "../../sessions/session";

export type SessionFiles = { info: SessionInfo; outcome: Outcome; preflight?: Assertions; result?: BrowserResult };

const HINT = "Only the folder of a finished test can be taken in, with its files as zibby wrote them.";
const Info = SessionInfo.extend({ id: z.string().regex(/^[\w-]{1,60}$/), createdAt: z.iso.datetime() });

function read<Content>(folder: string, name: string, schema: z.ZodType<Content>): Content | undefined {
  const path = join(folder, name);
  if (!existsSync(path)) return;
  try {
    return schema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (cause) {
    throw new ZibbyError(`${path} is damaged.`, HINT, { cause });
  }
}

/** For a session that has no outcome.json: it is older, or was killed just after its verdict. */
function outcomeFrom(result: BrowserResult, preflight?: Assertions): Outcome {
  const work = [preflight?.agent, result.agent].filter((one) => one !== undefined);
  const { status, durationMs } = result;
  const tokens = sumUsage(work.map(({ tokens }) => tokens));
  return { kind: "test", attempt: 1, status, durationMs, tokens, agent: work[0]?.name };
}

export function readSessionFiles(folder: string): SessionFiles {
  const format = read(folder, FILES.info, z.object({ formatVersion: z.number() }))?.formatVersion;
  if (format !== undefined && format > SESSION_FORMAT)
    throw new ZibbyError(
      `The session ${folder} has format ${format}, and this zibby reads up to ${SESSION_FORMAT}.`,
      "Use the newer zibby that wrote it.",
    );
  const info = read(folder, FILES.info, Info);
  if (!info) throw new ZibbyError(`${folder} is not a session: it has no ${FILES.info}.`, HINT);
  // A workflow's nodes may have these names, and any output.
  const isTest = info.kind !== "workflow";
  const preflight = isTest ? read(folder, FILES.result("preflight"), Assertions) : undefined;
  const result = isTest ? read(folder, FILES.result("execute_live"), BrowserResult) : undefined;
  const outcome = read(folder, FILES.outcome, Outcome) ?? (result && outcomeFrom(result, preflight));
  if (!outcome) throw new ZibbyError(`The session ${folder} did not finish.`, HINT);
  return { info, outcome, preflight, result };
}
