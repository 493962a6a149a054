// `zibby test` as its users run it: the compiled executable, a real browser, a server on loopback.
import { afterAll, describe, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { outcomeOf, runZibby, spawnZibby, tempProject } from "../support/executable";
import { crashBrowserOf, descendantsOf, survivorsOf } from "../support/processes";
import { runScripts } from "../support/scenarios";

const SECRET = 'tr0ub"4&dor <é>';
const PREFILLED = "left-by-the-page-77";
const PAGES = {
  "/": "<title>Example Domain</title><h1>Draft</h1><label>Name <input></label>",
  "/noisy": '<h1>Draft \x1b[2J</h1><script>console.error("no widgets"); fetch("/missing")</script>',
  "/login": `<label>Password <input type="password" id="p"></label><label>Old <input type="password" value="${PREFILLED}"></label><button>Go</button><p id="out"></p>
    <script>document.querySelector("button").onclick = async () => {
      console.error(p.value, JSON.stringify(p.value));
      await fetch("/missing?p=" + encodeURIComponent(p.value), { method: "POST", body: new URLSearchParams({ p: p.value }) });
      out.textContent = "You typed " + p.value;
    }</script>`,
};

let onHang = () => {};
const serve = () =>
  Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    fetch({ url }) {
      const { pathname } = new URL(url);
      if (pathname === "/hang") return new Promise(() => onHang());
      return new Response(PAGES[pathname] ?? "", {
        status: pathname in PAGES ? 200 : 404,
        headers: { "content-type": "text/html; charset=utf-8" },
      });
    },
  });
const [app, preview] = [serve(), serve()];
const { origin } = app.url;
afterAll(() => Promise.all([app.stop(true), preview.stop(true)]));

