import { mkdirSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { childEnv, homeAt, temporaryAt } from "../../base/environment";
import { eachLine, wholeLines } from "../../base/lines";
import { endProcessTrees } from "../../base/process-tree";
import { raceDeadline } from "../../base/race-deadline";
import { writeWhole } from "../../base/write-whole";
import { type JobRequest, placesIn, type SupervisorMessage, type Task } from "./protocol";
import { secretsOf } from "./secrets";

const LONGEST_LINE = 1_000_000;
/** A daemon that got away may hold the pipes open for ever. */
const DRAIN_MS = 5_000;

const tell = (message: SupervisorMessage): unknown => process.stdout.write(`${JSON.stringify(message)}\n`);

/** The system closes its stdin however the hub ends, SIGKILL included. Its stderr is the job's log. */
export async function superviseJob(): Promise<void> {
  // A service manager signals every process of the hub. It is the hub that decides when a job ends.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => {});
  const fromHub = eachLine(Bun.stdin.stream());
  const request: JobRequest = JSON.parse((await fromHub.next()).value ?? "");
  try {
    const stop = fromHub.next();
    tell({ exit: await work(request, stop) });
    await stop;
    await Array.fromAsync(fromHub);
  } finally {
    rmSync(request.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function work(request: JobRequest, stop: Promise<unknown>): Promise<string | number> {
  const { name, input, folder, files, variables, secrets } = request;
  const { project, home, temp } = placesIn(folder);
  for (const path of [home, temp]) mkdirSync(path);
  for (const { path, base64 } of files) writeWhole(join(project, path), Uint8Array.fromBase64(base64));
  const write = logOf(request);
  const worker = Bun.spawn([process.execPath, "hub", "work-on-job"], {
    cwd: project,
    env: childEnv(process.env, homeAt(home), temporaryAt(temp), variables, { ZIBBY_LAUNCHER_PID: String(process.pid) }),
    stdio: [new Blob([JSON.stringify({ name, input, folder, secrets } satisfies Task)]), "pipe", "pipe"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  tell({ pid: worker.pid });
  const copy = async (stream: ReadableStream<Uint8Array>): Promise<void> => {
    for await (const lines of wholeLines(stream, LONGEST_LINE)) write(lines);
  };
  const copied = Promise.allSettled([worker.stdout, worker.stderr].map(copy));
  await Promise.race([worker.exited, stop]);
  await endProcessTrees([worker.pid]);
  await raceDeadline(copied, DRAIN_MS).catch(() => {});
  const code = await worker.exited;
  return worker.signalCode ?? code;
}

function logOf(request: JobRequest): (text: string) => void {
  const secrets = secretsOf(request);
  let room = request.logBytes;
  return (text) => {
    if (room < 0) return;
    const redacted = secrets.redact(text);
    room -= Buffer.byteLength(redacted);
    writeSync(2, room < 0 ? `The log ends here, at its limit of ${request.logBytes / 1e6} MB.\n` : redacted);
  };
}
