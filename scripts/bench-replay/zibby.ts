// zibby's sides: a whole run, and a re-run under --watch. Both replay recordings made beforehand.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { RunReport } from "../../src/model/report";
import { type Command, deadlineFor, type Side, type Stage, timed, type Workload } from "./stage";

const SPEC = "specs/acceptance/specs/shop-checkout.txt";
const MEMORY_POLL_MS = 100;
/** Lets a round end, as it would have by a person's next save, so that it slows neither side's next sample. */
const PAUSE_MS = 1_000;
const STOP_MS = 15_000;

const specPath = (project: string, index: number): string => join(project, `test-specs/checkout-${index}.txt`);

/** Makes a project, records its tests, and gives the command that replays them. */
async function record(stage: Stage, { tests, capture }: Workload): Promise<Command> {
  const cwd = mkdtempSync(join(stage.folder, "zibby-"));
  const spec = (await Bun.file(join(stage.root, SPEC)).text()).replaceAll("{{BASE}}", stage.base);
  await Bun.write(join(cwd, ".zibby.config.mjs"), "export default {};\n");
  for (let index = 1; index <= tests; index++) await Bun.write(specPath(cwd, index), spec);
  const flags = ["--workers", String(stage.workers), "--video", capture, "--trace", capture];
  const argv = [stage.zibby, "test", "--agent", "none", "--headless", "--json", "--no-github", ...flags];
  const command = { argv, cwd, env: { ZIBBY_BROWSER: stage.browser } };
  await timed(command, tests);
  return command;
}

function assertReplayed(report: RunReport, { tests, capture }: Workload): void {
  const passed = report.tests.filter(({ status, lines }) => status === "passed" && lines.length > 0);
  if (passed.length !== tests) throw new Error(`zibby passed ${passed.length} of ${tests} tests.`);
  for (const { lines, files, spec } of passed) {
    const odd = lines.find(({ status, by, healed }) => status !== "passed" || by !== "recording" || healed);
    if (odd) throw new Error(`zibby did not replay this line: ${JSON.stringify(odd)}`);
    const evidence = [files.video, files.trace].filter((file) => file && existsSync(file));
    if (evidence.length !== (capture === "on" ? 2 : 0))
      throw new Error(`zibby left ${evidence.length} videos and traces for ${spec} with both ${capture}.`);
  }
}

/** Read from /proc, so on Linux only: the usage that comes with an exit status would count the browser too. */
async function peakMbOf(pid: number): Promise<number | undefined> {
  let peak: number | undefined;
  for (;;) {
    const status = await Bun.file(`/proc/${pid}/status`)
      .text()
      .catch(() => "");
    const kilobytes = /^VmHWM:\s*(\d+)/m.exec(status)?.[1];
    if (!kilobytes) return peak;
    peak = Number(kilobytes) / 1024;
    await Bun.sleep(MEMORY_POLL_MS);
  }
}

export async function zibbySide(stage: Stage, workload: Workload, { withMemory = false } = {}): Promise<Side> {
  const command = await record(stage, workload);
  return async () => {
    // Every round starts from the same folder.
    rmSync(join(command.cwd, ".zibby/output"), { recursive: true, force: true });
    let peakMb: Promise<number | undefined> | undefined;
    const { ms, stdout } = await timed(command, workload.tests, (pid) => {
      if (withMemory) peakMb = peakMbOf(pid);
    });
    assertReplayed(JSON.parse(stdout), workload);
    return { ms, peakMb: await peakMb };
  };
}

/** Times from saving the spec to the report, which --watch --json prints as one line a round. */
export async function watchSide(stage: Stage, stack: AsyncDisposableStack): Promise<Side> {
  const workload: Workload = { tests: 1, capture: "off" };
  const { argv, cwd, env } = await record(stage, workload);
  const child = Bun.spawn([...argv, "--watch"], { cwd, env: { ...process.env, ...env }, stderr: "pipe" });
  const stderr = new Response(child.stderr).text();
  const killAfter = (ms: number): Disposable => setTimeout(() => child.kill("SIGKILL"), ms);
  stack.defer(async () => {
    using _deadline = killAfter(STOP_MS);
    child.kill("SIGINT");
    await child.exited;
  });
  const lines = createInterface({ input: Readable.from(child.stdout) })[Symbol.asyncIterator]();
  const nextReport = async (): Promise<RunReport> => {
    using _deadline = killAfter(deadlineFor(1));
    const { value, done } = await lines.next();
    if (done) throw new Error(`zibby test --watch gave no verdict:\n${(await stderr).slice(-1500)}`);
    return JSON.parse(value);
  };
  assertReplayed(await nextReport(), workload);
  await Bun.sleep(PAUSE_MS);

  const spec = await Bun.file(specPath(cwd, 1)).text();
  return async () => {
    const savedAt = Date.now();
    const start = performance.now();
    writeFileSync(specPath(cwd, 1), spec);
    const report = await nextReport();
    const ms = performance.now() - start;
    assertReplayed(report, workload);
    // A session's id starts with its time. A left-over report would look like a very fast round.
    if (report.tests.some(({ sessionId }) => Number.parseInt(sessionId, 10) < savedAt))
      throw new Error("zibby test --watch ran the test more than once for one save.");
    await Bun.sleep(PAUSE_MS);
    return { ms };
  };
}
