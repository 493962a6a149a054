// `zibby test` in Firefox, and in several browsers and devices at once.
import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runZibby, spawnZibby, tempProject } from "../support/executable";
import { descendantsOf, survivorsOf } from "../support/processes";

const hanging = Promise.withResolvers();
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  idleTimeout: 0,
  fetch({ url, headers }) {
    if (url.endsWith("/hang")) return new Promise(() => hanging.resolve());
    const browser = /Firefox|Pixel/.exec(headers.get("user-agent"))?.[0] ?? "Chromium";
    const form = `<label>Name <input id="who"></label><button onclick="this.after('Hello ' + who.value)">Greet</button>`;
    return new Response(`<!doctype html>${form}<p>This is ${browser}</p>`, {
      headers: { "content-type": "text/html" },
    });
  },
});
afterAll(() => app.stop(true));

const GREET = 'Title: Greet\nOpen /\nType "Ada" into "Name"\nClick "Greet"\nVerify "Hello Ada" is shown\n';
const QUICK = ["--video", "off", "--trace", "off"];
const config = (more = {}) => ({
  ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: app.url.origin, timeouts: { step: 10_000 }, ...more })}`,
});

async function zibby(project, args, env = {}) {
  const outcome = await runZibby(["test", "--agent", "none", "--json", ...args], { cwd: project.path, env });
  return { ...outcome, ...JSON.parse(outcome.stdout) };
}

test("each of the config's browsers runs each test and names itself, and one recording serves them all", async () => {
  using project = tempProject({
    ...config({ browsers: ["firefox", "chromium", "Pixel 7"] }),
    "test-specs/a.txt": GREET,
    "test-specs/b.txt": 'Title: Which\nOpen /\nVerify "This is Pixel" is not shown\n',
  });
  const { exit, tests, stderr } = await zibby(project, [...QUICK, "--junit", "junit.xml", "--save-durations"]);
  expect(tests.map(({ title, browser, status, lines }) => [title, browser, status, lines[0].by])).toEqual([
    ["Greet", "firefox", "passed", "rules"],
    ["Which", "firefox", "passed", "rules"],
    ["Greet", "chromium", "passed", "recording"],
    ["Which", "chromium", "passed", "recording"],
    ["Greet", "chromium Pixel 7", "passed", "recording"],
    ["Which", "chromium Pixel 7", "failed", "recording"],
  ]);
  expect([exit, tests[2].recording.status]).toEqual([1, "unchanged"]);
  expect(readFileSync(tests[0].files.script, "utf8")).toBe(readFileSync(tests[2].files.script, "utf8"));
  expect(stderr).toMatch(/failed .*Which \[chromium Pixel 7\]/);
  expect(readFileSync(join(project.path, "junit.xml"), "utf8")).toContain('name="Greet [firefox]"');

  const again = await zibby(project, [...QUICK, "--session", "last", "--node", "execute_live", "--copy"]);
  expect(again.tests).toMatchObject([{ browser: "chromium Pixel 7", status: "failed" }]);
  const copied = JSON.parse(readFileSync(join(again.tests[0].sessionPath, "session.json"), "utf8"));
  expect(copied.browser).toBe("chromium Pixel 7");
  const shard = await zibby(project, [...QUICK, "--shard", "3/3"]);
  expect(shard.stderr).toContain("The durations of 2 are known.");
});

test("Firefox replays Chromium's recording, leaves a video and a trace, and asks nothing of any other host", async () => {
  const asked = [];
  // Firefox gives a proxy every request that is not for this machine.
  using proxy = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: { data: (socket, head) => void [asked.push(head.toString().split("\r")[0]), socket.end()] },
  });
  const address = `http://127.0.0.1:${proxy.port}`;
  using project = tempProject({ ...config(), "a.txt": GREET });
  await zibby(project, ["a.txt", ...QUICK, "--browser", "chromium"]);
  const env = { http_proxy: address, https_proxy: address, no_proxy: "127.0.0.1,localhost" };
  const { tests } = await zibby(project, ["a.txt", "--browser", "firefox", "--verify"], env);
  expect(tests).toMatchObject([
    { status: "passed", warnings: [], recording: { status: "unchanged" }, verification: { passed: true } },
  ]);
  for (const name of ["video", "trace"]) expect(Bun.file(tests[0].files[name]).size).toBeGreaterThan(1_000);
  expect(asked).toEqual([]);
});

test("what the config asks and Firefox cannot do is undecided, and Firefox does not outlive a killed zibby", async () => {
  using project = tempProject({
    ...config({ browsers: [{ browser: "firefox", device: "Pixel 7" }, "firefox"] }),
    "a.txt": "Open /hang",
  });
  const child = spawnZibby(["test", "a.txt", "--agent", "none", ...QUICK], { cwd: project.path });
  await hanging.promise;
  const started = descendantsOf(child.pid);
  child.kill("SIGKILL");
  expect(started.length).toBeGreaterThan(1);
  expect(await survivorsOf(started)).toEqual([]);
  expect(await child.stdout.text()).toMatch(/In Firefox, zibby cannot emulate a device.*Undecided/s);
});

test("doctor finds Firefox, and starts it where a run would", async () => {
  using project = tempProject();
  const doctor = (args, env) => runZibby(["doctor", ...args], { cwd: project.path, env });
  expect((await doctor([])).stdout).toMatch(/✓ Firefox +\S*firefox/);
  expect((await doctor(["--browser", "firefox"])).stdout).toMatch(/^✓ Browser +\d+\..*\[firefox\]/);
  const missing = await doctor(["--browser", "firefox"], { ZIBBY_FIREFOX: "/no/firefox" });
  expect([missing.exit, missing.stdout]).toEqual([3, expect.stringContaining('ZIBBY_FIREFOX names "/no/firefox"')]);
});
