import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { $ } from "bun";
import { journalSize } from "../../src/memory/dolt/files";
import type { MemoryProject } from "../../src/memory/testing";
import { doltPath } from "../../tests/support/dolt";
import { outcomeOf, spawnZibby } from "../../tests/support/executable";
import { descendantsOf, survivorsOf } from "../../tests/support/processes";

/** Most of a dolt's life is its start, so a moment can also be counted from its first write. */
export interface Moment {
  /** Which of the command's dolt processes, from 0. */
  process: number;
  after: "start" | "write";
  delayMs: number;
}

/** Runs zibby, and kills it together with its dolt. */
export class Killer {
  private readonly log: string;

  /** Puts a dolt on the project's PATH that notes its process id. */
  constructor(
    private readonly project: MemoryProject,
    private readonly executable: string,
  ) {
    const [bin = ""] = String(project.env.PATH).split(delimiter);
    this.log = join(bin, "started");
    rmSync(join(bin, "dolt"));
    const script = `#!/bin/sh\necho $$ >> ${$.escape(this.log)}\nexec ${$.escape(doltPath())} "$@"\n`;
    writeFileSync(join(bin, "dolt"), script, { mode: 0o755 });
  }

  /** Says whether both were at work when the moment came. If that dolt has just ended, zibby is killed all the same. */
  async run(line: string[], moment: Moment): Promise<boolean> {
    const { root: cwd, env, paths } = this.project;
    writeFileSync(this.log, "");
    const zibby = spawnZibby(line, { cwd, env, executable: this.executable });
    const ended = outcomeOf(zibby);
    const until = async (condition: () => unknown): Promise<void> => {
      while (zibby.exitCode === null && !zibby.signalCode && !condition()) await Bun.sleep(1);
    };
    const started = (): number => Number(readFileSync(this.log, "utf8").split("\n")[moment.process]);

    await until(started);
    const [dolt, size, children] = [started(), journalSize(paths.folder), descendantsOf(zibby.pid)];
    if (moment.after === "write") await until(() => journalSize(paths.folder) !== size || !send(dolt, 0));
    await Bun.sleep(moment.delayMs);
    zibby.kill("SIGKILL");
    const caught = children.includes(dolt) && send(dolt, "SIGKILL");
    await Promise.all([ended, survivorsOf(children)]);
    return caught && zibby.signalCode === "SIGKILL";
  }
}

/** Says whether the process was there. */
function send(pid: number, signal: "SIGKILL" | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
