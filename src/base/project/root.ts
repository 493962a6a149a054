// Where a project is. This loads no schema, so commands that need no config start fast.

import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Env, envOf, homeOf, variableKey } from "../environment";
import { readEnvFile } from "./env-file";

export const CONFIG_FILE = ".zibby.config.mjs";

/** These say which hub gets a token and the results, and how, which a cloned project must not choose. */
export function isNotFromDotEnv(name: string): boolean {
  return ["ZIBBY_API_URL", "ZIBBY_USER_TOKEN", "ZIBBY_ALLOW_HTTP", "HOME", "USERPROFILE"].includes(variableKey(name));
}

export type ProjectPlace = {
  root: string;
  /** The root's `.env`, overridden by the real environment. */
  env: Env;
};

export async function locateProject(cwd: string, realEnv: Env): Promise<ProjectPlace> {
  const root = findRoot(cwd, realEnv);
  const dotEnv = Object.entries(await readDotEnv(root, realEnv)).filter(([name]) => !isNotFromDotEnv(name));
  return { root, env: envOf(Object.fromEntries(dotEnv), realEnv) };
}

function findRoot(cwd: string, env: Env): string {
  const home = resolve(homeOf(env));
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    const holds = (name: string): boolean => existsSync(join(folder, name));
    if (folder !== home && (holds(CONFIG_FILE) || holds(".zibby/"))) return folder;
    if (holds(".git") || folder === dirname(folder)) return resolve(cwd);
  }
}

export async function readDotEnv(root: string, realEnv: Env): Promise<Env> {
  const file = join(root, ".env");
  // Python projects often keep a virtual environment in a folder of this name.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return {};
  return readEnvFile(file, realEnv);
}
