import { addAbortListener } from "node:events";
import type { Env } from "../base/environment";
import { ZibbyError } from "../base/errors";
import { raceDeadline } from "../base/race-deadline";
import type { RunHandles } from "../runner/handles";
import { outputSecrets } from "../runner/set-up";

export type HookName = "beforeAll" | "afterAll" | "beforeEach" | "afterEach";

/** Runs a hook, if the config has it. Facts reach it as environment variables, so a title is never read as shell. */
export async function runHook(name: HookName, facts: Env, run: RunHandles): Promise<void> {
  const { root, env, config } = run.project;
  const { [name]: command, timeout } = config.hooks;
  if (!command) return;
  const { Shell } = await import("./shell");
  const ZIBBY_BASE_URL = run.settings.baseUrl ?? config.baseUrl;
  await using shell = new Shell(command, root, { ...env, ZIBBY_BASE_URL, ...facts });
  const interrupted = Promise.withResolvers<void>();
  // A hook that tidies up runs after a signal too.
  using _ = name.startsWith("before") ? addAbortListener(run.interrupt, () => interrupted.resolve()) : undefined;
  const exit = await raceDeadline(Promise.race([shell.exited, interrupted.promise]), timeout).catch(() => "late");
  if (exit === 0) return;
  if (exit === undefined) throw run.interrupt.reason;
  const problem = exit === "late" ? `took longer than ${timeout / 1000} s (hooks.timeout)` : shell.ending;
  throw new ZibbyError(`The ${name} hook ${problem}.`, await shell.lastWords(outputSecrets(run)));
}
