// What Studio shows is what happened. The compiled zibby makes each test's sessions, and real Chromium looks at them.
import { afterAll, afterEach, beforeEach, expect, test } from "bun:test";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect as playwrightExpect } from "@playwright/test";
import { sharedBrowser } from "../../../tests/support/browser";
import { runZibby, tempProject } from "../../../tests/support/executable";
import { sendMail } from "../../../tests/support/mail";
import { freePorts } from "../../../tests/support/programs";
import { testHub } from "../../hub/testing";
import { NO_TOKENS, UNREPORTED } from "../../model/usage";
import { isTooWide, launchStudio, PHONE, runOne } from "./testing";

const PATIENCE_MS = 60_000;
const see = playwrightExpect.configure({ timeout: PATIENCE_MS });
const GREEN = [0, 200, 0];
const MASK = [255, 0, 255];
const BARE = ["--agent=none", "--video=off", "--trace=off"];

let label = "Buy";
let visits = 0;
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch({ url }) {
    const inbox = new URL(url).searchParams.get("inbox");
    if (inbox) {
      await sendMail(Number(inbox), { to: "ann@example.com", subject: "Join us", text: "Kites are <b>in</b>." });
      return Response.json({ invited: 1 });
    }
    if (url.endsWith("/api/stock")) return Response.json({ kites: 3, password: "hunter" });
    const mood = url.endsWith("/moody") && visits++ % 2 === 0 ? "Closed" : "Welcome";
    const green = `style="background: rgb(${GREEN}); border: 0; padding: 30px; width: 300px"`;
    const body = `<h1>${mood}</h1><p style="height: 3000px"></p><label>Total <input value="8" ${green}></label>
      <button ${green} onclick="document.body.innerText = 'Thanks'">${label}</button><p style="height: 3000px"></p>`;
    return new Response(`<!doctype html><title>Shop</title>${body}`, { headers: { "content-type": "text/html" } });
  },
});
afterAll(() => app.stop(true));

const browser = await sharedBrowser().get();
let [page, stack] = [];
beforeEach(async () => {
  stack = new AsyncDisposableStack();
  page = await stack.use(await browser.newContext({ viewport: { width: 1280, height: 720 } })).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  label = "Buy";
});
afterEach(() => stack.disposeAsync());

const link = (name) => page.getByRole("link", { name });
const button = (name) => page.getByRole("button", { name });
const rows = () => page.getByRole("table", { name: "Runs" }).locator("tbody tr");

async function projectWith(files, settings = {}) {
  const config = { baseUrl: app.url, headless: true, timeouts: { step: 2_500, quiet: 50 }, ...settings };
  const { path } = stack.use(
    tempProject({ ".zibby.config.mjs": `export default ${JSON.stringify(config)}`, "bin/.keep": "", ...files }),
  );
  symlinkSync(Bun.which("bash"), join(path, "bin/bash"));
  const options = { cwd: path, env: { PATH: join(path, "bin") } };
  const { url, child } = await launchStudio(options);
  stack.defer(async () => {
    child.kill();
    await child.exited;
  });
  const json = async (...args) => JSON.parse((await runZibby([...args, "--json"], options)).stdout);
  return { path, options, json, open: (address = "") => page.goto(`${url}#/${address}`) };
}

/** Looks at the screen itself, in the middle of the outline. The outline tints what is below it a little. */
async function expectInOutline(colour) {
  await page.locator(".screen img").evaluate((picture) => picture.decode());
  const { x, y, width, height } = await page.locator(".outline").boundingBox();
  const png = await page.screenshot({ clip: { x: x + width * 0.8, y: y + height / 2, width: 2, height: 2 } });
  const pixel = await page.evaluate(
    async (bytes) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...canvas.getImageData(0, 0, 1, 1).data];
    },
    [...png],
  );
  expect(Math.max(...colour.map((part, at) => Math.abs(part - pixel[at])))).toBeLessThan(40);
}

test("a failure below the fold is pictured with its element, on its own line, in Studio and in a report", async () => {
  const { path, options, json, open } = await projectWith({
    "a.txt": '1. Open /\n2. Verify the mood is uncanny somehow\n3. Verify the "Total" field has the value "7"',
  });
  const { sessionId, status } = await runOne(["a.txt", "--agent=none", "--trace=off"], options);
  expect(status).toBe("failed");
  for (let opening = 0; opening < Number(process.env.OPENINGS ?? 2); opening++) {
    await page.goto("about:blank");
    await open(`sessions/${sessionId}`);
    await expectInOutline(GREEN);
  }
  await see(page.locator("[aria-current=step]")).toContainText("Total");
  await button("1 Open").click();
  await see(page.locator("video")).toBeVisible();

  await json("report", "--out=site");
  await page.goto(`${pathToFileURL(join(path, "site/index.html"))}#/sessions/${sessionId}`);
  await expectInOutline(GREEN);
});

