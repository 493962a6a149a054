// A process that ends a process group and deletes its folder once its stdin closes. The system closes that pipe however
// zibby ends, SIGKILL included, which no exit handler would see.

import type { Spawn, Subprocess } from "bun";
import { childEnv } from "./environment";

/** Each line of its input is the id of a group to end, in place of the one before. */
const SCRIPT = `
const { KEPT_FOLDER, SystemRoot } = process.env;
// Windows deletes no folder that a process is in.
process.chdir("..");
const pid = Number((await Bun.stdin.text()).trim().split("\\n").at(-1));
if (pid && process.platform === "win32") {
  Bun.spawnSync([SystemRoot + "/System32/taskkill.exe", "/T", "/F", "/PID", String(pid)], { windowsHide: true });
} else if (pid) {
  try {
    // Throws once the group is empty.
    for (let tries = 0; tries < 25; tries++) process.kill(-pid, "SIGKILL"), await Bun.sleep(10);
  } catch {}
}
require("node:fs").rmSync(KEPT_FOLDER, { recursive: true, force: true, maxRetries: 5 });
`;

export type ProcessGuard = {
  /** Starts a process in a group of its own, which the guard will end. It keeps one at a time. */
  spawn<const In extends Spawn.Writable, const Out extends Spawn.Readable, const Err extends Spawn.Readable>(
    argv: string[],
    options: Spawn.SpawnOptions<In, Out, Err>,
  ): Subprocess<In, Out, Err>;
  /** Keeps a group that somebody else started, in place of the one before. */
  adopt(pid: number): void;
  /** Resolves when the group and the folder are gone. */
  release(): Promise<void>;
};

export function startProcessGuard(folder: string): ProcessGuard {
  // BUN_BE_BUN makes the compiled zibby a plain Bun, so the guard needs nothing on PATH.
  const guard = Bun.spawn([process.execPath, "--eval", SCRIPT], {
    cwd: folder,
    env: { BUN_BE_BUN: "1", KEPT_FOLDER: folder, SystemRoot: process.env.SystemRoot },
    stdio: ["pipe", "ignore", "ignore"],
    // A signal to zibby's own group must not reach it.
    detached: true,
    windowsHide: true,
  });
  const adopt = (pid: number): void => {
    guard.stdin.write(`${pid}\n`);
    guard.stdin.flush();
  };
  return {
    adopt,
    spawn(argv, options) {
      const child = Bun.spawn(argv, {
        ...options,
        env: childEnv(options.env ?? process.env),
        detached: process.platform !== "win32",
        windowsHide: true,
      });
      adopt(child.pid);
      return child;
    },
    async release() {
      await guard.stdin.end();
      await guard.exited;
    },
  };
}
