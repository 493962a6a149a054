// The npm copies of the agent CLIs, and an environment in which they know nothing of this machine's user.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Env } from "../../src/base/environment";
import { ZibbyError } from "../../src/base/errors";
import { needsSlowTier } from "./tiers";

export const NPM_CLIS = ["claude", "codex", "gemini"] as const;
export type NpmCli = (typeof NPM_CLIS)[number];
export const DUMMY_KEY = "dummy-key";

const FOLDER = resolve(import.meta.dir, "../../.ci/agent-clis");
/** A copy of the lockfile, written once all that it lists is in place. */
const STAMP = join(FOLDER, "node_modules/.installed");
/** Nothing listens on port 1, so whatever is not for loopback goes nowhere. */
const DEAD_PROXY = "http://127.0.0.1:1";

export async function ensureAgentClis(log: (message: string) => void): Promise<void> {
  const lockfile = readFileSync(join(FOLDER, "package-lock.json"), "utf8");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === lockfile) return;
  log("Installing Claude Code, Codex and Gemini CLI for the tests…");
  // Gemini's install scripts build native modules that it runs without. Claude's puts its binary in place.
  const calls = [
    ["npm", "ci", "--ignore-scripts", "--include=optional"],
    ["node", "node_modules/@anthropic-ai/claude-code/install.cjs"],
  ];
  for (const call of calls) {
    const exit = await Bun.spawn(call, { cwd: FOLDER, stdio: ["ignore", 2, 2], timeout: 900_000 }).exited;
    if (exit !== 0)
      throw new ZibbyError("The agent CLIs could not be installed.", `Run "${call.join(" ")}" in ${FOLDER}`);
  }
  writeFileSync(STAMP, lockfile);
}

/** The whole environment for one CLI and the model at `modelUrl`. It fills `home`, an empty temporary folder. */
export function cliEnvironment(name: NpmCli, modelUrl: string, home: string): Env {
  needsSlowTier("an agent CLI");
  const node = Bun.which("node");
  if (!existsSync(STAMP) || !node) throw new Error('The agent CLIs need Node, and "npm test" to install them.');
  const [bin, temporary] = [join(home, "bin"), join(home, "tmp")];
  for (const folder of [bin, temporary]) mkdirSync(folder, { recursive: true });
  for (const [program, target] of Object.entries({ node, [name]: join(FOLDER, "node_modules/.bin", name) })) {
    rmSync(join(bin, program), { force: true });
    symlinkSync(target, join(bin, program));
  }
  const proxy = { HTTP_PROXY: DEAD_PROXY, HTTPS_PROXY: DEAD_PROXY, NO_PROXY: "127.0.0.1,localhost" };
  return { HOME: home, PATH: bin, TMPDIR: temporary, ...proxy, ...loginFor(name, modelUrl, home) };
}

function loginFor(name: NpmCli, modelUrl: string, home: string): Env {
  if (name === "claude")
    return { ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: modelUrl, DISABLE_AUTOUPDATER: "1" };
  if (name === "codex") return { CODEX_API_KEY: DUMMY_KEY, OPENAI_BASE_URL: `${modelUrl}/v1` };
  // Gemini takes a base URL only from a user who has chosen how to sign in.
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
  };
  mkdirSync(join(home, ".gemini"), { recursive: true });
  writeFileSync(join(home, ".gemini/settings.json"), JSON.stringify(settings));
  return { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: modelUrl };
}
