import { EXIT, explain, printable, ZibbyError } from "../errors";
import { wasInterrupted } from "../interrupt";
import { placeInCode } from "../thrown";
import { userError } from "../user-file";
import { hasFlag } from "./flags";

/** Runs a command as the whole process: every fault becomes one message, and the process ends once all is written. */
export async function runProcess(run: (argv: string[]) => Promise<number>, argv: string[]): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", ignoreClosedPipe);
  const stray = new Promise<never>((_, reject) => {
    process.on("uncaughtException", reject).on("unhandledRejection", reject);
    process.once("beforeExit", () => reject(new Error("zibby stopped before its work was done.")));
  });
  stopWithLauncher(Number(process.env.ZIBBY_LAUNCHER_PID));
  const code = await Promise.race([run(argv), stray]).catch((error) => report(error, argv));
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise<void>((done) => stream.end(done))));
  process.exit(wasInterrupted() ? EXIT.interrupted : code);
}

/** scripts/launch.mjs passes on every signal but SIGKILL, which shows here as a change of parent. */
function stopWithLauncher(launcher: number): void {
  if (process.ppid !== launcher) return;
  const watch = setInterval(() => {
    if (process.ppid === launcher) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}

/** A reader that has seen enough, such as `head`, changes neither the run nor its exit code. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

async function report(error: unknown, argv: string[]): Promise<number> {
  // A user's code can throw where nothing of zibby's is waiting for it, as in a timer.
  const place = error instanceof ZibbyError ? undefined : placeInCode(error);
  const { message, hint, exitCode } = explain(
    place ? userError(error, place, "Catch that error, or correct its cause.") : error,
  );
  const { createConsola } = await import("consola");
  const style = { fancy: process.stderr.isTTY === true, level: 0 };
  createConsola(style).error(printable(`${message}\n${hint}`));
  if (process.env.ZIBBY_DEBUG === "1") console.error(error);
  if (hasFlag(argv, "--json")) console.log(JSON.stringify({ status: "error", error: { message, hint } }));
  return exitCode;
}
