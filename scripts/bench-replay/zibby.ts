// zibby's sides: a whole run, and a re-run under --watch. Both replay recordings made beforehand.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { RunReport } from "../../src/model/report";
import { type Command, deadlineFor, type Side, timed } from "../bench/timed";
import type { Setup } from "./setup";

const SPEC = "specs/acceptance/specs/shop-checkout.txt";
const MEMORY_POLL_MS = 100;
/** Lets a round end, as it would have by a person's next save, so that it slows neither side's next sample. */
const PAUSE_MS = 1_000;
const STOP_MS = 15_000;
const NO_EVIDENCE = ["--video", "off", "--trace", "off"];

/** The command that replays a project's tests. */
type Recorded = Command & { tests: number };

const specPath = (project: string, index: number): string => join(project, `test-specs/test-${index}.txt`);

export function checkoutSpec({ root }: Setup): Promise<string> {
  return Bun.file(join(root, SPEC)).text();
}

/** Makes a project of so many copies of a spec, and records them. */
export async function record(setup: Setup, tests: number, text?: string): Promise<Recorded> {
  const cwd = mkdtempSync(join(setup.folder, "zibby-"));
  const spec = (text ?? (await checkoutSpec(setup))).replaceAll("{{BASE}}", setup.base);
  await Bun.write(join(cwd, ".zibby.config.mjs"), "export default {};\n");
  for (let index = 1; index <= tests; index++) await Bun.write(specPath(cwd, index), spec);
  const argv = [setup.zibby, "test", "--agent", "none", "--headless", "--json", "--no-github"];
  const env = { ZIBBY_BROWSER: setup.browser };
  await timed({ argv: [...argv, ...NO_EVIDENCE, "--workers", "2"], cwd, env }, tests);
  return { argv: [...argv, "--workers", String(setup.workers)], cwd, env, tests };
}

function assertReplayed(report: RunReport, tests: number): void {
  const passed = report.tests.filter(({ status, lines }) => status === "passed" && lines.length > 0);
  if (passed.length !== tests) throw new Error(`zibby passed ${passed.length} of ${tests} tests.`);
  const odd = passed
    .flatMap(({ lines }) => lines)
    .find(({ status, by, healed }) => status !== "passed" || by !== "recording" || healed);
  if (odd) throw new Error(`zibby did not replay this line: ${JSON.stringify(odd)}`);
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

/** With `repeat`, each test runs that often, and the peak of memory is taken too. */
export function replaySide({ argv, tests, ...place }: Recorded, evidence: "off" | "default", repeat?: number): Side {
  const flags = [...(evidence === "off" ? NO_EVIDENCE : []), ...(repeat ? ["--repeat", String(repeat)] : [])];
  const due = tests * (repeat ?? 1);
  return async () => {
    // Every round starts from the same folder.
    rmSync(join(place.cwd, ".zibby/output"), { recursive: true, force: true });
    let peakMb: Promise<number | undefined> | undefined;
    const { ms, stdout } = await timed({ ...place, argv: [...argv, ...flags] }, due, (pid) => {
      if (repeat) peakMb = peakMbOf(pid);
    });
    assertReplayed(JSON.parse(stdout), due);
    return { ms, peakMb: await peakMb };
  };
}

/** Times from saving the spec to the report, which --watch --json prints as one line a round. */
export async function watchSide({ argv, cwd, env }: Recorded, stack: AsyncDisposableStack): Promise<Side> {
  const child = Bun.spawn([...argv, ...NO_EVIDENCE, "--watch"], {
    cwd,
    env: { ...process.env, ...env },
    stderr: "pipe",
  });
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
  assertReplayed(await nextReport(), 1);
  await Bun.sleep(PAUSE_MS);

  const spec = await Bun.file(specPath(cwd, 1)).text();
  return async () => {
    const savedAt = Date.now();
    const start = performance.now();
    writeFileSync(specPath(cwd, 1), spec);
    const report = await nextReport();
    const ms = performance.now() - start;
    assertReplayed(report, 1);
    // A session's id starts with its time. A left-over report would look like a very fast round.
    if (report.tests.some(({ sessionId }) => Number.parseInt(sessionId, 10) < savedAt))
      throw new Error("zibby test --watch ran the test more than once for one save.");
    await Bun.sleep(PAUSE_MS);
    return { ms };
  };
}