test("a failure's picture covers a field that shows a secret", async () => {
  const { options, open } = await projectWith({
    "a.txt": 'Open /\nType {{API_TOKEN}} into "Total"\nVerify the "Total" field is empty',
  });
  const { sessionId } = await runOne(["a.txt", "--var=API_TOKEN=k7Qz9XbT41", ...BARE], options);
  await open(`sessions/${sessionId}`);
  await expectInOutline(MASK);
});

test("a rename that stops two tests is one problem, is pictured with no video, and is approved in Studio", async () => {
  const spec = (title) => `Title: ${title}\nOpen /\nClick "Buy"\nVerify "Thanks" is shown`;
  const { path, json, open } = await projectWith({ "a.txt": spec("Buy once"), "b.txt": spec("Buy again") });
  expect((await json("test", "a.txt", "b.txt", ...BARE)).status).toBe("passed");
  label = "Buy seeds";
  expect((await json("test", "a.txt", "b.txt", ...BARE)).causes).toMatchObject([
    { tests: ["a.txt#buy-once", "b.txt#buy-again"] },
  ]);

  await open();
  const causes = page.getByRole("region", { name: "Shared causes" });
  await see(causes).toContainText(/One problem stopped 2 tests: .*"Buy" → "Buy seeds".*zibby approve/);
  await causes.getByText("The tests").click();
  await causes.getByRole("link", { name: "Buy once" }).click();
  await expectInOutline(GREEN);
  await link("See what still waits").click();
  await button("Approve").click();
  await see(page.getByText("Nothing awaits approval")).toBeVisible();
  for (const name of ["a.txt", "b.txt"]) expect(readFileSync(join(path, name), "utf8")).toContain('"Buy seeds"');
});

test("flaky means the same in the list and the terminal, and Back and the search keep up with a person", async () => {
  const { path, json, open } = await projectWith({
    "a.txt": 'Title: Moody\nTags: @quarantine\nOpen /moody\nVerify "Welcome" is shown',
  });
  const { tests } = await json("test", "a.txt", "--repeat=2", "--workers=1", ...BARE);
  expect(tests).toMatchObject([
    { status: "failed", flaky: false },
    { status: "passed", flaky: true },
  ]);
  expect((await json("runs", "--status=flaky")).runs.map(({ id }) => id)).toEqual([tests[1].sessionId]);
  await open();
  await link(/^Flaky/).click();
  await see(rows()).toHaveText([/^PassedMoodyflaky.*100% flaky/]);

  await link(/^All/).click();
  await see(rows()).toHaveCount(2);
  await page.getByLabel("Search").fill("failed quarantined");
  await see(rows()).toHaveText([/^FailedMoodyquarantined/]);
  await page.goBack();
  await see(page.getByLabel("Search")).toHaveValue("");

  for (let copy = 10; copy < 40; copy++)
    cpSync(tests[0].sessionPath, join(path, `.zibby/output/sessions/17000000000${copy}_copy`), { recursive: true });
  await link(/^All/).click();
  await rows().nth(31).getByRole("link", { name: "Moody", exact: true }).click();
  await page.locator(".session").waitFor();
  await page.goBack();
  await see(rows().nth(31)).toBeInViewport();
});

test("a workflow's graph shows what was found and what did not run, and a secret input is given again", async () => {
  const { json, open } = await projectWith({
    ".zibby/workflows/audit/graph.mjs": `import { WorkflowGraph, z } from "@zibby/agent-workflow";
      const node = (execute) => ({ outputSchema: z.any(), execute });
      export default new WorkflowGraph()
        .addNode("start", node(() => 1))
        .addNode("measure", node(({ password }) => ({ letters: password.length })))
        .addNode("judge", node(() => ({ passed: false })))
        .addEdge("start", "measure").addConditionalEdges("measure", () => "judge").setEntryPoint("start");`,
  });
  const { sessionId } = await json("agent", "run", "audit", "--agent=none", "--input=password=hunter2");
  await open(`sessions/${sessionId}`);
  await see(link(/^Failed judge/)).toHaveAttribute("aria-current", "true");
  await see(page.getByRole("img", { name: /measure perhaps to judge/ })).toBeVisible();
  await link("measure").click();
  await see(button("Re-execute from here")).toBeVisible();
  await button("Re-execute this node").click();
  await see(page.getByRole("alert")).toContainText('The input "password" holds a secret');
  await page.getByLabel("Secret input password").fill("hunter222");
  await button("Re-execute this node").click();
  await see(page.getByRole("figure", { name: "Validated output" })).toContainText('"letters": 9');
  await see(page.locator(".node")).toHaveText([/copied$/, /ms$/, /outdated$/]);
  await link(/^Outdated judge/).click();
  await see(page.getByRole("region", { name: "Node judge" })).not.toContainText("passed");
});

