// The examples in specs/examples, and a machine that has the agents which they name.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../src/base/environment";
import { findBrowser } from "../../src/browser/locate";
import { cliEnvironment } from "./agent-clis";
import { type Outcome, outcomeOf, ROOT, tempProject } from "./executable";
import { type MockModel, mockModel, type Script } from "./mock-model";
import { HANG_MS } from "./patience";

export const example = (path: string): string => readFileSync(join(ROOT, "specs/examples", path), "utf8");

export interface Machine extends Disposable {
  /** The project. */
  path: string;
  home: string;
  env: Env;
  model: MockModel;
  /** Runs shell commands in the project, up to the first that fails. */
  sh(commands: string): Promise<Outcome>;
}

/** PATH holds `programs`, the compiled zibby, and the real Claude Code and Codex, which talk to a scripted model. */
export function machineWith(
  files: Record<string, string>,
  { script = () => ({ status: 400 }), programs = {} }: { script?: Script; programs?: Record<string, string> } = {},
): Machine {
  const stack = new DisposableStack();
  const { path } = stack.use(tempProject(files));
  const { path: home } = stack.use(tempProject());
  const model = stack.use(mockModel(script));
  const first = join(home, "programs");
  mkdirSync(first);
  symlinkSync(join(ROOT, "dist/zibby"), join(first, "zibby"));
  for (const [name, source] of Object.entries(programs)) writeFileSync(join(first, name), source, { mode: 0o755 });
  const agents = { ...cliEnvironment("claude", model.url, home), ...cliEnvironment("codex", model.url, home) };
  const browser = findBrowser({ env: process.env, headless: true });
  const env = { ...agents, PATH: `${first}:${agents.PATH}`, ZIBBY_BROWSER: browser };
  const sh: Machine["sh"] = (commands) =>
    outcomeOf(
      Bun.spawn(["/bin/sh", "-ec", commands], {
        cwd: path,
        env,
        stdio: ["ignore", "pipe", "pipe"],
        timeout: HANG_MS,
      }),
    );
  return { path, home, env, model, sh, [Symbol.dispose]: () => stack.dispose() };
}
