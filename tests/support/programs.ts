// Other makers' servers, for tests and soaks: installed once, and started on loopback in a throwaway folder.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Env } from "../../src/base/environment";
import { messageOf, ZibbyError } from "../../src/base/errors";
import { tempProject } from "./executable";

export const HOST = "127.0.0.1";
export const CACHE: string = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "zibby");
const START_MS = 180_000;

/** A program from PATH, else from the cache, where `install` puts it the first time. */
export async function provide(name: string, cached: string, install: string[], env: Env = {}): Promise<string> {
  const found = Bun.which(name) ?? (existsSync(cached) ? cached : undefined);
  if (found) return found;
  const hint = `Put ${name} on PATH, or run: ${install.join(" ")}`;
  if (!Bun.which(install[0] ?? "")) {
    throw new ZibbyError(`${name} is not on PATH, and neither is ${install[0]}, which would install it.`, hint);
  }
  console.log(`Installing ${name}…`);
  const installer = Bun.spawn(install, {
    env: { ...process.env, ...env },
    stdio: ["ignore", 2, 2],
    timeout: 1_800_000,
  });
  if ((await installer.exited) !== 0) throw new ZibbyError(`${name} could not be installed.`, hint);
  return cached;
}

/** `release` is a package and its version, such as "mailpit=1.30.1". */
export function fromCondaForge(name: string, release: string, cache: string = CACHE): Promise<string> {
  const home = join(cache, release.replace("=", "-"));
  const install = ["micromamba", "create", "-y", "-q", "-p", home, "-c", "conda-forge", release];
  return provide(name, join(home, "bin", name), install);
}

export function freePorts(count: number): number[] {
  const listeners = Array.from({ length: count }, () => Bun.listen({ hostname: HOST, port: 0, socket: { data() {} } }));
  const ports = listeners.map(({ port }) => port);
  for (const listener of listeners) listener.stop(true);
  return ports;
}

/** Starts a server in a folder of its own, and repeats `prepare` until that works. */
export async function startProgram(
  argv: (folder: string) => string[] | Promise<string[]>,
  prepare: () => Promise<unknown>,
): Promise<AsyncDisposable> {
  const folder = tempProject();
  const command = await argv(folder.path);
  const server = Bun.spawn(command, {
    cwd: folder.path,
    env: { PATH: process.env.PATH, HOME: folder.path },
    stdio: ["ignore", "ignore", "ignore"],
  });
  const stop = async (): Promise<void> => {
    server.kill("SIGKILL");
    await server.exited;
    folder[Symbol.dispose]();
  };
  for (const deadline = Date.now() + START_MS; ; await Bun.sleep(250)) {
    try {
      await prepare();
      return { [Symbol.asyncDispose]: stop };
    } catch (error) {
      if (Date.now() < deadline && server.exitCode === null) continue;
      await stop();
      throw new ZibbyError(`A server did not start: ${messageOf(error)}`, `Try it by hand: ${command.join(" ")}`);
    }
  }
}

/** Throws unless the answer is a success. */
export async function ask(url: string, init?: RequestInit): Promise<void> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(await response.text());
}
