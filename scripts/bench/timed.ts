// How a process is timed.
import type { Env } from "../../src/base/environment";

export type Sample = { ms: number; peakMb?: number };
/** Runs once, and throws unless every test passed. */
export type Side = () => Promise<Sample>;

export type Command = { argv: string[]; cwd: string; env?: Env };
export type Finished = Sample & { stdout: string };

export const deadlineFor = (tests: number): number => 120_000 + tests * 30_000;

/** From the start of the process to its end. */
export async function timed(
  { argv, cwd, env }: Command,
  tests: number,
  onStart?: (pid: number) => void,
): Promise<Finished> {
  const start = performance.now();
  const child = Bun.spawn(argv, { cwd, env: { ...process.env, ...env }, stderr: "pipe", timeout: deadlineFor(tests) });
  onStart?.(child.pid);
  const [stdout, stderr, exit] = await Promise.all([
    new Response(child.stdout).text(),
    new Response(child.stderr).text(),
    child.exited,
  ]);
  const ms = performance.now() - start;
  if (exit === 0) return { ms, stdout };
  throw new Error(`${argv.join(" ")} ended with ${exit}:\n${stdout.slice(-1500)}\n${stderr.slice(-1500)}`);
}
