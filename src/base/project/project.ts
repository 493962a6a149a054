import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../environment";
import { Config } from "./config";
import { readConfig } from "./config-file";
import { CONFIG_FILE, locateProject, type ProjectPlace } from "./root";

export type Project = ProjectPlace & { config: Config };

export async function loadProject(cwd: string, realEnv: Env): Promise<Project> {
  const { root, env } = await locateProject(cwd, realEnv);
  const file = join(root, CONFIG_FILE);
  return { root, env, config: existsSync(file) ? await readConfig(file, env) : Config.parse({}) };
}
