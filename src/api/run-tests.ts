import { ZibbyError } from "../base/errors";
import { executing } from "../graph/scope";
import type { RunReport } from "../model/report";
import { askZibby } from "../workflows/child";
import { hosted } from "../workflows/hosted";

type NoReport = { error: { message: string; hint: string } };

/** Runs `zibby test` with these arguments and gives its report. It throws only where there is none. */
export async function runTests(
  args: string[] = [],
  options: { cwd?: string; signal?: AbortSignal } = {},
): Promise<RunReport> {
  const { cwd = hosted.getStore()?.project.root, signal = executing.getStore()?.scope.signal } = options;
  const answer = await askZibby<RunReport | NoReport>(["test", ...args], { cwd, signal });
  // An interrupted report would be stored as the node's result, and a resumed run would go on from it.
  signal?.throwIfAborted();
  if ("error" in answer) throw new ZibbyError(answer.error.message, answer.error.hint);
  return answer;
}
