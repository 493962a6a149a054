import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Subprocess } from "bun";
import type { Env } from "../../src/base/environment";
import { findBrowser } from "../../src/browser/locate";
import { TEST_ENGINE } from "./engine";
import { HANG_MS } from "./patience";

export const ROOT: string = resolve(import.meta.dir, "../..");
export const EXECUTABLE: string = join(ROOT, "dist", process.platform === "win32" ? "zibby.exe" : "zibby");

export interface TempProject extends Disposable {
  path: string;
}

/** A folder holding `files`, deleted at the end of a `using` block. Text that starts with "#!" is made executable. */
export function tempProject(files: Record<string, string | Uint8Array> = {}): TempProject {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "zibby-test-")));
  for (const [name, content] of Object.entries(files)) {
    const script = typeof content === "string" && content.startsWith("#!");
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content, { mode: script ? 0o755 : 0o644 });
  }
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }) };
}

export interface RunOptions {
  cwd: string;
  /** Added to the minimal environment; `undefined` removes a variable. */
  env?: Env;
  /** Another executable than dist/zibby. */
  executable?: string;
  /** What it reads on stdin. */
  input?: string;
  /** In milliseconds, for a run that is meant to last. */
  deadline?: number;
}

export interface Outcome {
  /** 128 plus the signal's number, if one ended the process. */
  exit: number;
  stdout: string;
  stderr: string;
}

export type Piped = Subprocess<"ignore" | Blob, "pipe", "pipe">;

function withTestEngine([command = "", ...rest]: string[]): string[] {
  const isOpen = /^(test|prove)$/.test(command) && !rest.some((arg) => /^--(browser|connect)\b/.test(arg));
  return [command, ...(isOpen ? ["--browser", TEST_ENGINE] : []), ...rest];
}

/** Starts the compiled zibby as on a bare machine: an empty home, no display, and neither node nor an agent on PATH. */
export function spawnZibby(args: string[], options: RunOptions): Piped {
  const { cwd, env, input, executable = EXECUTABLE, deadline = HANG_MS } = options;
  const home = tempProject();
  const browser = findBrowser({ env: process.env, headless: true });
  const { ZIBBY_FIREFOX } = process.env;
  return Bun.spawn([executable, ...(TEST_ENGINE === "chromium" ? args : withTestEngine(args))], {
    cwd,
    env: { HOME: home.path, PATH: join(home.path, "bin"), ZIBBY_BROWSER: browser, ZIBBY_FIREFOX, ...env },
    stdio: [input === undefined ? "ignore" : new Blob([input]), "pipe", "pipe"],
    timeout: deadline,
    killSignal: "SIGKILL",
    onExit: () => home[Symbol.dispose](),
  });
}

export function runZibby(args: string[], options: RunOptions): Promise<Outcome> {
  return outcomeOf(spawnZibby(args, options));
}

/** Waits for a process to end, and reads all that it printed. */
export async function outcomeOf(child: Piped): Promise<Outcome> {
  const [exit, stdout, stderr] = await Promise.all([
    child.exited,
    new Response(child.stdout).text(),
    new Response(child.stderr).text(),
  ]);
  return { exit, stdout, stderr };
}
