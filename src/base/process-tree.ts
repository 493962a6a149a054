// Ends a command with what it started. ProcessGuard does so where zibby itself is killed.
import { readdirSync, readFileSync } from "node:fs";

type Entry = { pid: number; parent: number; group: number; session: number };

const GRACE_MS = 2_000;
const KILLING_MS = 2_000;

/** Nothing for a zombie. */
function entry(state = "Z", ids: unknown[]): Entry[] {
  const [pid = 0, parent = 0, group = 0, session = 0] = ids.map(Number);
  return state.startsWith("Z") ? [] : [{ pid, parent, group, session }];
}

function entryOf(pid: string): Entry[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, parent, group, session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return entry(state, [pid, parent, group, session]);
  } catch {
    // It has ended since the listing.
    return [];
  }
}

function processes(): Entry[] {
  if (process.platform === "linux")
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name))
      .flatMap(entryOf);
  // The ps of macOS tells no session, so the group stands for it.
  const rows = Bun.spawnSync(["/bin/ps", "-A", "-o", "pid=,ppid=,pgid=,state="]).stdout.toString().split("\n");
  return rows.flatMap((row) => {
    const [pid, parent, group, state] = row.trim().split(/\s+/);
    return entry(state, [pid, parent, group, group]);
  });
}

/** The living processes of these sessions, and their descendants, whose sessions are added. */
function membersOf(sessions: Set<number>): number[] {
  const all = processes();
  const members = new Set<number>();
  for (let before = -1; members.size > before; ) {
    before = members.size;
    for (const { pid, parent, session } of all) {
      if (members.has(parent)) sessions.add(session);
      if (sessions.has(session)) members.add(pid);
    }
  }
  return [...members];
}

/** The negative of a leader's id stands for its group. */
export function sendSignal(pids: number[], name: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch {
      // It has ended, or runs as another user.
    }
  }
}

/** `leaders` were started detached, each in a session of its own. What `timeout` or `setsid` moved out is ended too. */
export function endProcessTrees(leaders: number[]): Promise<void> {
  const sessions = new Set(leaders);
  return end(leaders, () => membersOf(sessions), GRACE_MS);
}

/** Spares what has left the leader's group, as a daemon does. */
export function endProcessGroup(leader: number, graceMs: number): Promise<void> {
  return end([leader], () => (processes().some(({ group }) => group === leader) ? [-leader] : []), graceMs);
}

/** They get `graceMs` to tidy up, except on Windows, which has no signal to ask with. */
async function end(leaders: number[], living: () => number[], graceMs: number): Promise<void> {
  if (leaders.length === 0) return;
  if (process.platform === "win32") {
    const taskkill = [`${process.env.SystemRoot}/System32/taskkill.exe`, "/T", "/F"];
    const pids = leaders.flatMap((pid) => ["/PID", String(pid)]);
    return void (await Bun.spawn([...taskkill, ...pids], { stdout: "ignore", stderr: "ignore", windowsHide: true })
      .exited);
  }
  sendSignal(living(), "SIGTERM");
  const killAt = Date.now() + graceMs;
  for (let pause = 1; Date.now() < killAt + KILLING_MS; pause = Math.min(50, pause * 2)) {
    await Bun.sleep(pause);
    const pids = living();
    if (pids.length === 0) return;
    if (Date.now() > killAt) sendSignal(pids, "SIGKILL");
  }
}
