/** Every living process, as its id and its parent's. One that has ended but is not yet reaped does not count. */
function living(): Map<number, number> {
  const table = Bun.spawnSync(["ps", "-A", "-o", "pid=,ppid=,stat="]).stdout.toString();
  const rows = [...table.matchAll(/(\d+) +(\d+) +[^Z\s]/g)];
  return new Map(rows.map(([, pid, parent]) => [Number(pid), Number(parent)]));
}

export function descendantsOf(pid: number, table: Map<number, number> = living()): number[] {
  return [...table].flatMap(([child, parent]) => (parent === pid ? [child, ...descendantsOf(child, table)] : []));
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