const QUICK = ["--video", "off", "--trace", "off"];
const config = (more = {}) => ({
  ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: origin, timeouts: { step: 2000 }, ...more })}`,
});
const SESSION_FILES = [
  "session.json",
  "title.txt",
  "preflight/result.json",
  "execute_live/result.json",
  "execute_live/events.json",
  "execute_live/events.jsonl",
  "execute_live/browser-trace/trace.zip",
  "generate_script/result.json",
  "generate_script/generated.spec.js",
  "video/recording.webm",
];
const missingFrom = (session) => SESSION_FILES.filter((name) => !(Bun.file(join(session, name)).size > 0));

async function zibby(project, args, env = {}) {
  const outcome = await runZibby(["test", "--json", ...args], { cwd: project.path, env });
  return { ...outcome, report: JSON.parse(outcome.stdout) };
}

test("an inline spec passes and leaves every file", async () => {
  using project = tempProject();
  const { exit, report, stderr } = await zibby(project, [`Go to ${origin}/ and verify the title is 'Example Domain'`]);
  expect(exit).toBe(0);
  expect(report).toMatchObject({
    status: "passed",
    tests: [
      {
        status: "passed",
        attempt: 1,
        flaky: false,
        tokens: { input: 0 },
        lines: [{ line: 1, status: "passed", by: "rules", healed: false }],
      },
    ],
  });
  expect(missingFrom(report.tests[0].sessionPath)).toEqual([]);
  expect(stderr).toContain("runs headless");
  expect(stderr).toContain(`Session ${report.tests[0].sessionId}`);
});

test("a failure says where, what and why, and its session and script are complete", async () => {
  using project = tempProject({ ...config(), "a.txt": 'Open /noisy\nVerify the heading is "Published"\nClick "Next"' });
  const { exit, stdout } = await runZibby(["test", "a.txt"], { cwd: project.path });
  expect(exit).toBe(1);
  for (const part of [
    "a.txt:2:",
    /Expected +"Published"/,
    /Found +"Draft/,
    "no widgets",
    `404 GET ${origin}/missing`,
    "failure.png",
    /skipped +Click "Next"/,
  ])
    expect(stdout).toMatch(part);
  expect(stdout).not.toContain("\x1b");
  const sessions = join(project.path, ".zibby/output/sessions");
  const session = join(sessions, readdirSync(sessions)[0]);
  expect(missingFrom(session)).toEqual([]);
  writeFileSync(
    join(project.path, "a.sound.spec.js"),
    readFileSync(join(session, "generate_script/generated.spec.js")),
  );
  expect((await runScripts(project.path)).get("a.sound.spec.js")).toContain("stopped here");
});

test("several tests: the worst verdict decides, and only those that did not pass keep a video", async () => {
  using project = tempProject({
    ...config(),
    "test-specs/a.txt": 'Verify "Draft" is shown',
    "test-specs/b.txt": "Open /\nIt all looks tidy",
    "test-specs/c.txt": "Type {{NOBODY}} into Name",
  });
  const { exit, report } = await zibby(project, []);
  expect(report.tests.map(({ status, files }) => [status, "video" in files])).toEqual([
    ["passed", false],
    ["undecided", true],
    ["error", false],
  ]);
  expect(report.tests[2].failure.reason).toBe("test-specs/c.txt:1: the variable {{NOBODY}} is not set.");
  expect(exit).toBe(3);
  expect((await zibby(project, ["test-specs/a.txt", "test-specs/b.txt", ...QUICK])).exit).toBe(2);
  expect((await zibby(project, ["test-specs/c.txt", 'Verify "Final" is shown', ...QUICK])).exit).toBe(1);
});

test("a test with no check passes and says so, unless --strict", async () => {
  using project = tempProject(config());
  const { exit, report } = await zibby(project, ["Open /", ...QUICK]);
  expect([exit, report.tests[0].warnings[0]]).toEqual([0, expect.stringContaining("checks nothing")]);
  expect((await zibby(project, ["Open /", "--strict", ...QUICK])).exit).toBe(1);
});

test("variables come from flags, the config, the environment and .env, in that order", async () => {
  using project = tempProject({
    ...config({ variables: { A: "config", B: "config" } }),
    ".env": "A=file\nB=file\nC=file\nD=file",
  });
  const spec = 'Type "{{A}} {{B}} {{C}} {{D}}" into Name and verify it has the value "flag config env file"';
  expect((await zibby(project, [spec, "--var", "A=flag", ...QUICK], { A: "env", B: "env", C: "env" })).exit).toBe(0);
});

test("--base-url moves a test, and one that never goes there is an error", async () => {
  using project = tempProject(config());
  const moved = [`Open ${origin}/ and verify the URL is ${preview.url}`, "--base-url", preview.url.href, ...QUICK];
  expect((await zibby(project, moved)).exit).toBe(0);
  using unconfigured = tempProject();
  const { exit, report } = await zibby(unconfigured, [
    `Open ${origin}/ and verify "Draft" is shown`,
    "--base-url",
    preview.url.href,
    ...QUICK,
  ]);
  expect([exit, report.tests[0].failure.reason]).toEqual([3, expect.stringContaining("never requested")]);
});

test("a secret is in no file and no output, and the script takes it from the environment", async () => {
  const spec = 'Open /login\nType {{PHRASE}} into Password\nClick Go\nVerify "You typed {{PHRASE}}" is shown';
  using project = tempProject({
    ...config(),
    "pass.txt": spec,
    "fail.txt": `${spec}\nVerify "You typed nothing" is shown`,
  });
  const { report, stdout, stderr } = await zibby(project, ["pass.txt", "fail.txt", "--trace", "on", "--video", "off"], {
    PHRASE: SECRET,
  });
  expect(report.tests.map(({ status }) => status)).toEqual(["passed", "failed"]);
  expect(stderr).toContain("You typed {{PHRASE}}");
  const files = [
    ...new Bun.Glob("**/*.{json,jsonl,js,txt,zip}").scanSync({ cwd: join(project.path, ".zibby"), absolute: true }),
  ];
  const contents = files.flatMap((path) =>
    path.endsWith(".zip") ? Object.values(unzipSync(readFileSync(path))) : [readFileSync(path)],
  );
  expect(files.filter((path) => path.endsWith(".zip"))).toHaveLength(2);
  for (const text of [stdout, stderr, ...contents.map((bytes) => Buffer.from(bytes).toString())])
    expect(text).not.toMatch(new RegExp(`tr0ub|${PREFILLED}`));

  writeFileSync(join(project.path, "a.sound.spec.js"), readFileSync(report.tests[0].files.script));
  expect([...(await runScripts(project.path, { PHRASE: SECRET }))]).toEqual([["a.sound.spec.js", undefined]]);
});

test("one node runs again in its session", async () => {
  using project = tempProject({ ...config(), "a.txt": 'Type {{WHO}} into Name and verify it has the value "Ada"' });
  const [{ sessionId, sessionPath, files }] = (await zibby(project, ["a.txt", "--var", "WHO=Ada", ...QUICK])).report
    .tests;
  const script = readFileSync(files.script, "utf8");
  rmSync(files.script);
  expect((await zibby(project, ["--session", sessionId.slice(0, 13), "--node", "generate_script"])).exit).toBe(0);
  expect(readFileSync(files.script, "utf8")).toBe(script);
  expect(
    (await zibby(project, ["--session", "last", "--node", "execute_live", ...QUICK])).report.tests[0],
  ).toMatchObject({ sessionId, status: "passed" });

  writeFileSync(join(project.path, "a.txt"), 'Verify "Final" is shown');
  expect((await zibby(project, ["--session", "last", "--node", "preflight"])).exit).toBe(0);
  expect((await zibby(project, ["--session", "last", "--node", "execute_live", ...QUICK])).exit).toBe(1);

  writeFileSync(join(sessionPath, "execute_live/result.json"), "{");
  expect((await zibby(project, ["--session", "last", "--node", "generate_script"])).report.error.message).toContain(
    "damaged",
  );
  writeFileSync(join(sessionPath, "session.json"), '{ "formatVersion": 99 }');
  expect((await zibby(project, ["--session", "last", "--node", "preflight"])).report.error.message).toContain(
    "format 99",
  );
});

test.each([
  ["a missing spec", {}, ["specs/gone.txt"], "There is no spec at specs/gone.txt"],
  ["an empty spec", { "a.txt": "\n" }, ["a.txt"], "a.txt"],
  ["a binary spec", { "a.txt": new Uint8Array([0x89, 0, 1, 2]) }, ["a.txt"], "a.txt"],
  ["a wrong config key", config({ viewprot: 1 }), ["Open /"], "viewprot"],
  ["an unknown flag", {}, ["Open /", "--headles"], "--headless"],
  ["no base URL", {}, ['Click "Save"'], "no base URL is set"],
  ["an unreachable app", {}, ["Open http://127.0.0.1:9/"], "Cannot open http://127.0.0.1:9/"],
  ["a browser that is not there", config({ browser: { path: "no/such/chrome" } }), ["Open /"], "no/such/chrome"],
  ["a node without a session", {}, ["--node", "preflight"], "go together"],
  ["a test that outlasts its limit", config({ timeouts: { test: 1500 } }), ["Wait 1 minute"], "longer than 1.5 s"],
])("%s is one clear error", async (_, files, args, message) => {
  using project = tempProject(files);
  const { exit, stdout, stderr } = await runZibby(["test", ...args, ...QUICK], { cwd: project.path });
  expect(stdout + stderr).toContain(message);
  expect(stdout + stderr).not.toMatch(/^\s+at .+:\d+/m);
  expect(exit).toBe(3);
});

describe("while a page hangs", () => {
  async function hanging(project, args = []) {
    const { promise: arrived, resolve } = Promise.withResolvers();
    onHang = resolve;
    const child = spawnZibby(["test", "Open /\nOpen /hang", ...args, "--json"], { cwd: project.path });
    await arrived;
    const browser = await descendantsOf(child.pid);
    expect(browser.length).toBeGreaterThan(0);
    return { child, browser };
  }

  test.each(["SIGINT", "SIGTERM"])("%s ends the browser and leaves a whole session", async (signal) => {
    using project = tempProject(config());
    const { child, browser } = await hanging(project);
    child.kill(signal);
    const { exit, stdout } = await outcomeOf(child);
    expect(exit).toBe(130);
    expect(missingFrom(JSON.parse(stdout).tests[0].sessionPath)).toEqual([]);
    expect(await survivorsOf(browser)).toEqual([]);
  });

  test("SIGKILL leaves no browser, and the events so far", async () => {
    using project = tempProject(config());
    const { child, browser } = await hanging(project);
    child.kill("SIGKILL");
    expect(await survivorsOf(browser)).toEqual([]);
    const sessions = join(project.path, ".zibby/output/sessions");
    const events = join(sessions, readdirSync(sessions)[0], "execute_live/events.jsonl");
    expect(existsSync(events) && JSON.parse(readFileSync(events, "utf8"))).toMatchObject({
      description: "open /",
      status: "passed",
    });
  });

  test("a crashed browser costs one test", async () => {
    using project = tempProject(config());
    const { child } = await hanging(project, ['Verify "Draft" is shown', "--workers", "1"]);
    crashBrowserOf(child.pid);
    const { exit, stdout } = await outcomeOf(child);
    const [crashed, next] = JSON.parse(stdout).tests;
    expect([exit, crashed.failure.reason, next.status]).toEqual([3, "The browser crashed or was closed.", "passed"]);
  });
});
