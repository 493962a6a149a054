// Named logins through the compiled executable, against an app with sessions of its own.
import { afterAll, beforeEach, expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { loadProject } from "../../src/base/project/project";
import { launchBrowser } from "../../src/browser/launch";
import { captureLogin } from "../../src/suite/logins/capture";
import { saveLogin } from "../../src/suite/logins/store";
import { runZibby, tempProject } from "../support/executable";

const sessions = new Set();
const issued = [];
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch({ url, headers }) {
    const html = (body, more = {}) => new Response(body, { headers: { "content-type": "text/html", ...more } });
    const { pathname } = new URL(url);
    const token = headers.get("cookie")?.replace("sid=", "");
    if (pathname === "/login") {
      issued.push(crypto.randomUUID());
      sessions.add(issued.at(-1));
      return html("Welcome", { "set-cookie": `sid=${issued.at(-1)}; HttpOnly` });
    }
    if (pathname === "/logout") sessions.delete(token);
    return html(sessions.has(token) ? `Welcome <script>console.error("${token}")</script>` : "Stranger");
  },
});
afterAll(() => app.stop(true));
beforeEach(() => void issued.splice(0));

const IN = 'Open /\nVerify "Welcome" is shown';
const projectWith = (admin, files = {}) =>
  tempProject({
    ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: app.url.origin, timeouts: { step: 1000, quiet: 50 }, logins: { admin } })}`,
    "login.txt": 'Open /login\nVerify "Welcome" is shown',
    "test-specs/a.txt": `@login:admin\n${IN}`,
    ...files,
  });

async function zibby(project, ...args) {
  const outcome = await runZibby(["test", "--json", "--agent", "none", "--video", "off", "--trace", "off", ...args], {
    cwd: project.path,
  });
  return { ...outcome, report: JSON.parse(outcome.stdout) };
}

test("a login runs once, only for the specs that ask, and its cookie is in no output", async () => {
  using project = projectWith(
    { spec: "login.txt" },
    {
      "test-specs/b.md": '---\ntags: [login:admin]\n---\n1. Open /\n2. Verify "Gone" is shown',
      "test-specs/c.txt": 'Open /\nVerify "Stranger" is shown',
    },
  );
  const { report, stdout, stderr } = await zibby(project, "--workers", "2", "--trace", "on");
  expect([issued.length, ...report.tests.map(({ status }) => status)]).toEqual([1, "passed", "failed", "passed"]);
  expect(stderr).toContain("{{LOGIN_ADMIN}}");
  const files = [
    ...new Bun.Glob("**/*.{json,jsonl,js,zip}").scanSync({ cwd: join(project.path, ".zibby"), absolute: true }),
  ];
  const contents = files.flatMap((path) =>
    path.endsWith(".zip") ? Object.values(unzipSync(readFileSync(path))) : [readFileSync(path)],
  );
  for (const text of [stdout, stderr, ...contents]) expect(Buffer.from(text).includes(issued[0])).toBe(false);
});

test("a login with a check is kept for the next run, and renewed when the server has ended it", async () => {
  using project = projectWith({ spec: "login.txt", check: IN });
  await zibby(project);
  const folder = join(project.path, ".zibby/logins");
  const stored = readdirSync(folder).find((name) => name.startsWith("admin"));
  expect([statSync(join(folder, stored)).mode & 0o777, readFileSync(join(folder, ".gitignore"), "utf8")]).toEqual([
    0o600,
    "*\n",
  ]);

  expect([(await zibby(project)).exit, issued.length]).toEqual([0, 1]);
  sessions.clear();
  expect([(await zibby(project)).report.tests[0], issued.length]).toMatchObject([{ status: "passed", attempt: 1 }, 2]);
});

test("a login that ends during the run is renewed, and the test that met that runs again", async () => {
  using project = projectWith({ spec: "login.txt", check: IN }, { "out.txt": `@login:admin\n${IN}\nOpen /logout` });
  const { exit, report } = await zibby(project, "out.txt", "test-specs", "--workers", "1");
  expect([exit, issued.length, ...report.tests.map(({ attempt }) => attempt)]).toEqual([0, 2, 1, 2]);
});

test("a login that fails is tried once, and its tests are errors", async () => {
  using project = projectWith({ spec: 'Open /login and verify "Gone" is shown' });
  const { exit, report } = await zibby(project, "--repeat", "2");
  expect([exit, issued.length]).toEqual([3, 1]);
  for (const { failure } of report.tests) expect(failure.reason).toContain('The login "admin" did not pass');
  expect((await zibby(project, `@login:root\n${IN}`)).report.error.message).toContain('no login "root"');
});

test("a storage-state file serves until its cookie runs out", async () => {
  sessions.add("from-a-file");
  const cookie = { name: "sid", value: "from-a-file", domain: "127.0.0.1", httpOnly: true };
  const state = (expires) => ({ "auth.json": JSON.stringify({ cookies: [{ ...cookie, expires }] }) });
  using valid = projectWith({ storageState: "auth.json" }, state(-1));
  expect((await zibby(valid)).exit).toBe(0);
  using lapsed = projectWith({ storageState: "auth.json" }, state(1));
  expect((await zibby(lapsed)).report.tests[0].failure.reason).toBe('The login "admin" has expired.');
});

test("a login that needs a person is asked for, and serves once it is captured", async () => {
  using project = projectWith({ manual: "/login" });
  expect((await zibby(project)).report.tests[0].failure.hint).toContain("zibby logins capture admin");
  await using browser = await launchBrowser({ env: process.env, headless: true });
  const state = await captureLogin(browser, await loadProject(project.path, {}), `${app.url}login`, async () => true);
  saveLogin(project.path, { name: "admin", site: app.url.origin, savedAt: Date.now(), state });
  expect((await zibby(project)).exit).toBe(0);
});
