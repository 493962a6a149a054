// The compiled Studio in real Chromium, on sessions that the compiled zibby has just made.
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "bun:test";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect as playwrightExpect } from "@playwright/test";
import axe from "axe-core";
import { sharedBrowser } from "../../../tests/support/browser";
import { ROOT, runZibby, tempProject } from "../../../tests/support/executable";
import { isTooWide, launchStudio, PHONE, projectFiles, runOne, Shop } from "./testing";

const PATIENCE_MS = 60_000;
const see = playwrightExpect.configure({ timeout: PATIENCE_MS });

const shop = new Shop();
const project = tempProject(projectFiles(shop));
const inProject = { cwd: project.path, env: { PATH: join(project.path, "bin") } };
const ids = { damaged: "1700000000000_torn" };
const browser = await sharedBrowser().get();
let [studio, page, faults] = [];

beforeAll(async () => {
  symlinkSync(Bun.which("bash"), join(project.path, "bin/bash"));
  const make = async (name, status, ...args) => {
    const report = await runOne(args, inProject);
    expect(report).toMatchObject({ status });
    ids[name] = report.sessionId;
  };
  await make("passed", "passed", "test-specs/order.txt", "--agent=none", "--memory", "--video=off", "--trace=off");
  const shard = (n) => [
    "test-specs/order.txt",
    "test-specs/tasty.txt",
    `--shard=${n}/2`,
    "--run-id=ci",
    `--report=${n}.json`,
  ];
  await make("agent", "passed", ...shard(2), "--agent=claude", "--video=off", "--trace=off");
  shop.state = "renamed";
  await make("healed", "passed", "test-specs/order.txt", "--agent=none", "--frozen", "--trace=off");
  shop.state = "overcharging";
  await make("failed", "failed", ...shard(1), "--agent=none");
  shop.state = "sound";
  await make("file", "failed", "test-specs/stock.test.ts", "--agent=none", "--video=off", "--trace=off");
  ids.workflow = JSON.parse(
    (await runZibby(["agent", "run", "sow", "--agent=claude", "--json"], inProject)).stdout,
  ).sessionId;
  const torn = join(project.path, ".zibby/output/sessions", ids.damaged);
  mkdirSync(torn);
  writeFileSync(join(torn, "session.json"), '{ "formatVersion": 1, "id');
});

afterAll(async () => {
  await shop.server.stop(true);
  project[Symbol.dispose]();
});

beforeEach(async () => {
  studio = await launchStudio(inProject);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  page = await context.newPage();
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (/^http/.test(protocol) && !/^(127\.0\.0\.1|localhost)$/.test(hostname)) faults.push(request.url());
  });
});

afterEach(async () => {
  await page.context().close();
  studio.child.kill();
  await studio.child.exited;
  expect(faults).toEqual([]);
});

const open = (address = "") => page.goto(`${studio.url}#/${address}`);
const link = (name) => page.getByRole("link", { name, exact: true });
const button = (name) => page.getByRole("button", { name });
const rows = () => page.getByRole("table", { name: "Runs" }).locator("tbody tr");
const lines = () => page.getByRole("region", { name: "Lines" });
const chosenLine = () => page.locator("[aria-current=step]");
const verdict = () => page.locator(".session-head").getByRole("status");
const videoTime = () =>
  page.locator("video").evaluate((video) => (video.seeking ? Number.NaN : video.currentTime * 1000));
const stepsOf = (id) =>
  JSON.parse(readFileSync(join(project.path, ".zibby/output/sessions", id, "execute_live/result.json"), "utf8")).steps;

async function expectVideoAt(step) {
  await see
    .poll(async () => Math.abs((await videoTime()) - step.at - step.duration / 2))
    .toBeLessThan(step.duration / 2 + 50);
}

