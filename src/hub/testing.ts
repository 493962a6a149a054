// Hubs and sessions for tests and benchmarks.
import { join } from "node:path";
import { pack } from "tar-stream";
import { EXECUTABLE, type Piped, type RunOptions, spawnZibby, tempProject } from "../../tests/support/executable";
import { HubClient } from "../base/hub/client";
import { loginWith } from "../base/hub/credentials";
import type { Role } from "../base/hub/names";
import { FILES, SESSION_FORMAT, type SessionInfo } from "../sessions/format";
import { addUser } from "./routes/people";
import { type HubOptions, type RunningHub, startHub } from "./server/serve";

export function clientOf(url: string, token: string): HubClient {
  return new HubClient(loginWith(url, token, "The token"));
}

/** With no PATH, a job finds no agent. */
export const BARE_MACHINE: HubOptions["machine"] = { executable: EXECUTABLE, env: { PATH: "" } };

export type TestHub = RunningHub & {
  token: string;
  admin: HubClient;
  /** Adds a user with that role, and gives their token. */
  tokenFor(role: Role, name?: string): Promise<string>;
};

/** A new hub in this process. */
export async function testHub(options: Partial<HubOptions> = {}): Promise<TestHub> {
  const stack = new AsyncDisposableStack();
  const folder = join(stack.use(tempProject()).path, "hub");
  const {
    hub,
    url,
    token = "",
  } = stack.use(
    await startHub({ folder, host: "127.0.0.1", port: 0, machine: BARE_MACHINE, log: console.error, ...options }),
  );
  const admin = clientOf(url, token);
  return {
    ...{ hub, url, token, admin },
    tokenFor: async (role, name = crypto.randomUUID()) => (await admin.call(addUser, { body: { name, role } })).token,
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

/** Reads a process's output until it matches. */
export async function printed(stream: ReadableStream<Uint8Array>, pattern: RegExp): Promise<RegExpExecArray> {
  let text = "";
  for await (const chunk of stream.values({ preventCancel: true })) {
    text += new TextDecoder().decode(chunk);
    const match = pattern.exec(text);
    if (match) return match;
  }
  throw new Error(`The process ended without printing ${pattern}. It printed: ${text}`);
}

export type HubProcess = AsyncDisposable & { url: string; token?: string; child: Piped };

/** The compiled executable as a hub. */
export async function spawnHub(folder: string, flags: string[] = [], env?: RunOptions["env"]): Promise<HubProcess> {
  const child = spawnZibby(["hub", "--json", "--port", "0", "--data", folder, ...flags], { cwd: "/", env });
  const [line] = await printed(child.stdout, /^.*\n/);
  const { url, token, error } = JSON.parse(line);
  if (error) throw new Error(error.message);
  const stop = async (): Promise<void> => {
    child.kill();
    await child.exited;
  };
  return { url, token, child, [Symbol.asyncDispose]: stop };
}

export function sessionInfo(id: string, runId = "run-1"): SessionInfo {
  const test = { id: "a.txt", spec: "a.txt", title: "A test", tags: [], data: {}, lines: [], asides: [] };
  return { formatVersion: SESSION_FORMAT, id, runId, createdAt: new Date().toISOString(), test };
}

type Entry = string | Uint8Array | { type: "symlink" | "link"; linkname: string };

/** A session as it is uploaded, with `files` beside or in place of its session.json. */
export async function sessionTar(id: string, files: Record<string, Entry> = {}): Promise<Blob> {
  const tar = pack();
  for (const [name, entry] of Object.entries({ [FILES.info]: JSON.stringify(sessionInfo(id)), ...files }))
    if (typeof entry === "string" || entry instanceof Uint8Array) tar.entry({ name }, Buffer.from(entry));
    else tar.entry({ name, ...(entry as object) });
  tar.finalize();
  return new Blob((await Array.fromAsync(tar)) as Uint8Array<ArrayBuffer>[]);
}
