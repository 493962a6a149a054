import { readdirSync, readFileSync } from "node:fs";

/** A line of "id state parent" for each process. A slim Linux image has no ps. */
function processTable(): string {
  if (process.platform !== "linux") return Bun.spawnSync(["ps", "-A", "-o", "pid=,state=,ppid="]).stdout.toString();
  const row = (pid: string): string => {
    try {
      return readFileSync(`/proc/${pid}/stat`, "utf8").replace(/\(.*\)/s, "");
    } catch {
      return ""; // It has just ended.
    }
  };
  return readdirSync("/proc").filter(Number).map(row).join("");
}

/** Every living process, with its parent. One that has ended but is not yet reaped does not count. */
function living(): Map<number, number> {
  const rows = [...processTable().matchAll(/^ *(\d+) +[^Z\s]\S* +(\d+)/gm)];
  return new Map(rows.map(([, pid, parent]) => [Number(pid), Number(parent)]));
}

export function descendantsOf(pid: number, table: Map<number, number> = living()): number[] {
  return [...table].flatMap(([child, parent]) => (parent === pid ? [child, ...descendantsOf(child, table)] : []));
}

/** Ends the browser that is zibby's only child. Its first process may be a script, which the browser would outlive. */
export function crashBrowserOf(zibby: number): void {
  const [group] = descendantsOf(zibby);
  if (!group) throw new Error("zibby has started no browser.");
  process.kill(-group, "SIGKILL");
}

/** Those of `pids` that still run after a generous wait. They are then killed, so that a failed test leaves nothing. */
export async function survivorsOf(pids: number[]): Promise<number[]> {
  const deadline = Date.now() + 30_000;
  let left = pids;
  while (left.length > 0 && Date.now() < deadline) {
    await Bun.sleep(100);
    const table = living();
    left = left.filter((pid) => table.has(pid));
  }
  for (const pid of left) process.kill(pid, "SIGKILL");
  return left;
}
