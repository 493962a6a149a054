import { once } from "node:events";
import { watch } from "node:fs";
import { explain, messageOf } from "../base/errors";
import type { Reporter } from "../suite/reporter";
import type { WorkflowPlace } from "./catalog";
import { askZibby } from "./child";

/** An editor saves a file in several steps. */
const QUIET_MS = 100;

type Loaded = { error?: { message: string; hint: string } };

/** Loads a workflow now and after each change of its files, and says how that went, until `signal` aborts. */
export async function watchWorkflow(
  { name, folder }: WorkflowPlace,
  cwd: string,
  reporter: Reporter,
  signal: AbortSignal,
): Promise<void> {
  const check = async (success: string): Promise<void> => {
    const { error } = await askZibby<Loaded>(["agent", "graph", name], { cwd, signal, isQuiet: true }).catch(
      (error): Loaded => ({ error: explain(error) }),
    );
    if (signal.aborted) return;
    if (error) reporter.warn(`${error.message}\n${error.hint}`);
    else reporter.note(success);
  };
  let timer: Timer | undefined;
  watch(folder, { recursive: true, signal }, () => {
    clearTimeout(timer);
    timer = setTimeout(() => check(`Reloaded ${name}.`), QUIET_MS);
  }).on("error", (error) => reporter.warn(`${folder} is no longer watched: ${messageOf(error)}`));
  await check(`Loaded ${name}.`);
  if (!signal.aborted) await once(signal, "abort");
}
