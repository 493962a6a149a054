// A run's verdict in each place that shows it, through the executable.
import { afterAll, expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect as see } from "@playwright/test";
import { spawnHub } from "../../src/hub/testing";
import { sessionRows } from "../../src/memory/learn/session-rows";
import { sharedBrowser } from "../support/browser";
import { runZibby, tempProject } from "../support/executable";

let isStocked = false;
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: () =>
    new Response(`<h1>Welcome</h1><button>Buy</button>${isStocked ? "<p>In stock</p>" : ""}`, {
      headers: { "content-type": "text/html" },
    }),
});
const browser = sharedBrowser();
afterAll(() => app.stop(true));

const shows = (text) => `Go to ${app.url}\nVerify "${text}" is shown`;
const FILES = {
  ".zibby.config.mjs": "export default { headless: true, video: 'off', trace: 'off', timeouts: { step: 1500 } }",
  "shop/a.txt": shows("In stock"),
  "shop/b.txt": shows("Welcome"),
  "blog/c.txt": shows("Welcome"),
  "blog/d.txt": shows("Welcome"),
  "unchecked.txt": `Go to ${app.url}\nClick "Buy"`,
};

function cliIn({ path }, env = {}) {
  return async (line, more = {}) => {
    const { exit, stdout } = await runZibby([...line.split(" "), "--json"], { cwd: path, env: { ...env, ...more } });
    return { exit, ...JSON.parse(stdout) };
  };
}

async function open(url) {
  const page = await (await browser.get()).newPage();
  await page.goto(url);
  return page;
}

test("two suites and a re-run are one run to the hub, its dashboard, merge-reports and the report", async () => {
  using project = tempProject(FILES);
  await using hub = await spawnHub(join(project.path, ".hub"));
  const zibby = cliIn(project, { ZIBBY_API_URL: hub.url, ZIBBY_USER_TOKEN: hub.token, GITHUB_RUN_ID: "7" });
  const shard = (suite, index, attempt = 1) =>
    zibby(`test ${suite} --agent none --shard ${index}/2 --report out/${suite}-${index}-${attempt}.json`, {
      GITHUB_RUN_ATTEMPT: `${attempt}`,
    });
  const onHub = async () => (await zibby("hub runs list")).runs.map(({ status, tests }) => [status, tests.length]);

  const { upload } = await shard("shop", 1);
  await shard("shop", 2);
  await shard("blog", 1);
  expect(await onHub()).toEqual([["failed", 3]]);
  isStocked = true;
  await shard("shop", 1, 2);
  expect(await onHub()).toEqual([["incomplete", 3]]);

  const page = await open(`${hub.url}/sign-in`);
  await page.request.post(`${hub.url}/sign-in`, { form: { token: hub.token }, headers: { origin: hub.url } });
  await page.goto(upload.url);
  await see(page.locator(".callout")).toContainText(["is incomplete"]);
  await shard("blog", 2, 2);
  await see(page.locator(".callout")).toContainText(["passed. 4 of 4 tests passed."]);
  await see(page.locator("tbody tr")).toHaveCount(4);

  expect(await onHub()).toEqual([["passed", 4]]);
  expect(await zibby("merge-reports out .zibby/output")).toMatchObject({
    exit: 0,
    tests: Array(4).fill({ status: "passed" }),
  });
  for (const from of ["out", "--run last"])
    expect(await zibby(`report ${from}`)).toMatchObject({ runs: [{ status: "passed", tests: 4 }], warnings: [] });
});

test("a report does not read an earlier one as sessions", async () => {
  using project = tempProject({ ...FILES, "gone.txt": shows("Gone") });
  const zibby = cliIn(project);
  const { tests } = await zibby("test gone.txt --agent none");
  await zibby("report . --out site");
  // One that was moved, and a folder of pictures that has the session's name.
  for (const name of [".old", "zz-old"])
    cpSync(join(project.path, "site"), join(project.path, name), { recursive: true });
  for (const name of [".pictures", "zz-pictures"])
    await Bun.write(join(project.path, name, tests[0].sessionId, "failure.png"), "");
  for (const line of ["report . --out site", "report .zibby zz-old zz-pictures --out site"]) {
    const page = await open(`file://${(await zibby(line)).path}`);
    await see(page.locator("tbody .verdict")).toHaveText(["Failed"]);
  }
});

test("what fails under --strict stays on this machine", async () => {
  using project = tempProject(FILES);
  const zibby = cliIn(project);
  const sharedBy = ({ tests }) => Object.keys(sessionRows(tests[0].sessionPath).shared);
  expect(sharedBy(await zibby("test unchecked.txt --agent none --strict"))).toEqual(["test_runs", "spend"]);
  expect(sharedBy(await zibby("test unchecked.txt --agent none"))).toContain("selector_history");
});

test("a report of the last run says that it failed under --strict", async () => {
  using project = tempProject(FILES);
  const zibby = cliIn(project);
  expect(await zibby("test unchecked.txt shop/b.txt --agent none --strict")).toMatchObject({ exit: 1 });
  const written = await zibby("report --run last");
  expect(written).toMatchObject({ runs: [{ status: "failed" }], warnings: [expect.stringContaining("--strict")] });
  const page = await open(`file://${written.path}`);
  await see(page.locator(".callout.bad")).toContainText("--strict");
  await see(page.locator("tbody tr", { hasText: "fails --strict" })).toContainText(["unchecked.txt"]);
});
