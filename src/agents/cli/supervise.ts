// Runs one CLI to its end: reads what it prints, stops it, and says why it ended.

import { join } from "node:path";
import type { Subprocess } from "bun";
import type { Env } from "../../base/environment";
import { explain, type ZibbyError } from "../../base/errors";
import type { ProcessGuard } from "../../base/process-guard";
import { sendSignal } from "../../base/process-tree";
import { UNREPORTED } from "../../model/usage";
import type { AgentTask, RunningAgent } from "../running";
import type { Adapter, Report } from "./adapter";
import { crashOf, explainFault, retryNotice } from "./faults";
import { outputFile } from "./output-file";

/** The task itself is in a file: CLIs act on `@path` and `/command` in what they read here. */
const OPENING = "Do the task in your instructions with the zibby tools.";
const POLL_MS = 40;
/** How long a CLI has to report its usage and leave, after its last event or SIGINT. */
const GRACE_MS = 2_000;

export type Command = { argv: string[]; cwd: string; env: Env; outputFolder: string };

export function supervise(adapter: Adapter, task: AgentTask, command: Command, guard: ProcessGuard): RunningAgent {
  const stdout = outputFile(join(command.outputFolder, "stdout"));
  const stderr = outputFile(join(command.outputFolder, "stderr"));
  const child = guard.spawn(command.argv, {
    cwd: command.cwd,
    env: command.env,
    stdio: [new Blob([OPENING]), stdout.descriptor, stderr.descriptor],
  });

  let usage = UNREPORTED;
  let failure: ZibbyError | undefined;
  let stopping = false;
  let finished = false;
  let deadline = Number.POSITIVE_INFINITY;
  const complaints: string[] = [];

  const interrupt = (): void => {
    if (stopping) return;
    stopping = true;
    deadline = Math.min(deadline, performance.now() + GRACE_MS);
    // Windows has no SIGINT to send: there the guard ends the whole tree when the grace is over.
    if (!finished && isRunning(child) && process.platform !== "win32") sendSignal([-child.pid], "SIGINT");
  };
  const report: Report = {
    text: (text) => text.trim() && task.onText(text),
    usage: (totals) => {
      usage = totals;
    },
    // A refused key stays refused, however often the CLI tries.
    retry: (fault) =>
      fault.status === 401 ? report.fail(fault) : stopping || task.onNotice(retryNotice(adapter, fault)),
    fail: (fault) => {
      if (!stopping) failure = explainFault(adapter, fault);
      interrupt();
    },
    finish: () => {
      finished = true;
      deadline = Math.min(deadline, performance.now() + GRACE_MS);
    },
  };
  const reader = adapter.reader(report, command.env);

  function read(ended: boolean): void {
    for (const line of stderr.lines(ended)) {
      task.onOutput(line, "stderr");
      complaints.push(line);
      reader.stderr?.(line);
    }
    for (const line of stdout.lines(ended)) {
      task.onOutput(line, "stdout");
      for (const event of Bun.JSONL.parseChunk(line).values) reader.event(event);
    }
  }

  async function watch(): Promise<ZibbyError | undefined> {
    using _stdout = stdout;
    using _stderr = stderr;
    try {
      while (isRunning(child) && performance.now() < deadline) {
        await Bun.sleep(POLL_MS);
        read(false);
      }
      read(true);
      reader.exit?.(child.exitCode);
      if (!finished) report.fail(crashOf(child, complaints));
      return failure;
    } finally {
      await guard.release();
      // In case somebody has killed the guard.
      child.kill("SIGKILL");
      await child.exited;
    }
  }

  const ended = watch().catch(explain);
  return {
    ended,
    usage: () => usage,
    async stop() {
      interrupt();
      await ended;
    },
  };
}

function isRunning(child: Subprocess): boolean {
  return child.exitCode === null && child.signalCode === null;
}
