import { chmod, mkdir, rename, rm } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import type { Env } from "../base/environment";
import { messageOf } from "../base/errors";
import { downloadFolder } from "./locate";

/** The little that is used of Playwright's internals, which have no types. Its version is pinned. */
interface Internals {
  registry: {
    registry: { findExecutable(name: string): { directory: string; downloadURLs: string[]; executablePath(): string } };
  };
  utils: { extractZip(path: string, options: { dir: string }): Promise<void> };
}

const ANSWER_MS = 20_000;
const DOWNLOAD_MS = 15 * 60_000;

/**
 * Puts Playwright's Chromium where Playwright would, and keeps it only if `verify` accepts it.
 * Playwright's own installer forks a script from node_modules, which the executable does not have.
 */
export async function downloadChromium(
  env: Env,
  verify: (path: string) => Promise<void>,
  name: "chromium" | "chromium-headless-shell" = "chromium",
): Promise<string> {
  const { registry, utils }: Internals = require("playwright-core/lib/coreBundle");
  const build = registry.registry.findExecutable(name);
  const [official] = build.downloadURLs;
  if (!official) throw new Error("Playwright has no Chromium for this system.");
  const mirror = env.PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST || env.PLAYWRIGHT_DOWNLOAD_HOST;
  const response = await request(mirror ? mirror + official.slice(official.lastIndexOf("/builds/")) : official);

  const folder = join(downloadFolder(env), basename(build.directory));
  const program = join(folder, relative(build.directory, build.executablePath()));
  // Unpacked under another name, so that an interrupted download is never taken for a browser.
  const draft = join(downloadFolder(env), `.zibby-download-${process.pid}`);
  const unpacked = join(draft, "unpacked");
  try {
    await mkdir(draft, { recursive: true });
    await Bun.write(join(draft, "chromium.zip"), await response.bytes());
    await utils.extractZip(join(draft, "chromium.zip"), { dir: unpacked });
    const candidate = join(unpacked, relative(folder, program));
    await chmod(candidate, 0o755);
    await verify(candidate);
    await Bun.write(join(unpacked, "INSTALLATION_COMPLETE"), "");
    await rm(folder, { recursive: true, force: true });
    await rename(unpacked, folder);
    return program;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function request(url: string): Promise<Response> {
  const { host } = new URL(url);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), ANSWER_MS);
  const response = await fetch(url, { signal: AbortSignal.any([silence.signal, AbortSignal.timeout(DOWNLOAD_MS)]) })
    .catch((cause) => {
      throw new Error(`${host} cannot be reached (${messageOf(cause)})`);
    })
    .finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(`${host} answered with status ${response.status}.`);
  return response;
}
