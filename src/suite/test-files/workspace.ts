// What a test's commands share: their environment, their folders and the values that they pass on.

import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Env } from "../../base/environment";
import { ZibbyError } from "../../base/errors";
import { temporaryFolder } from "../../base/temporary-folder";
import { trimmed } from "../../model/address";
import type { ShellResult } from "../../model/results";
import type { Handles } from "../../runner/handles";
import { FILES } from "../../sessions/format";
import { Bash } from "./bash";
import { mask } from "./mask";
import type { ShellScript } from "./shell-script";
import { type Slot, valueFor } from "./text";

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const DEFAULT_TIMEOUT_MS = 60_000;

export type Executed = {
  shell: ShellResult;
  /** The part of the command at which bash stopped. */
  stoppedAt?: string;
};

export function baseUrlOf({ settings, project }: Pick<Handles, "settings" | "project">): string | undefined {
  return settings.baseUrl ?? project.config.baseUrl;
}

/** The environment and the variables, as a spec would see them. */
export function givenValues({ settings, project }: Pick<Handles, "settings" | "project">): Env {
  return { ...project.env, ...project.config.variables, ...settings.variables };
}

/** Aborts with `signal`, or when a command's time is up. */
export function timeLimit(signal: AbortSignal, ms = DEFAULT_TIMEOUT_MS): AbortSignal & Disposable {
  const timeUp = new AbortController();
  const hint = "If it needs longer, give it a timeoutMs.";
  const timer = setTimeout(
    () => timeUp.abort(new ZibbyError(`The command took longer than ${ms / 1000} s.`, hint)),
    ms,
  );
  return Object.assign(AbortSignal.any([signal, timeUp.signal]), { [Symbol.dispose]: () => clearTimeout(timer) });
}

export class Workspace implements AsyncDisposable {
  /** What steps have written to $ZIBBY_ENV, or have remembered from the page. */
  readonly values: Record<string, string> = {};
  readonly env: Env;
  readonly #folder = temporaryFolder("steps");
  readonly #valuesFile = join(this.#folder, "values");
  readonly #bash: Bash;

  constructor(private readonly handles: Handles) {
    const { project, session, facts } = handles;
    const [given, base] = [givenValues(handles), baseUrlOf(handles)];
    const artifacts = session.file(FILES.artifacts);
    mkdirSync(artifacts, { recursive: true });
    this.#bash = new Bash(project.root, this.#folder);
    this.env = {
      ...given,
      ...facts,
      PATH: [this.#ownBin(), join(project.root, "node_modules", ".bin"), given.PATH].filter(Boolean).join(delimiter),
      ZIBBY_BASE_URL: base && trimmed(base),
      ZIBBY_SESSION_PATH: session.path,
      ZIBBY_TEST_ARTIFACT_DIR: artifacts,
      ZIBBY_ENV: this.#valuesFile,
    };
  }

  async execute(script: ShellScript, signal: AbortSignal, more: Env = {}): Promise<Executed> {
    const { secrets } = this.handles.session;
    const value = (slot: Slot): string => valueFor(slot, baseUrlOf(this.handles));
    const env = { ...this.env, ...this.values, ...more, ...script.variables(value) };
    const { exitCode, output, failedRow } = await this.#bash.run(script.code, env, signal);
    // A secret that this command passes on is masked in its own output too.
    this.#takeValues(exitCode === 0);
    const show = (part?: string): string => script.show((slot) => secrets.redact(value(slot)), part);
    return {
      shell: { command: show(), exitCode, ...output.read(secrets) },
      stoppedAt: failedRow ? show(script.commandAt(failedRow)) : undefined,
    };
  }

  pass(values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values)) if (VARIABLE_NAME.test(name)) this.values[name] = value;
    mask(values, this.handles);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#bash[Symbol.asyncDispose]();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #takeValues(mustBeSound: boolean): void {
    const rows = readFileSync(this.#valuesFile, { encoding: "utf8", flag: "a+" }).split(/\r?\n/).filter(Boolean);
    writeFileSync(this.#valuesFile, "");
    const pairs = rows.map((row) => /^([A-Za-z_]\w*)=([^\0]*)$/.exec(row));
    this.pass(Object.fromEntries(pairs.flatMap((pair) => (pair ? [pair.slice(1)] : []))));
    if (mustBeSound && pairs.includes(null))
      throw new ZibbyError(
        `Row ${pairs.indexOf(null) + 1} of what the command wrote to $ZIBBY_ENV is not NAME=value.`,
        "Write a value of several rows to a file in $ZIBBY_TEST_ARTIFACT_DIR.",
      );
  }

  /** A folder in which `zibby` is this executable, whatever its file is called. */
  #ownBin(): string {
    // Few users of Windows may make links.
    if (process.platform === "win32") return dirname(process.execPath);
    const bin = join(this.#folder, "bin");
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, "zibby"));
    return bin;
  }
}
