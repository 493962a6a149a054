import { rmSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Subprocess } from "bun";
import { childEnv, type Env } from "../../base/environment";
import { eachLine } from "../../base/lines";
import { temporaryFolder } from "../../base/temporary-folder";
import { DoltError, reasonIn } from "./faults";
import { journalPath } from "./files";

/** A NULL is left out, and through a user's `dolt sql-server` every number is a string. */
export type DoltRow = Record<string, unknown>;

export interface Deadline {
  timeoutMs?: number;
}

type Child = Subprocess<"pipe", "pipe", "pipe">;

const TIMEOUT_MS = 120_000;
const EXIT_MS = 10_000;
const QUIET = { DOLT_DISABLE_EVENT_FLUSH: "1", NO_COLOR: "1", DOLT_REMOTE_INFO_BRANCH: "", GIT_TERMINAL_PROMPT: "0" };
/** Killing dolt does not end its git, which would wait on a silent server for ever. */
const GIT_PATIENCE = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "120" };
const END = "end_of_script";

/** The `dolt` program in one folder. Starting it is most of the cost, so one process answers script after script. */
export class Dolt implements AsyncDisposable {
  private shell?: { child: Child; lines: AsyncIterator<string>; stderr: Promise<string> };

  constructor(
    private readonly program: string,
    readonly folder: string,
    private readonly env: Env,
  ) {}

  /**
   * Runs statements, each ended by a semicolon, and returns the rows of the last that gave a result.
   * An error ends the process, and with it any open transaction; the next script starts another.
   */
  async sql(script: string, { timeoutMs = TIMEOUT_MS }: Deadline = {}): Promise<DoltRow[]> {
    this.shell ??= this.startShell();
    const { child, lines, stderr } = this.shell;
    const late = Promise.withResolvers<never>();
    using _ = setTimeout(() => late.reject(new DoltError(`no answer within ${timeoutMs / 1000} s`)), timeoutMs);
    try {
      // A process that has died refuses its input, and says why on stderr.
      send(child, `${script}\nSELECT 1 AS ${END};\n`).catch(() => {});
      for (let result = "{}"; ; ) {
        const { value: line, done } = await Promise.race([lines.next(), late.promise]);
        if (done) throw new DoltError(reasonIn(await Promise.race([stderr, late.promise])));
        if (line.startsWith(`{"rows": [{"${END}":`)) return JSON.parse(result).rows ?? [];
        if (line.startsWith("{")) result = line;
      }
    } catch (error) {
      child.kill("SIGKILL");
      await this.close();
      throw error;
    }
  }

  /** Runs any other command, such as `gc`, and returns what it printed. */
  async run(args: string[], { timeoutMs = TIMEOUT_MS }: Deadline = {}): Promise<string> {
    await this.close();
    const child = this.spawn(args, timeoutMs);
    const [stdout, stderr] = await Promise.all([
      new Response(child.stdout).text(),
      new Response(child.stderr).text(),
      child.stdin.end(),
    ]);
    if ((await child.exited) !== 0) throw new DoltError(reasonIn(stderr));
    return stdout;
  }

  /** Ends the process, which lets go of the repository and forgets what it read of a remote. */
  async close(): Promise<void> {
    const child = this.shell?.child;
    if (!child) return;
    this.shell = undefined;
    using _ = setTimeout(() => child.kill("SIGKILL"), EXIT_MS);
    await Promise.allSettled([(async () => child.stdin.end())(), child.exited]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private startShell(): NonNullable<Dolt["shell"]> {
    const child = this.spawn(["sql", "-r", "json", "--disable-auto-gc"]);
    return { child, lines: eachLine(child.stdout), stderr: new Response(child.stderr).text() };
  }

  private spawn(args: string[], timeout?: number): Child {
    // A kill in the first write after a gc leaves the journal empty, and opening it then erases every branch.
    const journal = journalPath(this.folder);
    if (statSync(journal, { throwIfNoEntry: false })?.size === 0) rmSync(journal, { force: true });
    const alias = this.folder.includes("%") ? aliasOf(this.folder) : undefined;
    return Bun.spawn([this.program, ...args], {
      cwd: this.folder,
      // A hub's token is for zibby alone, and Dolt passes its environment on to git.
      env: childEnv(GIT_PATIENCE, this.env, QUIET, { ZIBBY_USER_TOKEN: undefined, PWD: alias ?? this.folder }),
      stdio: ["pipe", "pipe", "pipe"],
      timeout,
      killSignal: "SIGKILL",
      onExit: () => void (alias && rmSync(dirname(alias), { recursive: true, force: true })),
    });
  }
}

/** Dolt reads its own path as a URL, and so loses its way in a workspace such as Jenkins' "feature%2Fx". */
export function aliasOf(folder: string): string {
  const alias = join(temporaryFolder("dolt"), basename(folder));
  symlinkSync(folder, alias, "junction");
  return alias;
}

async function send(child: Child, text: string): Promise<void> {
  await Promise.all([child.stdin.write(text), child.stdin.flush()]);
}