test("a test file's question and later failures are on their lines, and an old script says that it is", async () => {
  const { json, options, open } = await projectWith({
    "a.test.ts": `import { agentStep, step, test } from "@zibby/testing";
      export default test("a", {
        name: "Look",
        steps: [agentStep({ name: "The chart", prompt: "Are there three bars?" }), step({ name: "Count", run: "exit 7" })],
        teardown: [step({ name: "Tidy", run: "exit 9" })],
      });`,
    "a.txt": "Open /",
  });
  await open(`sessions/${(await runOne(["a.test.ts", ...BARE], options)).sessionId}/lines?line=1`);
  await see(page.locator(".lines > li")).toHaveText([/Are there three bars\?.*needs an agent/, /Count.*7/, /Tidy.*9/]);

  const { sessionId } = await runOne(["a.txt", ...BARE], options);
  await runOne(["--session=last", "--node=execute_live", ...BARE], options);
  await open(`sessions/${sessionId}/script`);
  await see(page.getByText("This script is outdated.")).toBeVisible();
  await json("test", "--session=last", "--node=generate_script", "--agent=none");
  await see(page.getByText("This script is outdated.")).toHaveCount(0);
});

test("a phrase's lines, people, calls, mocks and a waiting screenshot are shown, also on a phone", async () => {
  const { options, open } = await projectWith({
    "test-specs/phrases.txt": 'Phrase: visit the shop\nOpen /\nVerify "Welcome" is shown',
    "test-specs/a.txt": `Title: Everything\nAs Ann, visit the shop\nGET /api/stock\nMake GET /api/rates fail with 500
As Bob, open /\nThe page looks like the approved screenshot`,
  });
  const report = await runOne(["test-specs/a.txt", "--agent=none"], options);
  await open(`sessions/${report.sessionId}`);
  await see(page.locator(".call")).toContainText("visit the shop");
  await see(page.locator(".facts").first()).toContainText("chromium");
  await see(page.getByText(/^The whole video of/)).toHaveText([/Ann/, /Bob/]);
  const bobsTrace = await page.locator(".facts li", { hasText: "Bob" }).getByText("trace").getAttribute("href");
  expect((await fetch(new URL(bobsTrace, page.url()))).status).toBe(200);
  const widthOf = (picture) => picture.decode().then(() => picture.naturalWidth);
  expect(await page.getByAltText("Screenshot: Now").evaluate(widthOf)).toBeGreaterThan(100);
  await page.setViewportSize(PHONE);
  expect(await isTooWide(page)).toBe(false);
  for (const [line, reach] of [
    ["/api/stock", "API"],
    ["/api/rates", "mock"],
  ]) {
    await page.locator(".line", { hasText: line }).click();
    await see(page.locator(".steps .tag")).toHaveText(reach);
  }
  await page.locator(".line", { hasText: "/api/stock" }).click();
  await see(page.getByRole("figure", { name: "Response, HTTP 200" })).toContainText('{ "kites": 3, "password": "…" }');
  await link("Approvals").click();
  await button("it should look like this").waitFor();
  expect(await page.getByAltText("Screenshot: Now").evaluate(widthOf)).toBeGreaterThan(100);
  expect(await isTooWide(page)).toBe(false);
});

test("a changed screenshot is shown whole beside the approved one, and is approved in Studio", async () => {
  const { options, open } = await projectWith({
    "a.txt": 'Open /\nThe page looks like the approved screenshot\nClick "Total"',
  });
  const run = () => runOne(["a.txt", ...BARE], options);
  const approve = async () => {
    await button("it should look like this").click();
    await see(page.getByText("Nothing awaits approval")).toBeVisible();
  };
  await open(`sessions/${(await run()).sessionId}`);
  // The test went on, so its last picture is not of the line that waits.
  await see(page.getByRole("region", { name: "The page" })).toContainText("The page when the test stopped.");
  await link("See what still waits").click();
  await approve();

  label = "Buy seeds";
  await open(`sessions/${(await run()).sessionId}`);
  await see(page.locator(".problem")).toHaveText(/pixels have changed\.If the change is intended/);
  await see(page.getByRole("region", { name: "The page" })).toContainText("The page at line 2.");
  await link("See what still waits").click();
  await see(page.getByRole("heading", { level: 2 })).toHaveText("A changed screenshot of the page");
  // The change is 3,000 pixels down.
  for (const name of ["Approved", "Now", "Difference"]) {
    const picture = page.getByAltText(`Screenshot: ${name}`);
    await picture.evaluate((image) => image.decode());
    const figure = await page.getByRole("figure", { name }).boundingBox();
    expect((await picture.boundingBox()).height).toBeLessThanOrEqual(figure.height);
  }
  await approve();
  expect((await run()).status).toBe("passed");
});

