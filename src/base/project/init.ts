import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ZibbyError } from "../errors";
import { CONFIG_FILE } from "./config";
import skill from "./skill.md" with { type: "text" };

export const EXAMPLE_SPEC = "test-specs/example.txt";

/** Claude Code reads the first, and Codex and Gemini CLI the second. */
export const SKILL_FILES = [".claude/skills/zibby/SKILL.md", ".agents/skills/zibby/SKILL.md"];

const CONFIG = `// Every key is optional. Values from .env and the environment are in process.env.
export default {
  // Where "Open /" goes. --base-url overrides it.
  baseUrl: "http://localhost:3000",

  // A spec writes these as {{EMAIL}}. A secret is kept out of logs, traces and scripts.
  // variables: { EMAIL: "tester@example.com" },
  // secrets: ["PASSWORD"],

  // The spec to run where a test names this precondition.
  // preconditions: { "I am logged in": "test-specs/login.txt" },

  // Who takes the lines that the rules cannot: cursor, claude, codex, gemini, external or none.
  // agent: { provider: "claude", claude: { model: "auto" } },

  // Where the team shares what its tests learn. Each clone is wired to it by "zibby init".
  // memorySync: { remote: "aws://my-bucket/team/project" },

  // timeouts: { step: 5000, navigation: 30000 },
  // viewport: { width: 1280, height: 720 },
  // device: "Pixel 7",
  // locale: "en-GB",
  // timezone: "Europe/London",

  // For an app behind a gate.
  // headers: { "https://staging.example.com": { "X-Bypass-Token": process.env.BYPASS_TOKEN } },
  // httpCredentials: { username: "staging", password: process.env.STAGING_PASSWORD },
  // proxy: { server: "http://proxy.example.com:3128" },
  // ca: "certs/root.pem",
};
`;

const SPEC = `# One instruction to a line. Put the words that the page shows in quotes.
# "/" is the baseUrl in ${CONFIG_FILE}. Change "Welcome" to a text on that page.
Open /
Verify "Welcome" is shown

# More lines to try:
# Click "Sign in"
# Fill "Email" with "{{EMAIL}}"
`;

const IGNORE_RULES = `# recordings/ is meant for git, so it is not listed here.
/output/
/memory/
/logins/
`;

const FILES = { [CONFIG_FILE]: CONFIG, [EXAMPLE_SPEC]: SPEC, ".zibby/.gitignore": IGNORE_RULES };

/** In a project that is in use, the example would join the suite and fail. */
function isInUse(root: string): boolean {
  const specs = new Bun.Glob(`${dirname(EXAMPLE_SPEC)}/**`).scanSync(root);
  return existsSync(join(root, CONFIG_FILE)) || !specs.next().done;
}

/** Writes the starter files that `root` lacks. The paths returned are relative to it. */
export async function initProject(
  root: string,
  { withSkill = false } = {},
): Promise<{ written: string[]; kept: string[] }> {
  const written: string[] = [];
  const kept: string[] = [];
  const skills = withSkill ? SKILL_FILES.map((name) => [name, skill] as const) : [];
  const skipsExample = isInUse(root) && !existsSync(join(root, EXAMPLE_SPEC));
  const starters = Object.entries(FILES).filter(([name]) => !(skipsExample && name === EXAMPLE_SPEC));
  for (const [name, text] of [...starters, ...skills]) {
    ((await writeIfMissing(join(root, name), text)) ? written : kept).push(name);
  }
  return { written, kept };
}

async function writeIfMissing(path: string, text: string): Promise<boolean> {
  await mkdir(dirname(path), { recursive: true }).catch((error) => {
    if (error.code !== "EEXIST") throw error;
    throw new ZibbyError(
      `${dirname(path)} is a file, where a folder is needed.`,
      "Rename it and run zibby init again.",
    );
  });
  try {
    await writeFile(path, text, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
