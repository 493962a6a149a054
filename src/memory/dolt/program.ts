import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../browser/locate";
import { writeWhole } from "../../write-whole";

export const DOLT_RELEASES = "https://github.com/dolthub/dolt/releases";

/** Without these Dolt records its use for DoltHub, and asks GitHub for newer releases. */
export const OFFLINE_SETTINGS = { "metrics.disabled": "true", "versioncheck.disabled": "true" };

export function findDolt(env: Env): string | null {
  return Bun.which("dolt", { PATH: env.PATH ?? "" });
}

/** Global settings for a dolt that runs outside a repository, in a temporary folder whose path starts with `prefix`. */
export function privateHome(prefix: string): Disposable & { path: string; env: Env } {
  const path = mkdtempSync(`${prefix}-`);
  // One level down: dolt takes a subfolder that holds a .dolt for a database.
  const home = join(path, "home");
  writeWhole(join(home, ".dolt", "config_global.json"), JSON.stringify(OFFLINE_SETTINGS));
  return {
    path,
    env: { DOLT_ROOT_PATH: home },
    [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }),
  };
}