test("a proof is shown while its lines stand, and a hub shows it with an API's bodies and mail", async () => {
  await using team = await testHub();
  const [smtp] = freePorts(1);
  const spec = `POST /api/invite?inbox=${smtp} with {"to":"ann"}\nWait for an e-mail to ann@example.com\nOpen /\nClick "Buy"`;
  const { path, json, options, open } = await projectWith(
    { "a.txt": `${spec}\nVerify "Thanks" is shown` },
    { mail: { smtp } },
  );
  const sabotages = page.getByRole("list", { name: "Sabotages" });
  const { sessionId } = await runOne(["a.txt", ...BARE], options);
  await json("prove", "a.txt");
  await open(`sessions/${sessionId}`);
  await see(sabotages).toContainText(/noticed.*Buy/);

  const env = { ...options.env, ZIBBY_API_URL: team.url, ZIBBY_USER_TOKEN: team.token };
  const uploaded = await runOne(["a.txt", ...BARE], { ...options, env });
  writeFileSync(join(path, "a.txt"), spec);
  await open(`sessions/${(await runOne(["a.txt", ...BARE], options)).sessionId}`);
  await see(page.locator(".lines > li")).toHaveCount(4);
  await see(sabotages).toHaveCount(0);

  await page.setViewportSize(PHONE);
  await page.goto(team.url);
  await page.getByLabel("Token").fill(team.token);
  await button("Sign in").click();
  await page.getByText("Your projects").waitFor();
  await page.goto(`${team.url}/p/default/#/sessions/${uploaded.sessionId}`);
  await see(sabotages).toContainText(/noticed.*Buy/);
  await see(page.getByRole("figure", { name: "Request" })).toContainText('{ "to": "ann" }');
  await see(page.getByRole("figure", { name: "Response, HTTP 200" })).toContainText('{ "invited": 1 }');
  await page.locator(".line", { hasText: "e-mail" }).click();
  await see(page.getByRole("figure", { name: "E-mail" })).toContainText(
    "To: ann@example.com Subject: Join us Kites are <b>in</b>.",
  );
  expect(await isTooWide(page)).toBe(false);
});

test("a fork's session says that it is one, and offers no button that would be refused", async () => {
  const { json, options, open } = await projectWith({ "a.txt": "Open /" });
  await json("agent", "new", "mine", "--template=test");
  const { sessionId } = await runOne(["a.txt", "--workflow=mine", ...BARE], options);
  for (const node of ["execute_live", "summarise"]) {
    await open(`sessions/${sessionId}/graph?node=${node}`);
    await see(page.getByRole("region", { name: `Node ${node}` })).toContainText("zibby test --workflow mine");
    await see(button("Re-execute")).toHaveCount(0);
  }
  await see(page.locator(".session-head .tag")).toHaveText("fork mine");
});

test("a verdict that alternates on one commit is flaky, and memory owns up to tokens that were not reported", async () => {
  const { json, options, open } = await projectWith({ "a.txt": "Open /" });
  const { sessionPath } = await runOne(["a.txt", ...BARE], options);
  const later = [
    { status: "passed", agent: "claude", tokens: { ...NO_TOKENS, input: 700 } },
    { status: "failed", agent: "cursor", tokens: UNREPORTED },
    { status: "passed" },
  ];
  for (const [at, outcome] of later.entries()) {
    const id = `${Date.now() + at}_run${at}`;
    const copy = join(sessionPath, "..", id);
    cpSync(sessionPath, copy, { recursive: true, filter: (name) => !name.endsWith("run.json") });
    const amend = (name, more) =>
      writeFileSync(join(copy, name), JSON.stringify({ ...JSON.parse(readFileSync(join(copy, name))), ...more }));
    amend("session.json", { id, runId: id, git: { commit: "abc1234" } });
    amend("outcome.json", outcome);
  }
  await open("?test=a.txt");
  await see(page.locator(".figures")).toContainText(/Flaky\s*50%/);
  await link(/^Flaky/).click();
  await see(rows()).toHaveText([/^Passed.*flaky/, /^Passed.*flaky/]);

  await json("memory", "init");
  await link("Memory").click();
  await see(page.locator(".figures")).toContainText(/at least 700.*1 of them unreported/);
  await see(page.locator(".figures")).not.toContainText("no price is set");
});
