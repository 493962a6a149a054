import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Subprocess } from "bun";
import { childEnv, type Env } from "../../base/environment";
import { ZibbyError } from "../../base/errors";
import { endProcessTrees } from "../../base/process-tree";
import { raceAbort, raceDeadline } from "../../base/race-deadline";
import { Output } from "./output";

/** On the command's first row, so that its rows keep their numbers. The trap notes the row that failed. */
const PREAMBLE = `set -eo pipefail; shopt -s inherit_errexit 2>/dev/null || :; trap 'echo $? $LINENO >|"$ZIBBY_FAILED_ROW"' ERR; `;

/**
 * Runs $1, then prints the token $2 and the exit code: a server started in the background may hold the output open.
 * `cat` makes the output a real pipe, as /dev/stderr needs. The watcher ends what is left once its input closes.
 * The system closes that however zibby ends, SIGKILL included.
 */
const WRAPPER = `
exec 3<&0 </dev/null
{ read -r _ <&3; kill -KILL 0; } &>/dev/null &
{ "$BASH" --norc -c "$1" step 3<&-; printf '%s%03d' "$2" $?; } 2>&1 | PATH=$PATH:/bin:/usr/bin cat
wait`;

export type Ran = {
  /** Null where it was ended from outside. */
  exitCode: number | null;
  output: Output;
  /** The row of the command at which bash stopped. */
  failedRow?: number;
};

export function findBash(env: Env): string {
  const path = Bun.which("bash", { PATH: env.PATH ?? "" }) ?? ["/bin/bash"].find(existsSync);
  if (path) return path;
  throw new ZibbyError(
    "The steps of a test file need bash, and there is none on PATH.",
    "Install it; on Windows, Git has one.",
  );
}

/** What bash says of a command that it cannot parse. Nothing is run. */
export function syntaxErrorIn(code: string, env: Env): string | undefined {
  const argv = [findBash(env), "--norc", "-O", "extglob", "-n", "-c", code, "step"];
  const { success, stderr } = Bun.spawnSync(argv, { env: {}, timeout: 10_000 });
  return success
    ? undefined
    : stderr
        .toString()
        .split("\n")[0]
        ?.replace(/^step: (-c: )?/, "");
}

/** Runs one test's commands. What they leave in the background lives until it is disposed of. */
export class Bash implements AsyncDisposable {
  readonly #children = new Set<Subprocess>();

  /** `folder` is a temporary one of the test's. */
  constructor(
    private readonly cwd: string,
    private readonly folder: string,
  ) {}

  /** When `signal` aborts, the command is ended with all its children. */
  async run(code: string, env: Env, signal: AbortSignal): Promise<Ran> {
    const output = new Output();
    if (signal.aborted) return { exitCode: null, output };
    const token = `\x1e${crypto.randomUUID()}`;
    const note = join(this.folder, "failed-row");
    rmSync(note, { force: true });
    const child = Bun.spawn([findBash(env), "--norc", "-c", WRAPPER, "zibby", PREAMBLE + code, token], {
      cwd: this.cwd,
      env: childEnv(env, { ZIBBY_FAILED_ROW: note }),
      stdio: ["pipe", "pipe", "ignore"],
      // Ctrl-C must not reach a teardown.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.#children.add(child);
    const reading = readUntil(token, child.stdout, output);
    const exitCode = await raceAbort(Promise.race([reading, child.exited.then(() => null)]), signal).catch(() => null);
    if (exitCode === null) {
      await this.#end([child]);
      await raceDeadline(reading, 1_000).catch(() => {});
    }
    const [noted, row] = exitCode && existsSync(note) ? readFileSync(note, "utf8").split(" ").map(Number) : [];
    return { exitCode, output, failedRow: noted === exitCode ? row : undefined };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#end([...this.#children]);
  }

  async #end(children: Subprocess[]): Promise<void> {
    for (const child of children) this.#children.delete(child);
    await endProcessTrees(children.map(({ pid }) => pid));
  }
}

/** The exit code that follows the token. The stream is read to its end, so that nothing in the background blocks on it. */
function readUntil(token: string, stream: ReadableStream<Uint8Array>, output: Output): Promise<number | null> {
  const { promise, resolve } = Promise.withResolvers<number | null>();
  const length = token.length + 3;
  const read = async (): Promise<void> => {
    let held: Buffer | undefined = Buffer.alloc(0);
    for await (const chunk of stream) {
      if (!held) continue;
      const bytes: Buffer = Buffer.concat([held, chunk]);
      const at = bytes.indexOf(token);
      const isWhole = at >= 0 && at + length <= bytes.length;
      const end = isWhole ? at : Math.max(0, bytes.length - length);
      output.add(bytes.subarray(0, end));
      held = isWhole ? undefined : bytes.subarray(end);
      if (isWhole) resolve(Number(bytes.toString("latin1", at + token.length, at + length)));
    }
    if (held) output.add(held);
  };
  read()
    .catch(() => {})
    .then(() => resolve(null));
  return promise;
}
