// A test's path says its tier. A quick test starts no browser, Dolt, agent CLI or compiled zibby.
import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";

/** All other tests are quick. */
export const SLOW_TESTS: string[] = ["**/*.slow.test.ts", "tests/e2e/**"];

/** Each is told by a program's real path, or by its arguments. */
const SLOW_PROGRAMS: Record<string, RegExp> = {
  "a browser": /^--remote-debugging-/,
  Dolt: /[\\/]dolt(\.exe)?$/,
  "an agent CLI": /[\\/]agent-clis[\\/]node_modules[\\/]/,
  "the compiled zibby": /[\\/]dist[\\/]zibby(\.exe)?$/,
};

let refusal: Error | undefined;

/** Throws if the test file that is running is a quick one. */
export function needsSlowTier(part: string): void {
  const file = relative(resolve(import.meta.dir, "../.."), Bun.main).replaceAll("\\", "/");
  if (!file.endsWith(".test.ts") || SLOW_TESTS.some((pattern) => new Bun.Glob(pattern).match(file))) return;
  refusal = new Error(`${file} is a quick test, and may not use ${part}. Move what needs it to a *.slow.test.ts.`);
  throw refusal;
}

/** zibby turns many errors into a verdict, so a refusal is thrown again once its test is over. */
export function rethrowRefusal(): void {
  const error = refusal;
  refusal = undefined;
  if (error) throw error;
}

/** node:child_process, and so Playwright, starts its programs through these two as well. */
export function guardSpawning(): void {
  for (const name of ["spawn", "spawnSync"] as const) {
    const spawn = Bun[name] as (...args: unknown[]) => unknown;
    const guarded = (command: string[] | { cmd: string[] }, ...rest: unknown[]): unknown => {
      checkCommand(Array.isArray(command) ? command : command.cmd);
      return spawn(command, ...rest);
    };
    Object.assign(Bun, { [name]: guarded });
  }
}

function checkCommand(command: string[]): void {
  const found = Bun.which(command[0] ?? "");
  const words = found ? [realpathSync(found), ...command] : command;
  for (const [part, pattern] of Object.entries(SLOW_PROGRAMS))
    if (words.some((word) => pattern.test(word))) needsSlowTier(part);
}
