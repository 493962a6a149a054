import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { childEnv, type Env, envOf } from "../../base/environment";
import { messageOf, ZibbyError } from "../../base/errors";
import { startProcessGuard } from "../../base/process-guard";
import { type CliName, findCli } from "../../base/project/agent-names";
import { temporaryFolder } from "../../base/temporary-folder";
import type { AgentTask, RunningAgent } from "../running";
import { type Adapter, type Setup, TOKEN_VARIABLE } from "./adapter";
import { claude } from "./claude";
import { codex } from "./codex";
import { cursor } from "./cursor";
import { gemini } from "./gemini";
import { commandFor } from "./launcher";
import { supervise } from "./supervise";

const ADAPTERS: Record<CliName, Adapter> = { cursor, claude, codex, gemini };

export type CliOptions = {
  env: Env;
  /** "auto", or none, is the CLI's own default. */
  model?: string;
  /** The user's own arguments, which go after zibby's. */
  args?: string[];
};

/** Starts a CLI in an empty private folder, with the user's login and zibby's tools. */
export async function startCli(name: CliName, task: AgentTask, options: CliOptions): Promise<RunningAgent> {
  const adapter = ADAPTERS[name];
  const program = findCli(name, options.env);
  if (!program) throw new ZibbyError(`${adapter.title} is not installed, or not on PATH.`, adapter.install);

  const root = temporaryFolder("agent");
  const guard = startProcessGuard(root);
  try {
    const scratch = scratchIn(root);
    const { url, token } = task.endpoint;
    const env = envOf(options.env, withoutProxy(options.env), { PWD: scratch.folders.work });
    const command = commandFor(program, env);
    const model = options.model === "auto" ? undefined : options.model;
    const launch = await adapter.launch({
      ...scratch,
      command,
      prompt: task.prompt,
      url,
      model,
      env,
      spawn: guard.spawn,
    });
    const run = {
      argv: [...command, ...launch.args, ...(options.args ?? [])],
      cwd: scratch.folders.work,
      env: envOf(childEnv(env, launch.env, { [TOKEN_VARIABLE]: token })),
      outputFolder: root,
    };
    return supervise(adapter, task, run, guard);
  } catch (cause) {
    await guard.release();
    if (cause instanceof ZibbyError) throw cause;
    throw new ZibbyError(`${adapter.title} could not be started: ${messageOf(cause)}`, adapter.install, { cause });
  }
}

function scratchIn(root: string): Pick<Setup, "folders" | "write"> {
  const folders = { work: join(root, "work"), config: join(root, "config") };
  for (const folder of Object.values(folders)) mkdirSync(folder);
  return {
    folders,
    write(folder, name, content) {
      const path = join(folders[folder], name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
      return path;
    },
  };
}

/** Every CLI would send even loopback traffic, and so the token, to the user's proxy. */
function withoutProxy(env: Env): Env {
  const lists = [env.NO_PROXY, env.no_proxy];
  // A star means everything only where it stands alone.
  const hosts = lists.includes("*") ? "*" : [...new Set([...lists, "127.0.0.1"])].filter(Boolean).join(",");
  return { NO_PROXY: hosts, no_proxy: hosts };
}
