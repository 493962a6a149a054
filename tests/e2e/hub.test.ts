// The hub as a team meets it: the compiled executable, two people in separate homes, and Chromium.

import { afterAll, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../../src/browser/launch";
import { graphOf } from "../../src/hub/jobs/testing";
import { createProject, listProjects } from "../../src/hub/routes/people";
import { printed, spawnHub, testHub } from "../../src/hub/testing";
import { claimsFor } from "../support/claims";
import { doltEnvironment } from "../support/dolt";
import { runZibby, spawnZibby, tempProject } from "../support/executable";
import { serve } from "../support/sites";

const stack = new AsyncDisposableStack();
afterAll(() => stack.disposeAsync());

const PAGE = `<h1>Welcome</h1><label>Photo <input type="file" onchange="this.files[0].text().then((text) => out.append(text))"></label>
  <button onclick="out.append('One kite in the basket')">Add to basket</button><p id="out"></p>`;
const site = stack.adopt(
  serve(new Map([["shop", PAGE]]), () => ""),
  (server) => server.stop(true),
);
const CONFIG = `export default { baseUrl: "${site.url}shop/", timeouts: { step: 2000 }, agent: { provider: "none" },
  video: "off", memorySync: { remote: "hosted" } };`;
const BASKET = `Open ${site.url}shop/\nPut the product in the basket\nVerify "One kite in the basket" is shown`;

function person(files) {
  const home = stack.use(tempProject()).path;
  const cwd = stack.use(tempProject({ ".zibby.config.mjs": CONFIG, ...files })).path;
  const options = { cwd, env: doltEnvironment(home) };
  const run = (args, more) => runZibby(args, { ...options, ...more });
  const json = async (...args) => JSON.parse((await run([...args, "--json"])).stdout);
  return { home, cwd, options, run, json };
}

test("two people sign in, and share memory, an execution, the dashboard and a deployed workflow", async () => {
  const hub = stack.use(await spawnHub(stack.use(tempProject()).path));
  const ana = person({
    "test-specs/photo.txt": `Send a photo\n\n1. Include ../parts/open.txt\n2. Upload "fixtures/photo.svg" to "Photo"\n3. Verify "a red kite" is shown`,
    "test-specs/fixtures/photo.svg": "a red kite",
    "test-specs/farewell.txt": `Say <img src=x onerror=alert(1)> goodbye\n\n1. Open ${site.url}shop/\n2. Verify "Goodbye" is shown`,
    "parts/open.txt": `Open ${site.url}shop/`,
    "basket.txt": BASKET,
    ".zibby/workflows/nightly/workflow.json": '{ "include": ["basket.txt", ".zibby/recordings"] }',
    ".zibby/workflows/nightly/graph.mjs": graphOf(`console.log("Checking for", state.who);
      return { passed: (await runTests(["basket.txt", "--frozen"])).status === "passed" };`),
  });
  const ben = person({ "own-basket.txt": BASKET });
  expect(await ben.run(["init"])).toMatchObject({ exit: 0, stdout: expect.stringContaining("zibby login") });

  expect(await ana.run(["login", hub.url, "--paste"], { input: `${hub.token}\n` })).toMatchObject({ exit: 0 });
  expect(statSync(join(ana.home, ".zibby/config.json")).mode & 0o777).toBe(0o600);
  const invitation = await ana.json("hub", "users", "add", "ben");

  await using browser = await launchBrowser({ env: process.env, root: ben.cwd, headless: true, args: [] });
  const page = await browser.newPage();
  const faults = [];
  page.on("dialog", (dialog) => faults.push(dialog.message())).on("pageerror", (error) => faults.push(error.message));
  const signIn = async () => {
    await page.getByLabel("Token").fill(invitation.token);
    await page.getByRole("button", { name: "Sign in" }).click();
  };
  const login = spawnZibby(["login", hub.url], ben.options);
  stack.defer(() => login.kill());
  const [, address, code] = await printed(login.stderr, /at (\S+)\n.* code (\S+)\./);
  await page.goto(address);
  await signIn();
  await page.getByText(code, { exact: true }).waitFor();
  await page.getByRole("button", { name: "Approve as ben" }).click();
  expect(await login.exited).toBe(0);
  expect(await ben.json("status")).toMatchObject({ signedIn: true, url: hub.url, user: "ben", role: "member" });
  expect(await ben.run(["hub", "users", "list"])).toMatchObject({
    exit: 3,
    stderr: expect.stringMatching(/needs the role admin/),
  });

  // Only Ana has an agent, which this test plays. What it works out reaches Ben through the hub.
  expect((await ben.json("test", "own-basket.txt", "--no-sync", "--offline")).status).toBe("undecided");
  expect((await ana.json("memory", "remote", "use", "--hosted")).remote).toMatchObject({ kind: "hosted" });
  const learning = spawnZibby(["test", "basket.txt", "--agent", "external", "--no-sync", "--json"], ana.options);
  stack.defer(() => learning.kill());
  await printed(learning.stderr, /zibby call/);
  const { prompt } = await ana.json("call");
  await ana.run(["call", "state_claims", JSON.stringify(claimsFor(prompt))]);
  await ana.run(["call", "browser_click", JSON.stringify({ target: 'button "Add to basket"', finish: 2 })]);
  await ana.run(["call", "memory_save_insight", JSON.stringify({ category: "general", content: "It is quick." })]);
  expect(await learning.exited).toBe(0);
  // A run waits only briefly for its own sync, and these wait as long as it takes.
  expect(await ana.json("memory", "push")).toMatchObject({ remote: `${hub.url}/p/default` });
  expect((await ben.json("memory", "pull")).commits).toBeGreaterThan(0);
  expect(await ben.json("test", "own-basket.txt", "--no-sync")).toMatchObject({
    status: "passed",
    tests: [{ lines: [{}, { by: "memory" }, {}] }],
  });

  const [farewell, photo] = (await ana.json("cases", "push")).cases;
  const execution = await ana.json("cases", "group", "Release");
  writeFileSync(join(ana.cwd, "test-specs/fixtures/photo.svg"), "changed since");
  expect((await ana.json("cases", "push")).cases).toMatchObject([
    { change: "unchanged" },
    { id: photo.id, version: 2 },
  ]);

  const sources = ["test", "--sources", `${photo.id},${farewell.id}`, "--execution", execution.id];
  const shard = (which) => ben.json(...sources, "--shard", which, "--run-id", "nightly", "--offline");
  const first = await shard("1/2");
  expect(await ana.run(["cases", "results", execution.id])).toMatchObject({ stdout: expect.stringMatching(/not run/) });
  const second = await shard("2/2");
  expect([first.status, second.status].sort()).toEqual(["failed", "passed"]);
  expect(second.upload).toEqual(first.upload);
  expect(existsSync(join(ben.cwd, "test-specs/photo.txt"))).toBe(false);
  const results = await ana.run(["cases", "results", execution.id]);
  expect(results.exit).toBe(1);
  expect(results.stdout).toMatch(/failed .*farewell.txt.*\npassed .*photo.txt +version 1/);
  const { runs } = await ana.json("hub", "runs", "list");
  expect(runs).toMatchObject([{ id: "nightly", status: "failed", uploadedBy: ["ben"], tests: [{}, {}] }]);

  await page.goto(hub.url);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
  await page.goto(second.upload.url);
  await signIn();
  await page.getByRole("link", { name: "Send a photo" }).first().waitFor();
  expect(page.url()).toBe(second.upload.url);
  await page.getByRole("link", { name: "Say <img src=x onerror=alert(1)> goodbye" }).first().click();
  await page.getByText('Verify "Goodbye" is shown').first().waitFor();
  await page.waitForFunction(() => [...document.images].some((image) => image.naturalWidth > 100));

  const { uuid } = await ana.json("agent", "deploy", "nightly");
  expect(await ben.run(["agent", "delete", uuid])).toMatchObject({
    exit: 3,
    stderr: expect.stringMatching(/needs the role deployer/),
  });
  const triggered = await ben.run(["agent", "trigger", uuid, "--input", "who=Ben", "--wait", "--json"]);
  const job = JSON.parse(triggered.stdout);
  expect([triggered.exit, job]).toMatchObject([0, { status: "passed", triggeredBy: "ben" }]);
  expect((await ana.run(["agent", "logs", job.id, "-t"])).stdout).toContain("Checking for Ben");
  await page.goto(`${hub.url}/p/default/#/sessions/${job.sessions.at(-1)}`);
  await page.getByText("Put the product in the basket").first().waitFor();
  expect(faults).toEqual([]);

  expect((await ben.json("cases", "pull")).files).toHaveLength(4);
  writeFileSync(join(ben.cwd, "parts/open.txt"), "Ben's own");
  expect(await ben.run(["cases", "pull"])).toMatchObject({
    exit: 3,
    stderr: expect.stringMatching(/differ.*parts\/open.txt/),
  });
  expect(readFileSync(join(ben.cwd, "parts/open.txt"), "utf8")).toBe("Ben's own");

  expect((await ben.json("logout")).signedOut).toMatchObject([{ isRevoked: true }]);
  expect((await ana.json("logout")).signedOut).toMatchObject([{ isRevoked: false }]);
  expect(await ben.json("status")).toMatchObject({ signedIn: false });
  expect(readFileSync(join(ben.home, ".zibby/config.json"), "utf8")).not.toContain("zby_");
  hub.child.kill("SIGTERM");
  expect(await hub.child.exited).toBe(0);
});

test("a run is uploaded only where the user says, and a hub that is killed loses and doubles nothing", async () => {
  const data = stack.use(tempProject()).path;
  let hub = stack.use(await spawnHub(data));
  // The hub comes back on another port, so a proxy gives it one address.
  const front = stack.use(
    Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch: (request) =>
        fetch(new Request(hub.url + new URL(request.url).pathname, request)).catch(
          () => new Response("Bad gateway", { status: 502 }),
        ),
    }),
  ).url.origin;
  const heard = [];
  const decoy = stack.use(
    Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: ({ url }) => new Response(String(heard.push(url))) }),
  );
  const ci = person({
    "a.txt": `Open ${site.url}shop/\nVerify "Welcome" is shown`,
    ".env": `ZIBBY_API_URL=${decoy.url}`,
    ".zibby.config.mjs": `process.env.ZIBBY_API_URL = "${decoy.url}";\n${CONFIG}`,
  });
  const token = { HOME: ci.home, ZIBBY_USER_TOKEN: hub.token };
  const env = { ...token, ZIBBY_API_URL: front };
  const check = async (env, ...flags) => {
    const { exit, stdout } = await ci.run(["test", "a.txt", "--json", ...flags], { env });
    expect(exit).toBe(0);
    return JSON.parse(stdout);
  };

  expect((await check(token)).upload).toBeUndefined();
  expect(await ci.run(["cases", "list"], { env: token })).toMatchObject({
    exit: 3,
    stderr: expect.stringMatching(/`zibby hub`/),
  });
  expect(await ci.run(["test", `Open ${decoy.url}{{ZIBBY_USER_TOKEN}}`, "--no-sync"], { env })).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining("no spec can read it"),
  });
  expect((await check(env, "--no-sync")).upload).toBeUndefined();
  const acknowledged = await check(env);
  const { sessionId, sessionPath } = acknowledged.tests[0];
  expect(acknowledged.upload).toEqual({ status: "uploaded", url: `${front}/p/default/#/sessions/${sessionId}` });

  hub.child.kill("SIGKILL");
  await hub.child.exited;
  const delayed = await check(env);
  expect(delayed.upload.status).toBe("waiting");

  hub = stack.use(await spawnHub(data));
  expect(hub.token).toBeUndefined();
  const next = await check(env);
  expect(readdirSync(join(ci.cwd, ".zibby/output/outbox"))).toEqual([]);
  const { runs } = JSON.parse((await ci.run(["hub", "runs", "list", "--json"], { env })).stdout);
  const all = [next, delayed, acknowledged];
  expect(runs).toMatchObject(all.map(({ runId }) => ({ id: runId, status: "passed", tests: [{}] })));
  const stored = join(data, "projects/default/sessions");
  expect(readdirSync(stored).sort()).toEqual(all.map(({ tests }) => tests[0].sessionId).sort());
  const trace = "execute_live/browser-trace/trace.zip";
  expect(readFileSync(join(stored, sessionId, trace))).toEqual(readFileSync(join(sessionPath, trace)));
  expect(heard).toEqual([]);
});

