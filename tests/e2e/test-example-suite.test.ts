// specs/notes from the compiled zibby: a real app on SQLite, the real sqlite3 and agent-browser, and a scripted model.
import { Database } from "bun:sqlite";
import { afterAll, beforeAll, expect, test } from "bun:test";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cliEnvironment } from "../support/agent-clis";
import { firstTest } from "../support/agent-runs";
import { outcomeOf, ROOT, runZibby, spawnZibby, tempProject } from "../support/executable";
import { mockModel } from "../support/mock-model";
import { survivorsOf } from "../support/processes";

const project = tempProject();
const tools = tempProject();
const apps = [];
const urls = {};

const git = (...args) => expect(Bun.spawnSync(["git", ...args], { cwd: project.path }).exitCode).toBe(0);
const options = (env = {}) => ({
  cwd: project.path,
  env: {
    RELEASED_URL: urls.released,
    PREVIEW_URL: urls.preview,
    ...env,
    // Only what the steps need, so that no agent of this machine is found.
    PATH: [tools.path, env.PATH].filter(Boolean).join(delimiter),
  },
});
const FLAGS = ["--json", "--headless", "--video", "off", "--trace", "off"];
const zibby = (args, env) => runZibby(["test", ...FLAGS, ...args], options(env));
const statuses = ({ stdout }) => JSON.parse(stdout).tests.map(({ spec, status }) => `${spec} ${status}`);

function stored(table) {
  using db = new Database(join(project.path, "notes.db"));
  db.run("PRAGMA busy_timeout = 10000");
  return db.query(`SELECT * FROM ${table}`).all();
}

async function until(find) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await Bun.sleep(50)) if (find()) return find();
  throw new Error(`It never came true: ${find}`);
}

beforeAll(async () => {
  cpSync(join(ROOT, "specs/notes"), project.path, {
    recursive: true,
    filter: (path) => !/notes\.db|\.zibby$/.test(path),
  });
  git("init", "--initial-branch", "main");
  const PATH = [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  for (const name of ["bash", "sed", "sqlite3", "node", "agent-browser"]) {
    const path = Bun.which(name, { PATH });
    if (!path) throw new Error(`The example suite needs ${name} on PATH.`);
    symlinkSync(path, join(tools.path, name));
  }
  for (const EDITION of ["released", "preview", "forgetful"]) {
    const app = Bun.spawn([process.execPath, "app/server.ts"], { cwd: project.path, env: { PORT: "0", EDITION } });
    apps.push(app);
    urls[EDITION] = Buffer.from((await app.stdout.getReader().read()).value)
      .toString()
      .trim();
  }
});

afterAll(async () => {
  for (const app of apps) app.kill();
  await Promise.all(apps.map(({ exited }) => exited));
  for (const folder of [project, tools]) folder[Symbol.dispose]();
});

test("the suite passes side by side, with an agent CLI for its agent step", async () => {
  const reason = "The title wraps, and all of it shows.";
  const moves = [{ tool: "browser_take_screenshot" }, { tool: "record_verdict", args: { verdict: "pass", reason } }];
  using model = mockModel(({ results }) => moves[results.length] ?? { text: "done" });
  using home = tempProject();
  const outcome = await zibby(["--agent", "claude", "--workers", "2"], cliEnvironment("claude", model.url, home.path));
  expect(statuses(outcome), outcome.stderr).toEqual([
    "tests/add-note.ts passed",
    "tests/long-title.ts passed",
    "tests/statistics.ts inactive",
  ]);
  expect(outcome.exit).toBe(0);
  expect([stored("users"), stored("notes")]).toEqual([[], []]);

  const [note, title, statistics] = JSON.parse(outcome.stdout).tests;
  const result = readFileSync(join(note.sessionPath, "execute_live/result.json"), "utf8");
  expect(result).toContain("Stored title: Water the beans");
  expect(result).not.toMatch(/pw-\d/);
  expect(title.lines.find(({ judgement }) => judgement).judgement).toMatchObject({ verdict: "pass", reason });
  expect(title.tokens.output).toBeGreaterThan(0);
  expect(model.requests[1].request).toContain("image/webp");
  expect(statistics.reason).toContain("/statistics");
});

test("the test that is inactive on main is active on a feature branch", async () => {
  git("switch", "--create", "feature/statistics");
  const outcome = await zibby(["tests/statistics.ts", "--agent", "none", "--strict"]);
  git("symbolic-ref", "HEAD", "refs/heads/main");
  expect([outcome.exit, statuses(outcome)], outcome.stderr).toEqual([0, ["tests/statistics.ts passed"]]);
});

test("an app that only says that it saved fails at the database, and the teardown runs", async () => {
  const outcome = await zibby(["tests/add-note.ts", "--agent", "none"], { RELEASED_URL: urls.forgetful });
  const { failure, lines } = firstTest(outcome);
  expect([outcome.exit, failure.text], outcome.stderr).toEqual([1, "The note is in the database"]);
  expect(lines.at(-1)).toMatchObject({ phase: "teardown", status: "passed" });
  expect(stored("users")).toEqual([]);
});

test("after Ctrl-C the teardown runs, and agent-browser's daemon is gone", async () => {
  using temp = tempProject();
  const args = ["test", ...FLAGS, "tests/long-title.ts", "--agent", "external"];
  const child = spawnZibby(args, options({ TMPDIR: temp.path }));
  using _ = { [Symbol.dispose]: () => child.kill("SIGKILL") };
  const find = (cwd, pattern) => [...new Bun.Glob(pattern).scanSync({ cwd, absolute: true, dot: true })][0];
  await until(() => find(project.path, ".zibby/output/sessions/*/handoff.json"));
  const pidFile = find(temp.path, "zibby-*/ab-*/*.pid");
  const daemon = Number(readFileSync(pidFile, "utf8"));
  expect(stored("notes")).toHaveLength(1);

  child.kill("SIGINT");
  expect((await outcomeOf(child)).exit).toBe(130);
  expect([stored("users"), stored("notes")]).toEqual([[], []]);
  expect(await survivorsOf([daemon])).toEqual([]);
  expect(existsSync(pidFile)).toBe(false);
});

test("the suite and the skill file's examples pass lint", async () => {
  const skill = readFileSync(join(ROOT, "src/base/project/skill.md"), "utf8");
  const example = (language) => skill.split(`\`\`\`${language}\n`)[1].split("```")[0];
  using taught = tempProject({ "test-specs/login.txt": example("text"), "tests/add-note.ts": example("ts") });
  for (const { path } of [project, taught]) {
    const { exit, stdout, stderr } = await runZibby(["lint", "--json"], { ...options(), cwd: path });
    const { lines, ...findings } = JSON.parse(stdout);
    expect(exit, stdout + stderr).toBe(0);
    expect(Object.values(findings).flat()).toEqual([]);
    expect(lines.filter(({ needsAgent }) => needsAgent)).toHaveLength(1);
  }
});
