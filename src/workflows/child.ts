import { ZibbyError } from "../base/errors";

export type ChildOptions = {
  cwd?: string;
  /** Stops it as Ctrl-C would, so that it still reports. */
  signal?: AbortSignal;
  input?: string;
  isQuiet?: boolean;
};

/** What another process of this executable prints for a command under `--json`. Its progress goes to stderr. */
export async function askZibby<Answer>(
  args: string[],
  { cwd, signal, input = "", isQuiet }: ChildOptions,
): Promise<Answer> {
  const child = Bun.spawn([process.execPath, ...args, "--json"], {
    cwd,
    signal,
    // With this it also stops when this process is killed.
    env: { ...process.env, ZIBBY_LAUNCHER_PID: String(process.pid) },
    stdio: [new Blob([input]), "pipe", isQuiet ? "ignore" : "inherit"],
  });
  const [printed, exit] = await Promise.all([new Response(child.stdout).text(), child.exited]);
  try {
    // A program that a node starts may write to the same stream. The document is the last thing there.
    return JSON.parse(printed.slice(printed.lastIndexOf("\n{") + 1));
  } catch (cause) {
    throw new ZibbyError(`zibby ${args[0]} ended with ${exit} and gave no report.`, "See what it printed.", { cause });
  }
}