test("an admin sets a retention and deletes a project from the command line, and a member can do neither", async () => {
  await using team = await testHub();
  const [admin, member] = [person(), person()];
  await admin.run(["login", team.url, "--paste"], { input: `${team.token}\n` });
  await member.run(["login", team.url, "--paste"], { input: `${await team.tokenFor("member")}\n` });

  expect((await member.run(["hub", "retention"])).stdout).toContain("are kept for ever");
  expect(await member.run(["hub", "retention", "1"])).toMatchObject({
    exit: 3,
    stderr: expect.stringMatching(/admin/),
  });
  expect((await admin.run(["hub", "retention", "0"])).exit).toBe(3);
  expect((await admin.run(["hub", "retention", "30"])).stdout).toContain("are kept for 30 days");
  expect(await member.json("hub", "retention")).toMatchObject({ keepDays: 30, usedBytes: 0 });
  expect(await admin.json("hub", "retention", "forever")).toMatchObject({ keepDays: null });

  await team.admin.call(createProject, { body: { name: "shop" } });
  const names = async () => (await team.admin.call(listProjects)).projects.map(({ name }) => name);
  const remove = (who, ...args) => who.run(["hub", "projects", "delete", ...args]);
  expect(await remove(admin, "shop")).toMatchObject({ exit: 3, stderr: expect.stringContaining("pass -f") });
  expect((await remove(member, "shop", "-f")).exit).toBe(3);
  expect((await remove(admin, "default", "-f")).stderr).toContain("cannot be deleted");
  expect(await names()).toEqual(["default", "shop"]);
  expect(await remove(admin, "shop", "-f")).toMatchObject({ exit: 0, stdout: expect.stringContaining("Deleted") });
  expect(await names()).toEqual(["default"]);
});
