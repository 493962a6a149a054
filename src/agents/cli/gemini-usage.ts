import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Env, homeOf } from "../../base/environment";
import { sumUsage, type Usage } from "../../model/usage";

const Tokens = z.object({ total: z.number(), input: z.number(), cached: z.number() });
const Answer = z.object({ id: z.string(), tokens: Tokens });

/** Gemini's input count includes the cache, and its output count leaves out thinking. */
export function geminiUsage({ total, input, cached }: z.infer<typeof Tokens>): Usage {
  return { input: input - cached, output: total - input, cacheRead: cached, cacheWrite: null };
}

/** Its stream gives tokens only in the last event, which a stopped run lacks. Its transcript has them as it goes. */
export function usageInTranscript(sessionId: string, env: Env): Usage | undefined {
  const cwd = join(env.GEMINI_CLI_HOME ?? homeOf(env), ".gemini", "tmp");
  const transcripts = new Bun.Glob(`*/chats/session-*-${sessionId.slice(0, 8)}.jsonl`);
  try {
    const records = [...transcripts.scanSync({ cwd, absolute: true })].flatMap(
      (path) => Bun.JSONL.parseChunk(readFileSync(path)).values,
    );
    // An answer is written again whenever one of its tool calls moves on.
    const answers = new Map(
      records.flatMap((record) => Answer.safeParse(record).data ?? []).map(({ id, tokens }) => [id, tokens]),
    );
    return answers.size ? sumUsage([...answers.values()].map(geminiUsage)) : undefined;
  } catch {
    // The transcript is Gemini's own affair: without it the counts are only later.
    return undefined;
  }
}
