// Every `zibby test` asks this, so it loads nothing else.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Env } from "../environment";

export function homeFolder(realEnv: Env): string {
  return join(realEnv.HOME ?? homedir(), ".zibby");
}

export function loginsFile(realEnv: Env): string {
  return join(homeFolder(realEnv), "config.json");
}

export function mayHaveHub(realEnv: Env): boolean {
  return Boolean(realEnv.ZIBBY_API_URL) || existsSync(loginsFile(realEnv));
}
