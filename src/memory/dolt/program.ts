import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Env, homeOf } from "../../base/environment";
import { isWritable } from "../../base/is-writable";
import { writeWhole } from "../../base/write-whole";

export const DOLT_RELEASES = "https://github.com/dolthub/dolt/releases";

/** Without these Dolt records its use for DoltHub, and asks GitHub for newer releases. */
export const OFFLINE_SETTINGS = { "metrics.disabled": "true", "versioncheck.disabled": "true" };

export function findDolt(env: Env): string | null {
  return Bun.which("dolt", { PATH: env.PATH ?? "" });
}

/** Global settings for a dolt that runs outside a repository, in a new folder that is deleted afterwards. */
export function privateHome(path: string): Disposable & { path: string; env: Env } {
  return {
    path,
    env: settingsIn(path),
    [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }),
  };
}

/** Dolt will not start where it cannot make ~/.dolt, as under a container's user who has no home. */
export function withHome(env: Env, folder: string): Env {
  const home = homeOf(env);
  if (env.DOLT_ROOT_PATH || existsSync(join(home, ".dolt")) || isWritable(home)) return env;
  return { ...env, ...settingsIn(join(folder, ".settings")) };
}

function settingsIn(folder: string): Env {
  // One level down: dolt takes a subfolder that holds a .dolt for a database.
  const home = join(folder, "home");
  writeWhole(join(home, ".dolt", "config_global.json"), JSON.stringify(OFFLINE_SETTINGS));
  return { DOLT_ROOT_PATH: home };
}