test("a failed run opens on its failing line, with the values, the page's errors and the element", async () => {
  await open(`sessions/${ids.failed}`);
  await see(chosenLine()).toContainText("The total is $7.40");
  await see(page.locator(".problem dd")).toHaveText(['"$7.40"', '"$7.90"']);
  await see(page.locator(".problem")).toBeInViewport({ ratio: 0.99 });
  const errors = page.getByRole("list", { name: "Console and network errors" });
  await see(errors).toContainText("No rate for <b>Express</b>");
  await see(errors).toContainText("503 GET");
  await see(page.getByRole("img", { name: /^The element of: total/ })).toBeVisible();
  await expectVideoAt(stepsOf(ids.failed).at(-1));
});

test("choosing a line seeks the video and outlines its element, and scrubbing or playing marks the line", async () => {
  const app = await page.context().newPage();
  await app.goto(shop.server.url.href);
  const checkout = await app.getByRole("button", { name: "Checkout" }).boundingBox();
  await app.close();
  const stepOfLine = (number) => stepsOf(ids.failed).find(({ index }) => index === number - 1);

  await open(`sessions/${ids.failed}`);
  await button('6 Click "Checkout"').click();
  await expectVideoAt(stepOfLine(6));
  await see(lines()).toContainText("Replayed from the recording");
  const [outline, video] = [await page.locator(".outline").boundingBox(), await page.locator("video").boundingBox()];
  const scale = 1280 / video.width;
  const drawn = { x: outline.x - video.x, y: outline.y - video.y, width: outline.width, height: outline.height };
  for (const side of Object.keys(drawn)) expect(Math.abs(drawn[side] * scale - checkout[side])).toBeLessThan(2);

  await page.keyboard.press("ArrowDown");
  await see(chosenLine()).toContainText("7In the dialog");
  await see(chosenLine()).toBeFocused();
  await page.reload();
  await see(chosenLine()).toContainText("7In the dialog");
  await see(page.locator(".outline")).toBeVisible();

  const stretch = async (number) => {
    const { x, y, width, height } = await page
      .locator(".segments span")
      .nth(number - 1)
      .boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await page.mouse.move(...(await stretch(2)));
  await page.mouse.down();
  await see(chosenLine()).toContainText('2Type "bean"');
  await page.mouse.move(...(await stretch(4)), { steps: 3 });
  await page.mouse.up();
  await see(chosenLine()).toContainText('4Click "Add"');
  const [fourth, fifth] = [stepOfLine(4), stepOfLine(5)];
  await see.poll(() => videoTime().then((time) => fourth.at <= time && time < fifth.at)).toBe(true);
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await see(chosenLine()).toContainText("1Open /");
  await page.keyboard.press("ArrowDown");
  await see(chosenLine()).toContainText('2Type "bean"');

  await page.getByLabel("Speed").selectOption("2");
  await button("Play").click();
  await see(chosenLine()).toContainText("The total is $7.40");

  await button("Full screen").click();
  await see.poll(async () => (await page.locator("video").boundingBox()).width).toBeGreaterThan(video.width * 1.3);
});

test("the list is filtered by verdict, text and test, and a damaged session does not break it", async () => {
  await open();
  await see(rows().last()).toContainText("Damaged");
  await page.getByRole("link", { name: /^Failed/ }).click();
  await see(rows()).toHaveCount(2);
  await page.keyboard.press("/");
  await page.keyboard.type("order total");
  await see(rows()).toHaveText([/Order seeds.*Total should be "\$7.40". Found "\$7.90"./]);
  await page.reload();
  await see(page.getByLabel("Search")).toHaveValue("order total");
  await page.getByLabel("Search").fill("no such words");
  await link("See all runs").click();
  await page.getByLabel("Test", { exact: true }).selectOption({ label: "Order seeds from the demo shop" });
  await see(rows()).toHaveCount(3);
  await see(page.locator(".figures")).toContainText("67% 2 of 3 verdicts");

  await open(`sessions/${ids.damaged}`);
  await see(page.getByRole("main")).toContainText("session.json");
  await open("sessions/gone");
  await see(page.getByRole("heading", { level: 1 })).toHaveText('There is no session "gone".');
});

test("a heal, an agent's reasoning and a command's output are shown, and the script can be copied", async () => {
  await open(`sessions/${ids.healed}`);
  await see(lines()).toContainText('Healed: "Place order" → "Place your order"');
  await open(`sessions/${ids.agent}/lines?line=2`);
  await see(lines()).toContainText("Resolved by the agent");
  await see(lines()).toContainText("Basil looks tasty");
  await see(page.getByRole("list", { name: "Claims" })).toContainText(/something tasty.*Evidence: click/);
  await see(page.getByRole("heading", { name: "There is no video" })).toBeVisible();
  await open(`sessions/${ids.file}`);
  await see(page.getByRole("figure", { name: "Output, exit code 7" })).toContainText("found <4> packets, not 5");

  await open(`sessions/${ids.passed}/script`);
  await button("Copy generated.spec.js").click();
  await see(page.getByText("Copied")).toBeVisible();
  const script = join(project.path, ".zibby/output/sessions", ids.passed, "generate_script/generated.spec.js");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(readFileSync(script, "utf8"));
});

test("memory's figures are drawn", async () => {
  await open("memory");
  const card = page.getByRole("region", { name: "Tokens by spec" });
  const isPainted = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(canvas.width * 0.6, 0, 1, canvas.height)
      .data.includes(0x6a);
  await see.poll(() => card.locator("canvas").evaluate(isPainted)).toBe(true);
  await card.getByText("As a table").click();
  await see(card.getByRole("row", { name: "test-specs/tasty.txt" })).toContainText("100");
  await see(page.getByRole("table", { name: "Selector stability" })).toContainText("Checkout");
  await see(page.getByRole("table", { name: "Insights" })).toContainText("Checkout is enabled by the first Add.");
});

test("the trace opens in Playwright's viewer, at another origin", async () => {
  await open(`sessions/${ids.failed}`);
  const [viewer] = await Promise.all([page.context().waitForEvent("page"), link("Open the trace").click()]);
  await viewer.getByText('Click "Checkout"').first().click();
  expect(new URL(viewer.url()).origin).not.toBe(new URL(studio.url).origin);
  await see(viewer.frameLocator("iframe.snapshot-visible").getByText("Seed shop")).toBeVisible();
});

test("every view fits a small laptop and a phone, and axe-core finds no serious violation in either theme", async () => {
  const laptop = { width: 1024, height: 640 };
  await page.setViewportSize(laptop);
  const views = [
    ["", "table"],
    [`?test=${encodeURIComponent("test-specs/order.txt")}`, "canvas"],
    [`sessions/${ids.failed}`, ".outline"],
    [`sessions/${ids.failed}/compare`, ".pairs"],
    [`sessions/${ids.healed}`, ".outline"],
    [`sessions/${ids.agent}/graph`, "textarea"],
    [`sessions/${ids.agent}/script`, "pre"],
    [`sessions/${ids.file}`, "pre"],
    [`sessions/${ids.workflow}`, "textarea"],
    [`sessions/${ids.damaged}`, ".empty"],
    ["memory", "canvas"],
    ["approvals", ".empty"],
  ];
  await open("nowhere");
  await page.evaluate(axe.source);
  const found = [];
  for (const [address, sign] of views) {
    for (const [hash, selector] of [
      ["nowhere", "text=There is no such page"],
      [address, sign],
    ]) {
      await page.evaluate((hash) => location.assign(`#/${hash}`), hash);
      await page.locator(selector).first().waitFor();
    }
    for (const theme of ["dark", "light"]) {
      await button(`Use the ${theme} theme`).click();
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      for (const { id, impact, nodes } of violations)
        if (/serious|critical/.test(impact)) found.push(`${address} ${theme}: ${id} at ${nodes[0].target}`);
    }
    for (const size of [PHONE, laptop]) {
      await page.setViewportSize(size);
      await see.poll(() => isTooWide(page), { message: `${address} at ${size.width}` }).toBe(false);
    }
  }
  expect(found).toEqual([]);
});

test("zibby's English specs pass on its own Studio", async () => {
  // Studio asks its server again and again, so it is never quiet for long.
  const timeouts = { step: PATIENCE_MS, quiet: 50 };
  using own = tempProject({ ".zibby.config.mjs": `export default ${JSON.stringify({ timeouts })}` });
  cpSync(join(ROOT, "specs/studio"), join(own.path, "specs"), { recursive: true });
  const flags = ["--base-url", new URL(studio.url).origin, "--agent=none", "--video=off", "--trace=off", "--json"];
  const { tests } = JSON.parse((await runZibby(["test", "specs", ...flags], { cwd: own.path })).stdout);
  expect(tests.map(({ status, failure }) => failure ?? status)).toEqual(["passed", "passed", "passed"]);
});

test("a report opens from the file system, read-only", async () => {
  using out = tempProject();
  const folder = join(out.path, "report");
  const sessions = [ids.passed, ids.failed].map((id) => join(".zibby/output/sessions", id));
  expect(await runZibby(["report", ...sessions, "--out", folder], inProject)).toMatchObject({ exit: 0 });
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  await page.getByRole("link", { name: /^Failed/ }).click();
  await see(rows()).toHaveCount(1);
  await link("Order seeds from the demo shop").click();
  await see(page.locator(".problem")).toContainText("$7.90");
  await expectVideoAt(stepsOf(ids.failed).at(-1));
  await see(link("Download the trace")).toBeVisible();
  await link("Graph").click();
  await see(page.getByRole("figure", { name: "Prompt" })).toBeVisible();
  await see(button("Re-execute")).toHaveCount(0);
});

test("a report is merged from shards on another machine, and says when one is missing", async () => {
  using job = tempProject();
  const download = (shard, id) => {
    cpSync(join(project.path, `${shard}.json`), join(job.path, `shards/${shard}/report.json`));
    cpSync(join(project.path, ".zibby/output/sessions", id), join(job.path, `shards/${shard}/sessions`, id), {
      recursive: true,
    });
  };
  const openReport = async () => {
    expect(await runZibby(["report", "shards", "--out=site"], { cwd: job.path })).toMatchObject({ exit: 0 });
    await page.goto(pathToFileURL(join(job.path, "site/index.html")).href);
  };
  download(2, ids.agent);
  await openReport();
  await see(rows()).toHaveText([/^Passed/]);
  await see(page.getByText("is missing")).toContainText("1/2");

  download(1, ids.failed);
  await openReport();
  await see(rows()).toHaveText([/^FailedOrder seeds/, /^PassedBuy something tasty/]);
  await see(page.getByText("is missing")).toHaveCount(0);
  await link("Order seeds from the demo shop").click();
  await expectVideoAt(stepsOf(ids.failed).at(-1));
});

test("the theme follows the system's until one is chosen", async () => {
  await open();
  await see(button("Use the dark theme")).toBeVisible();
  await page.emulateMedia({ colorScheme: "dark" });
  await button("Use the light theme").click();
  await page.reload();
  await see(page.locator("html")).toHaveAttribute("data-theme", "light");
});

// The tests from here on add sessions.

test("a run in progress appears in the list, and its lines follow it to the end", async () => {
  const gate = Promise.withResolvers();
  shop.gate = gate.promise;
  await open();
  await rows().first().waitFor();
  const run = runOne(["test-specs/held.txt", "--agent=none", "--trace=off"], inProject);
  try {
    await see(rows().first()).toContainText("Running");
    await link("Wait for the shop").click();
    await see(chosenLine()).toHaveAccessibleName(/^Running 2 Open \/held/);
    await see(button(/^Passed 1/)).toBeVisible();
    await see(button(/^Pending 3/)).toBeVisible();
  } finally {
    gate.resolve();
    await run;
  }
  await see(verdict()).toHaveText("Passed");
  await see(button(/^Passed 3/)).toBeVisible();
  await see(page.getByRole("slider", { name: "Timeline" })).toBeVisible();
});

test("an edited prompt is re-executed in a new session, which is compared with the old one", async () => {
  await open(`sessions/${ids.agent}/graph`);
  const prompt = page.getByLabel("Prompt", { exact: true });
  await prompt.fill("");
  await button("Re-execute this node").click();
  await see(page.getByRole("alert")).toContainText("must not be empty");
  await button("Undo the edit").click();
  await prompt.fill(`${await prompt.inputValue()}Always buy Radish.`);
  await page.getByRole("link", { name: "generate_script" }).click();
  await see(page.getByText("This node has no prompt")).toBeVisible();
  await page.goBack();
  await see(prompt).toHaveValue(/Always buy Radish\.$/);
  await page.getByRole("combobox", { name: "Agent" }).selectOption("claude");
  await button("Re-execute from here").click();

  await link("Compare the two").click();
  await see(verdict()).toHaveText("Passed");
  await see(page.getByRole("region", { name: "The prompt of execute_live" }).locator("ins")).toHaveText(
    "Always buy Radish.",
  );
  const cellsOf = (name) => page.getByRole("table", { name: "Lines" }).getByRole("row", { name }).getByRole("cell");
  await see(cellsOf("something tasty")).toHaveText([/./, /Basil/, /Radish/]);
  await see(cellsOf("is enabled")).toHaveText([/./, /rules/, /agent/]);
  await see(page.getByRole("region", { name: "The script" }).locator("ins")).toContainText(["Radish"]);
  await link("Graph").click();
  await see(page.getByRole("link", { name: /^Copied preflight/ })).toBeVisible();
  // The box shows the edit, so that is what runs again.
  await see(prompt).toHaveValue(/Always buy Radish\.$/);
  await page.getByRole("combobox", { name: "Agent" }).selectOption("claude");
  const edited = page.url();
  await button("Re-execute this node").click();
  await button(/^Passed 2/).click();
  await see(page.getByRole("list", { name: "Steps" })).toContainText("Radish");
  await see(verdict()).toHaveText("Passed");
  await page.goto(edited);
  await link("an earlier session").click();
  await link("Graph").click();
  await see(page.locator(".children")).toContainText("edited prompt");
});

test("a workflow takes another branch once its node has another prompt", async () => {
  await open(`sessions/${ids.workflow}`);
  await see(page.getByRole("link", { name: /^Skipped sow_outdoors/ })).toBeVisible();
  await see(page.getByRole("figure", { name: "Validated output" })).toContainText('"seed": "Basil"');
  await page.getByLabel("Prompt", { exact: true }).fill("Name a seed. Always buy Radish.");
  await button("Re-execute from here").click();
  await see(page.getByRole("link", { name: /^Done sow_outdoors/ })).toBeVisible();
  await link("Compare the two").click();
  await see(page.getByRole("region", { name: "The output of choose" }).locator("ins")).toContainText("Radish");
});

test("a project without runs says what to do, and a view says so when Studio has gone", async () => {
  using empty = tempProject();
  const { url, child } = await launchStudio({ cwd: empty.path });
  try {
    await page.goto(`${url}#/memory`);
    await see(page.getByRole("main")).toContainText("no test memory yet");
    await link("Runs").click();
    await see(page.getByRole("heading", { name: "No runs yet" })).toBeVisible();
  } finally {
    child.kill();
    await child.exited;
  }
  await see(page.getByRole("alert")).toContainText("Studio does not answer.");
});
