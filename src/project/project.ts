import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import type { Env } from "../browser/locate";
import { CONFIG_FILE, Config } from "./config";
import { readConfig } from "./config-file";

export type Project = {
  root: string;
  config: Config;
  /** The root's `.env`, overridden by the real environment. */
  env: Env;
};

export async function loadProject(cwd: string, realEnv: Env): Promise<Project> {
  const root = findRoot(cwd, realEnv);
  const env = { ...(await readDotEnv(join(root, ".env"))), ...realEnv };
  const file = join(root, CONFIG_FILE);
  return { root, env, config: existsSync(file) ? await readConfig(file, env) : Config.parse({}) };
}

export function findRoot(cwd: string, env: Env): string {
  const home = resolve(env.HOME ?? homedir());
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    const holds = (name: string): boolean => existsSync(join(folder, name));
    if (folder !== home && (holds(CONFIG_FILE) || holds(".zibby/"))) return folder;
    if (holds(".git") || folder === dirname(folder)) return resolve(cwd);
  }
}

async function readDotEnv(file: string): Promise<Env> {
  // Python projects often keep a virtual environment in a folder of this name.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return {};
  return parseEnv(await Bun.file(file).text());
}
