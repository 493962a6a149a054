// Ends a command with all that it started. A signal to its group would miss what `timeout` or `setsid` moved out of it.
import { readdirSync, readFileSync } from "node:fs";

type Entry = { pid: number; parent: number; session: number };

const GRACE_MS = 2_000;

function entryOf(pid: string): Entry[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z" ? [] : [{ pid: Number(pid), parent: Number(parent), session: Number(session) }];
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
    const [pid, parent, session, state = "Z"] = row.trim().split(/\s+/);
    return state.startsWith("Z") ? [] : [{ pid: Number(pid), parent: Number(parent), session: Number(session) }];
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

function signal(pids: number[], name: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch {
      // It has ended, or runs as another user.
    }
  }
}

/** `leaders` were started detached, each in a session of its own. They get a moment to tidy up. */
export async function endProcessTrees(leaders: number[]): Promise<void> {
  if (leaders.length === 0) return;
  if (process.platform === "win32") {
    const pids = leaders.flatMap((pid) => ["/PID", String(pid)]);
    return void (await Bun.spawn(["taskkill.exe", "/T", "/F", ...pids], { stdio: ["ignore", "ignore", "ignore"] })
      .exited);
  }
  const sessions = new Set(leaders);
  signal(membersOf(sessions), "SIGTERM");
  const started = Date.now();
  for (let pause = 1; Date.now() - started < 2 * GRACE_MS; pause = Math.min(50, pause * 2)) {
    await Bun.sleep(pause);
    const members = membersOf(sessions);
    if (members.length === 0) return;
    if (Date.now() - started > GRACE_MS) signal(members, "SIGKILL");
  }
}
