// `zibby test --connect` with several real Playwright servers.
import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findBrowser } from "../../src/browser/locate";
import { outcomeOf, ROOT, runZibby, spawnZibby, tempProject } from "../support/executable";
import { freePorts } from "../support/programs";

const TOKEN = "s3cr3t-t0ken";
const scratch = tempProject();
const children = [];
afterAll(async () => {
  for (const child of children) child.kill("SIGKILL");
  await Promise.all(children.map(({ exited }) => exited));
  scratch[Symbol.dispose]();
});

/** Its browser says which server it is in its user agent. */
async function runServer(name) {
  const cli = join(ROOT, "node_modules/playwright/cli.js");
  const flags = ["--host", "127.0.0.1", "--port", "0", "--path", `/${TOKEN}`, "--unsafe"];
  const env = { PATH: process.env.PATH, HOME: scratch.path, TMPDIR: scratch.path };
  const child = Bun.spawn(["node", cli, "run-server", ...flags], { env });
  children.push(child);
  const { value } = await child.stdout.getReader().read();
  const url = new URL(/ws:\S+/.exec(new TextDecoder().decode(value))[0]);
  const executablePath = findBrowser({ env: process.env, headless: true });
  const args = [`--user-agent=${name}`, "--disable-background-networking"];
  url.searchParams.set("launch-options", JSON.stringify({ executablePath, args }));
  return { name, child, url };
}

const servers = await Promise.all(["one", "two", "three"].map(runServer));
const connect = (urls) => urls.flatMap((url) => ["--connect", String(url)]);
const QUICK = ["--agent", "none", "--video", "off", "--trace", "off", "--json"];
const page = (text) => new Response(text, { headers: { "content-type": "text/html" } });

test("a server that is down from the start is left out, and only all of them are an error", async () => {
  using app = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => page("Ready") });
  using project = tempProject({ "a.txt": `Open ${app.url}\nVerify "Ready" is shown` });
  const down = freePorts(2).map((port) => `ws://127.0.0.1:${port}`);
  const run = (urls) => runZibby(["test", "a.txt", ...QUICK, ...connect(urls)], { cwd: project.path });

  const some = await run([down[0], servers[0].url]);
  expect([some.exit, JSON.parse(some.stdout).tests[0].attempt]).toEqual([0, 1]);
  expect(some.stderr).toContain(`${down[0]}: it cannot be reached (ECONNREFUSED). The other servers take its tests.`);
  const none = await run(down);
  expect([none.exit, JSON.parse(none.stdout).error.message]).toEqual([3, expect.stringContaining("ECONNREFUSED")]);
  const mistyped = await run([servers[0].url, "localhost:3000"]);
  expect([mistyped.exit, JSON.parse(mistyped.stdout).error.message]).toEqual([
    3,
    expect.stringContaining("is not a ws://"),
  ]);
});

test("over three servers, of which one is killed midway, every test is reported exactly once", async () => {
  const victim = servers[1];
  const titles = Array.from({ length: 9 }, (_, index) => `T${index}`);
  const visits = [];
  const killed = Promise.withResolvers();
  using app = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch({ url, headers }) {
      const title = new URL(url).pathname.slice(1);
      if (!titles.includes(title)) return new Response(null, { status: 204 });
      const server = headers.get("user-agent");
      visits.push({ title, server });
      const isSecond = visits.filter((visit) => visit.server === server).length === 2;
      if (isSecond && server === victim.name) {
        victim.child.kill("SIGKILL");
        await victim.child.exited;
        killed.resolve(title);
      }
      // The others must not finish the suite before the victim has its second test.
      if (isSecond) await killed.promise;
      return page("Ready");
    },
  });
  using project = tempProject({
    ".zibby.config.mjs": "export default { timeouts: { navigation: 90_000 } }",
    ...Object.fromEntries(
      titles.map((title) => [
        `test-specs/${title}.txt`,
        `Title: ${title}\nOpen ${app.url}${title}\nVerify "Ready" is shown`,
      ]),
    ),
  });
  const flags = [...QUICK, "--strict", "--junit", "junit.xml", ...connect(servers.map(({ url }) => url))];
  const { exit, stdout, stderr } = await outcomeOf(spawnZibby(["test", ...flags], { cwd: project.path }));

  const { tests } = JSON.parse(stdout);
  expect(tests.map(({ title, status, flaky, failure }) => [title, status, flaky, failure])).toEqual(
    titles.map((title) => [title, "passed", false, undefined]),
  );
  expect(exit).toBe(0);
  const [moved, lostServer] = [await killed.promise, `ws://${victim.url.host}`];
  expect(tests.filter(({ attempts }) => attempts)).toMatchObject([
    { title: moved, attempts: [{ status: "error", lostServer }, { status: "passed" }] },
  ]);
  expect(visits.map(({ title }) => title).sort()).toEqual([...titles, moved].sort());
  expect(new Set(visits.map(({ server }) => server))).toEqual(new Set(["one", "two", "three"]));

  const junit = readFileSync(join(project.path, "junit.xml"), "utf8");
  expect(junit.match(/<testcase /g)).toHaveLength(titles.length);
  for (const text of [stderr, junit]) expect(text).toContain(`Ran again on another server, as ${lostServer} was lost.`);
  expect(stdout + stderr + junit).not.toContain(TOKEN);
});
