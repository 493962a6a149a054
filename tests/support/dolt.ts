// The real dolt for tests. It is never put on the suite's own PATH: a test that wants it asks for `doltEnvironment`.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Env } from "../../src/base/environment";
import { messageOf, ZibbyError } from "../../src/base/errors";
import { raceDeadline } from "../../src/base/race-deadline";
import { writeWhole } from "../../src/base/write-whole";
import { DOLT_RELEASES, findDolt, OFFLINE_SETTINGS } from "../../src/memory/dolt/program";
import { needsSlowTier } from "./tiers";

const VERSION = "1.88.1";
/** That release's commit: Dolt's tags are not versions of its Go module. */
const MODULE = "github.com/dolthub/dolt/go/cmd/dolt@v0.40.5-0.20260507221239-14b38e279fc6";
const PROGRAM = process.platform === "win32" ? "dolt.exe" : "dolt";
const CONNECT_MS = 10_000;
const INSTALL_MS = 2_400_000;

export interface DoltSource {
  env: Env;
  log: (message: string) => void;
  releases?: string;
}

/** Returns the path of a dolt: the one on PATH, else the official release, else one built with Go. */
export async function ensureDolt({ env, log, releases = DOLT_RELEASES }: DoltSource): Promise<string> {
  const present = locate(env);
  if (present) return present;
  const cache = cacheFolder(env);
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, "draft-"));
  try {
    log(`Downloading Dolt ${VERSION} for the tests…`);
    await download(releases, draft).catch((error) => {
      log(`That did not work (${messageOf(error)}). Building it with Go, once; this takes about six minutes…`);
      return build(draft, env);
    });
    renameSync(join(draft, PROGRAM), join(cache, PROGRAM));
    return join(cache, PROGRAM);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

export function doltPath(): string {
  needsSlowTier("Dolt");
  const path = locate(process.env);
  if (!path) throw new Error('These tests need Dolt: put it on PATH, or run "npm test" to install it.');
  return path;
}

/** A whole environment with dolt alone on PATH, and no identity. It fills `home`, a temporary folder. */
export function doltEnvironment(home: string): { HOME: string; PATH: string; TMPDIR: string } {
  const [bin, temporary] = [join(home, "bin"), join(home, "tmp")];
  for (const folder of [bin, temporary]) mkdirSync(folder, { recursive: true });
  if (!existsSync(join(bin, PROGRAM))) symlinkSync(doltPath(), join(bin, PROGRAM));
  // For the dolt that a test runs by hand.
  writeWhole(join(home, ".dolt", "config_global.json"), JSON.stringify(OFFLINE_SETTINGS));
  return { HOME: home, PATH: bin, TMPDIR: temporary };
}

function cacheFolder(env: Env): string {
  return join(env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), ".cache"), "zibby", `dolt-${VERSION}`);
}

function locate(env: Env): string | null {
  return findDolt(env) ?? findDolt({ PATH: cacheFolder(env) });
}

async function download(releases: string, folder: string): Promise<void> {
  const name = `dolt-${process.platform}-${process.arch.replace("x64", "amd64")}`;
  const request = fetch(`${releases}/download/v${VERSION}/${name}.tar.gz`, { signal: AbortSignal.timeout(INSTALL_MS) });
  const response = await raceDeadline(request, CONNECT_MS);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const program = (await new Bun.Archive(await response.bytes()).files()).get(`${name}/bin/${PROGRAM}`);
  if (!program) throw new Error("the archive holds no dolt");
  writeFileSync(join(folder, PROGRAM), await program.bytes(), { mode: 0o755 });
}

async function build(folder: string, env: Env): Promise<void> {
  const go = Bun.which("go", { PATH: env.PATH ?? "" });
  // The tag takes Go's regular expressions for SQL's REGEXP, so that the build needs no ICU headers.
  const args = ["install", "-tags", "gms_pure_go", MODULE];
  const options = { cwd: folder, env: { ...env, GOBIN: folder }, timeout: INSTALL_MS };
  if (!go || (await Bun.spawn([go, ...args], { ...options, stdio: ["ignore", 2, 2] }).exited) !== 0)
    throw new ZibbyError(
      "Dolt could be neither downloaded nor built.",
      `Put a release from ${DOLT_RELEASES} on PATH, or install Go 1.26 and a C compiler.`,
    );
}
