import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Subprocess } from "bun";
import type { Env } from "../base/environment";
import { ZibbyError } from "../base/errors";
import { type ProcessGuard, startProcessGuard } from "../base/process-guard";
import { endProcessGroup } from "../base/process-tree";
import { raceDeadline } from "../base/race-deadline";
import { temporaryFolder } from "../base/temporary-folder";
import type { Secrets } from "../sessions/secrets";

const GRACE_MS = 3_000;
const TAIL = { bytes: 65_536, rows: 20, width: 300 };

/** A command of the config, run by the system's shell. Neither it nor its children outlive zibby. */
export class Shell implements AsyncDisposable {
  readonly #guard: ProcessGuard;
  readonly #child: Subprocess;
  readonly #log: string;

  constructor(command: string, cwd: string, env: Env) {
    if (!existsSync(cwd)) throw new ZibbyError(`There is no folder ${cwd}.`, "Correct cwd in .zibby.config.mjs.");
    const folder = temporaryFolder("shell");
    this.#log = join(folder, "output");
    this.#guard = startProcessGuard(folder);
    const output = openSync(this.#log, "a");
    const shell =
      process.platform === "win32" ? ["cmd.exe", "/d", "/s", "/c", `"${command}"`] : ["/bin/sh", "-c", command];
    this.#child = this.#guard.spawn(shell, {
      cwd,
      env,
      stdio: ["ignore", output, output],
      windowsVerbatimArguments: true,
    });
    closeSync(output);
  }

  get exited(): Promise<number> {
    return this.#child.exited;
  }

  /** Undefined while it runs. */
  get ending(): string | undefined {
    const { exitCode, signalCode } = this.#child;
    return exitCode === null ? (signalCode ? `was ended by ${signalCode}` : undefined) : `exited with ${exitCode}`;
  }

  async lastWords(secrets: Secrets): Promise<string> {
    const file = Bun.file(this.#log);
    const text = secrets.redact(await file.slice(Math.max(0, file.size - TAIL.bytes)).text()).trim();
    const rows = text
      .split("\n")
      .slice(-TAIL.rows)
      .map((row) => row.slice(0, TAIL.width));
    return text ? `Its output ends with:\n${rows.join("\n")}` : "It printed nothing.";
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.ending) await endProcessGroup(this.#child.pid, GRACE_MS);
    await this.#guard.release();
    await raceDeadline(this.exited, GRACE_MS).catch(() => {});
  }
}
