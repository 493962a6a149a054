// Every user of a machine can reach its loopback. Linux says whose a connection is; other systems do not.
import { existsSync, readFileSync } from "node:fs";
import { release } from "node:os";

const TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];

/** The open sockets of this machine whose own end is 127.0.0.1 at `port`. One that is closed has no inode, and no owner. */
function socketsAt(port: number): { farPort: number; uid: number }[] {
  const end = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  return TABLES.filter(existsSync)
    .flatMap((table) => readFileSync(table, "utf8").split("\n"))
    .filter((row) => row.includes(end))
    .map((row) => row.trim().split(/\s+/))
    .filter((cells) => cells[1]?.endsWith(end) && cells[9] !== "0")
    .map((cells) => ({ farPort: Number.parseInt(cells[2]?.split(":")[1] ?? "", 16), uid: Number(cells[7]) }));
}

/** Root does not count: it can read the user's files anyway. */
export function isFromAnotherUser(request: Request, server: Bun.Server<undefined>): boolean {
  if (process.platform !== "linux") return false;
  const { address, port = 0 } = server.requestIP(request) ?? {};
  const caller = address === "127.0.0.1" && socketsAt(port).find(({ farPort }) => farPort === server.port);
  if (caller) return caller.uid !== 0 && caller.uid !== process.getuid?.();
  // Under WSL the caller may be a program of Windows, and some sandboxes list no sockets.
  return !/microsoft/i.test(release()) && socketsAt(server.port ?? 0).length > 0;
}
