// What the benchmarks and the soaks do around their work.
import { cpus, loadavg } from "node:os";
import { $ } from "bun";
import { EXIT, messageOf, ZibbyError } from "../../src/base/errors";
import { EXECUTABLE, ROOT } from "../../tests/support/executable";

export const MACHINE = `${cpus().length} cores of ${cpus()[0]?.model}`;

/** As it was before the script had done anything. */
export const LOAD: number = Number(loadavg()[0]?.toFixed(1));

/** For a script that was given no other executable. */
export async function compiledZibby(): Promise<string> {
  await $`${process.execPath} scripts/compile.ts`.cwd(ROOT).quiet();
  return EXECUTABLE;
}

/** `main` gives the exit code. What it throws is an error, and no missed target. */
export async function runMain(main: () => Promise<number>): Promise<void> {
  process.exitCode = await main().catch((error) => {
    console.error(`It broke: ${messageOf(error)}${error instanceof ZibbyError ? `\n${error.hint}` : ""}`);
    return EXIT.error;
  });
}
