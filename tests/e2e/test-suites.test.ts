// Suites through the compiled executable: choosing tests, workers, retries, hooks, the app and watching.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outcomeOf, runZibby, spawnZibby, tempProject } from "../support/executable";
import { crashBrowserOf, descendantsOf, survivorsOf } from "../support/processes";

const visits = new Map();
const meetings = new Map();
let onHang = () => {};
const html = (body, headers = {}) => new Response(body, { headers: { "content-type": "text/html", ...headers } });
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  idleTimeout: 0,
  async fetch({ url, headers }) {
    const { pathname } = new URL(url);
    const visit = (visits.get(pathname) ?? 0) + 1;
    visits.set(pathname, visit);
    if (pathname.startsWith("/second")) return html(visit > 1 ? "Ready" : "Busy");
    if (pathname.startsWith("/hang") && visit === 1) return new Promise(() => onHang());
    // Answers only once two tests are here together.
    if (pathname.startsWith("/meet")) {
      if (visit === 1) meetings.set(pathname, Promise.withResolvers());
      else meetings.get(pathname).resolve();
      await meetings.get(pathname).promise;
    }
    return html(headers.has("cookie") ? "Known" : "Ready", { "set-cookie": "seen=1" });
  },
});
afterAll(() => app.stop(true));

const QUICK = ["--agent", "none", "--video", "off", "--trace", "off"];
const config = (more = {}) => ({
  ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: app.url.origin, timeouts: { step: 1000, quiet: 50 }, ...more })}`,
});
const spec = (title, path = "/", text = "Ready") => `Title: ${title}\nOpen ${path}\nVerify "${text}" is shown\n`;
const verdicts = ({ tests }) => tests.map(({ title, status }) => `${title} ${status}`);

async function zibby(project, args, env = {}) {
  const outcome = await runZibby(["test", "--json", ...QUICK, ...args], { cwd: project.path, env });
  return { ...outcome, report: JSON.parse(outcome.stdout) };
}

test("workers run tests together, each in its own context and its own block; @serial comes last", async () => {
  using project = tempProject({
    ...config(),
    "test-specs/a.txt": spec("Alone @serial"),
    "test-specs/b.txt": spec("Left", "/meet"),
    "test-specs/c.txt": spec("Right", "/meet"),
    "test-specs/d.txt": spec("Broken @quarantine", "/", "Gone"),
  });
  const { exit, report, stderr } = await zibby(project, [
    "--workers",
    "2",
    "--junit",
    "out/junit.xml",
    "--report",
    "r.json",
  ]);
  expect([exit, ...verdicts(report)]).toEqual([0, "Alone passed", "Left passed", "Right passed", "Broken failed"]);
  for (const title of ["Left", "Right"])
    expect(stderr).toMatch(new RegExp(`/4\\] ${title} .*\\n +ok +Open /meet\\n +ok +Verify "Ready" is shown\\n`));
  expect(stderr).toContain("[4/4] Alone");
  expect(stderr).toMatch(
    /4 tests: 3 passed, 1 quarantined.*\nLines: 0 replayed, 0 healed, 8 by rules, 0 by an agent\nTokens: 0/,
  );
  expect(readFileSync(join(project.path, "out/junit.xml"), "utf8")).toContain("Left");
  expect(await Bun.file(join(project.path, "r.json")).json()).toEqual(report);
});

test("a pass on retry is flaky, keeps both sessions, and fails only --strict", async () => {
  using project = tempProject(config());
  const { exit, report, stderr } = await zibby(project, [spec("Shaky", "/second-a"), "--retries", "2"]);
  const [{ attempts }] = report.tests;
  expect([exit, report.tests[0]]).toMatchObject([0, { status: "passed", flaky: true, attempt: 2 }]);
  expect(attempts.map(({ status, sessionPath }) => [status, existsSync(sessionPath)])).toEqual([
    ["failed", true],
    ["passed", true],
  ]);
  expect(stderr).toContain(`attempt 1: failed, session ${attempts[0].sessionId}`);
  expect((await zibby(project, [spec("Shaky", "/second-b"), "--retries", "1", "--strict"])).exit).toBe(1);
});

test("--bail stops at a failure, and --last-failed runs it until it passes", async () => {
  using project = tempProject({ ...config(), "own/a.txt": spec("A", "/second-c"), "own/b.txt": spec("B") });
  const { exit, report } = await zibby(project, ["own/*.txt", "--bail", "--workers", "1"]);
  expect([exit, report.notRun, ...verdicts(report)]).toEqual([1, 1, "A failed"]);
  const again = await zibby(project, ["--last-failed", "--repeat", "2"]);
  expect(again.report.tests).toMatchObject([1, 2].map((repeat) => ({ title: "A", status: "passed", repeat })));
  expect((await zibby(project, ["--last-failed"])).report.error.message).toContain("No test is left");
});

test("an empty shard passes with no browser, under the id of the CI run", async () => {
  using project = tempProject({ ...config({ browser: { path: "no/such/chrome" } }), "test-specs/a.txt": spec("A") });
  const { exit, report } = await zibby(project, ["--shard", "2/2"], { CI_PIPELINE_ID: "7" });
  expect([exit, report]).toMatchObject([
    0,
    { status: "passed", runId: "gitlab-7", shard: { index: 2, total: 2 }, tests: [] },
  ]);
});

test("the tests that a crash took with it run again, alone", async () => {
  using project = tempProject(config());
  let waiting = 0;
  const { promise: bothHang, resolve } = Promise.withResolvers();
  onHang = () => ++waiting === 2 && resolve();
  const args = ["test", spec("A", "/hang-a"), spec("B", "/hang-b"), "--workers", "2", "--json", ...QUICK];
  const child = spawnZibby(args, { cwd: project.path });
  await bothHang;
  crashBrowserOf(child.pid);
  const { exit, stdout } = await outcomeOf(child);
  const tried = JSON.parse(stdout).tests.map(({ attempts }) => attempts.map(({ status }) => status).join());
  expect([exit, ...tried]).toEqual([0, "error,passed", "error,passed"]);
});

test("hooks run around the tests, see titles as text, and their failures are errors", async () => {
  const hooks = {
    beforeAll: "echo start >> log",
    beforeEach:
      'echo "before $ZIBBY_TEST_TITLE" >> log; [ "$ZIBBY_TEST_TITLE" != B ] || { echo "no seed $DB_PASSWORD"; exit 4; }',
    afterEach: 'echo "after $ZIBBY_STATUS" >> log; [ "$ZIBBY_TEST_TITLE" != C ]',
    afterAll: 'echo "end $ZIBBY_STATUS" >> log; exit 5',
  };
  using project = tempProject(config({ hooks }));
  const { exit, report } = await zibby(project, [spec("A $(echo x)"), spec("B"), spec("C")], {
    DB_PASSWORD: "hunter-22",
  });
  expect(readFileSync(join(project.path, "log"), "utf8")).toBe(
    "start\nbefore A $(echo x)\nafter passed\nbefore B\nafter error\nbefore C\nafter passed\nend error\n",
  );
  expect([exit, report.failure, report.tests[1].failure, report.tests[2].failure]).toMatchObject([
    3,
    { reason: "The afterAll hook exited with 5." },
    { reason: "The beforeEach hook exited with 4.", hint: expect.stringContaining("no seed {{DB_PASSWORD}}") },
    { reason: "The afterEach hook exited with 1." },
  ]);
});

function withServer(more = {}) {
  const probe = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response() });
  const { origin, port } = probe.url;
  probe.stop(true);
  const webServer = {
    command: '"$BUN" app.js; true',
    url: origin,
    env: { BUN: process.execPath, PORT: port },
    ...more,
  };
  return tempProject({
    ...config({ baseUrl: origin, webServer }),
    "app.js": `require("fs").writeFileSync("pid", String(process.pid));
      Bun.serve({ hostname: "127.0.0.1", fetch: () => new Response("<p>Ready", { headers: { "content-type": "text/html" } }) });`,
    "test-specs/a.txt": spec("A"),
    "test-specs/b.txt": spec("B"),
  });
}
const serverOf = (project) => Number(readFileSync(join(project.path, "pid"), "utf8"));

test("webServer starts the app and stops it, or uses one that runs", async () => {
  using project = withServer();
  expect((await zibby(project, ["--grep", "^a$"])).exit).toBe(0);
  expect(await survivorsOf([serverOf(project)])).toEqual([]);
  using running = tempProject(config({ webServer: { command: "exit 1", url: app.url.href } }));
  expect((await zibby(running, [spec("A")])).exit).toBe(0);
});

test.each([
  [undefined, 3],
  [true, 0],
])("in CI, with webServer.reuse %p, a server that already runs gives the exit code %d", async (reuse, exit) => {
  using project = tempProject(config({ webServer: { command: "exit 1", url: app.url.href, reuse } }));
  expect((await runZibby(["test", spec("A"), ...QUICK], { cwd: project.path, env: { CI: "true" } })).exit).toBe(exit);
});

test.each([
  [{ command: "echo port is taken >&2; exit 9" }, /exited with 9 before .* answered.*port is taken/s],
  [{ command: "echo compiling; /bin/sleep 60", timeout: 3_000 }, /gave no answer at .* in 3 s.*compiling/s],
  [{ url: app.url.href, reuse: false }, /Something already answers/],
])("a webServer that does not come up is one error: %j", async (more, message) => {
  using project = withServer(more);
  const { exit, stderr } = await zibby(project, []);
  expect([exit, stderr]).toEqual([3, expect.stringMatching(message)]);
});

test("a signal while the app starts is an interruption", async () => {
  using project = withServer({ command: "echo $$ > pid; /bin/sleep 60" });
  const child = spawnZibby(["test", ...QUICK], { cwd: project.path });
  while (!Bun.file(join(project.path, "pid")).size && child.exitCode === null) await Bun.sleep(20);
  child.kill("SIGINT");
  expect([await child.exited, await survivorsOf([serverOf(project)])]).toEqual([130, []]);
});

test("--watch runs what changed in the same browser, survives a bad spec, and SIGKILL leaves no server", async () => {
  using project = withServer();
  const child = spawnZibby(["test", "--watch", "--json", ...QUICK], { cwd: project.path });
  const until = (stream) => {
    const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    return async (end) => {
      while (!text.includes(end)) text += (await reader.read()).value ?? expect.unreachable(text);
      const [head] = text.split(end);
      text = text.slice(head.length + end.length);
      return head;
    };
  };
  const [stdout, stderr] = [until(child.stdout), until(child.stderr)];
  const round = async () => verdicts(JSON.parse(await stdout("\n")));
  const save = (name, text) => writeFileSync(join(project.path, "test-specs", name), text);
  expect(await round()).toEqual(["A passed", "B passed"]);
  const children = descendantsOf(child.pid);
  save("b.txt", spec("B", "/", "Gone"));
  expect(await round()).toEqual(["B failed"]);
  save("c.txt", "\0");
  await stderr("c.txt:1: this file is binary");
  save("c.txt", spec("C"));
  expect(await round()).toContain("C passed");
  expect(descendantsOf(child.pid)[0]).toBe(children[0]);
  child.kill("SIGKILL");
  expect(await survivorsOf([serverOf(project), ...children])).toEqual([]);
});

test.each([
  [["--frozen", "--fresh"], "--frozen and --fresh do not go together"],
  [["--frozen", "--agent", "external"], "--frozen and --agent external"],
  [["--workers", "0"], "--workers takes a whole number"],
  [["--grep", "("], "--grep ("],
  [["--tag", "smok"], "The tags are @smoke"],
  [["test-specs/*.md"], "No spec matches"],
  [["--shard", "3/2"], "There is no shard"],
])("%j is one clear error", async (args, message) => {
  using project = tempProject({ ...config(), "test-specs/a.txt": spec("A @smoke") });
  const { exit, stderr } = await zibby(project, args);
  expect([exit, stderr]).toEqual([3, expect.stringContaining(message)]);
});
