import { describe, expect, test } from "bun:test";
import { runZibby, tempProject } from "../../../../tests/support/executable";
import { callTool, findHandoff } from "../../../agents/call";
import { LONGEST_REPLY } from "../../../base/mcp/tool";
import { testBrowsers } from "./testing";

const open = testBrowsers();
const shop = `<title>Shop</title><label>Name <input id="who"></label><p id="cart">Nothing yet</p>
  <label>Total <input value="40" readonly></label>
  <button onclick="cart.textContent = 'Lamp added for ' + who.value">Add lamp</button>`;

/** An external agent that makes these calls each time that one is asked for, and keeps what it hears. */
function scripted(...turns) {
  const heard = [];
  const acts = [];
  const act = async ({ project, session }, calls) => {
    const waiting = await findHandoff(project, session.id);
    heard.push(waiting.prompt);
    for (const [tool, args = {}] of calls) heard.push((await callTool(waiting, tool, args)).text);
  };
  return { heard, done: () => Promise.all(acts), onAgent: (opened) => acts.push(act(opened, turns[acts.length])) };
}

describe("zibby step", () => {
  test("exits by the verdict, and a script cannot hide one", async () => {
    await using opened = await open(shop);
    const [wrong, vague] = [`zibby step 'Verify "Sold out" is shown'`, "zibby step 'Make it all nice'"];
    expect(await opened.sh(`zibby step 'Verify "Nothing yet" is shown'`)).toMatchObject({
      exit: 0,
      status: "passed",
      stdout: "",
      findings: { by: "rules", checks: [{ passed: true }] },
    });
    const failed = await opened.sh(wrong);
    expect(failed).toMatchObject({ exit: 1, status: "failed" });
    expect(failed.stderr).toMatch(/^failed: Verify "Sold out" is shown\n.*Actual: .*Nothing yet/s);
    expect(await opened.sh(vague)).toMatchObject({ exit: 2, status: "undecided" });
    expect(await opened.sh(`zibby step 'Fill "Name" with "{{NOBODY}}"'`)).toMatchObject({ exit: 3, status: "error" });

    const hidden = await opened.sh(`${wrong} || true`);
    expect(hidden).toMatchObject({ exit: 0, status: "warning" });
    expect(hidden.findings.warnings[0]).toContain("Sold out");
    expect(await opened.sh(`${vague} || true`)).toMatchObject({ exit: 0, status: "undecided" });
    expect(await opened.sh(`${vague} || exit 1`)).toMatchObject({ exit: 1, status: "failed" });
    expect(await opened.sh("exit 2")).toEqual({
      exit: 2,
      status: "failed",
      findings: { healed: false },
      stdout: "",
      stderr: "",
    });
  });

  test("takes a script's variables as data for one line, and prints what it remembers", async () => {
    const opened = await open(shop);
    const { status, stdout, stderr } = await opened.sh(`
      WHO='A "n" {{n}}. Click $x' zibby step 'Fill "Name" with "{{WHO}}"'
      zibby step 'Remember the value of the "Name" field as "name"'
      API_TOKEN=hunter2-hunter2 zibby step 'Fill "Name" with "{{API_TOKEN}}"'
      zibby step --json 'Verify the "Name" field is not empty' | grep '"status"'`);
    expect({ status, stdout }, stderr).toEqual({
      status: "passed",
      stdout: 'A "n" {{n}}. Click $x\n  "status": "passed",\n',
    });
    expect(opened.browser.remembered).toEqual({ name: 'A "n" {{n}}. Click $x' });
    expect(opened.session.secrets.redact("hunter2-hunter2")).toBe("{{API_TOKEN}}");
    expect((await opened.browser.perform(opened.nextStep(), 'Fill "Name" with "{{WHO}}"')).status).toBe("error");

    const { steps } = await opened.browser.close("failed");
    expect(steps.map(({ index, step }) => `${index} ${step.kind}`).slice(0, 3)).toEqual([
      "0 open",
      "0 fill",
      "0 remember",
    ]);
    expect(steps.at(-1)).toMatchObject({ index: 1, line: 2, status: "error" });
  });

  test("says what to do outside a test, after its step, and with several arguments", async () => {
    using folder = tempProject();
    await using opened = await open(shop);
    const run = (args, env) => runZibby(["step", ...args], { cwd: folder.path, env });
    expect(await run(["Reload"])).toMatchObject({ exit: 3, stderr: expect.stringContaining("only inside a step") });
    expect(await run(["Reload"], opened.browser.env)).toMatchObject({
      exit: 3,
      stderr: expect.stringContaining("is over"),
    });
    expect(await run(["Click", "Save"])).toMatchObject({ exit: 3, stderr: expect.stringContaining("Quote it") });
  });
});

test("a line ends with its step's signal, and the browser serves the teardown", async () => {
  await using opened = await open(shop);
  const stop = new AbortController();
  const waiting = opened.browser.perform(opened.nextStep(stop.signal), "Wait 30 seconds");
  stop.abort(new Error("Stopped"));
  expect(await waiting).toMatchObject({ status: "error", problem: { reason: "Stopped" } });
  expect((await opened.browser.perform(opened.nextStep(), 'Verify the title is "Shop"')).status).toBe("passed");
});

test("an agent works a vague line out once, and the recording replays it", async () => {
  const agent = scripted([
    ["state_claims", { claims: [{ line: 2, words: "Get hold of a lamp", is: "deed" }] }],
    ["browser_click", { target: 'button "Add lamp"' }],
    ["finish_line", { line: 2 }],
  ]);
  const run = async (onAgent) => {
    const opened = await open(shop, { name: "vague", settings: { recordings: "use" }, onAgent });
    const lines = [];
    for (const text of ['Fill "Name" with "Ann"', "Get hold of a lamp", 'Verify "Lamp added for Ann" is shown'])
      lines.push(await opened.browser.perform(opened.nextStep(), text));
    await agent.done();
    return {
      lines: lines.map(({ status, findings }) => `${status} ${findings.by}`),
      ...(await opened.close("passed")),
    };
  };
  expect(await run(agent.onAgent)).toMatchObject({
    lines: ["passed rules", "passed agent", "passed rules"],
    recording: { status: "written" },
    agent: { name: "external", calls: 3 },
  });
  expect(await run()).toMatchObject({ lines: Array(3).fill("passed recording"), recording: { status: "unchanged" } });
});

describe("an agent step", () => {
  test("records each verdict with its reason, once the agent has looked", async () => {
    const look = ["browser_take_screenshot"];
    const say = (verdict, reason = `It is ${verdict}`) => ["record_verdict", { verdict, reason }];
    const agent = scripted(
      [say("fail"), ["browser_click"], ["browser_snapshot"], look, say("fail", " "), say("pass")],
      ...["fail", "warning", "undecided"].map((verdict) => [look, say(verdict)]),
    );
    await using opened = await open(shop, agent);
    expect((await opened.browser.ask(opened.nextStep(), "Is it tidy?")).problem.reason).toContain("No page is open");
    await opened.browser.perform(opened.nextStep(), "Open /");
    const outcomes = [];
    while (outcomes.length < 4) outcomes.push(await opened.browser.ask(opened.nextStep(), "Is it tidy?"));
    await agent.done();

    expect(outcomes.map(({ status }) => status)).toEqual(["passed", "failed", "warning", "undecided"]);
    expect(outcomes[1].problem.reason).toContain("It is fail");
    const { reason, screenshotPath } = outcomes[0].findings.judgement;
    expect(reason).toBe("It is pass");
    expect((await Bun.file(opened.session.file(screenshotPath)).text()).slice(1, 4)).toBe("PNG");
    const [prompt, unlooked, click, outline] = agent.heard;
    expect(prompt).toContain("Is it tidy?");
    expect(unlooked).toContain("Look at the page first");
    expect(click).toMatch(/no tool|unknown/i);
    expect(outline).toContain("Add lamp");
  });

  test("gets a picture of a page too rich for a PNG to fit in a reply", async () => {
    const agent = scripted([["browser_take_screenshot"], ["record_verdict", { verdict: "pass", reason: "Tidy" }]]);
    const rich = `<body style="background: conic-gradient(red, yellow, blue)">${"<p>Some words about lamps".repeat(50)}`;
    await using opened = await open(rich, agent);
    await opened.browser.perform(opened.nextStep(), "Open /");
    const { screenshotPath } = (await opened.browser.ask(opened.nextStep(), "Is it tidy?")).findings.judgement;
    await agent.done();
    expect(Bun.file(opened.session.file(screenshotPath)).size).toBeGreaterThan(LONGEST_REPLY);
    expect(agent.heard[1]).toBe(`Saved as ${opened.session.file(screenshotPath)}`);
  });

  test("is undecided with no agent", async () => {
    await using opened = await open(shop);
    await opened.browser.perform(opened.nextStep(), "Open /");
    expect(await opened.browser.ask(opened.nextStep(), "Is it tidy?")).toMatchObject({
      status: "undecided",
      problem: { hint: expect.stringContaining("--agent external") },
    });
  });
});

test("a requirement is unmet only on a clear no, and a broken app is an error", async () => {
  await using opened = await open({
    "": shop,
    down: { html: "Oops", status: 503 },
    locked: { html: "Who are you?", status: 403 },
    moved: { html: "", status: 302, headers: { location: "./" } },
    empty: "<script>fetch('down')</script>",
  });
  const closed = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response() });
  const nowhere = closed.url.href;
  await closed.stop(true);
  const button = 'the "Export" button';
  const cases = [
    [{ page: "/locked" }, "met"],
    [{ page: "/", element: 'the "Add lamp" button' }, "met"],
    [{ page: "/", element: "css=#cart" }, "met"],
    [{ page: "/gone" }, "The page /gone answers with HTTP 404."],
    [{ page: "/", element: button }, `The page / does not show ${button}.`],
    [{ page: "/", element: "css=#export" }, "The page / does not show css=#export."],
    [{ page: "/down" }, /^error: .*HTTP 503/],
    [{ page: nowhere }, /^error: Cannot open/],
    [{ page: "/locked", element: button }, /^error: .*HTTP 403/],
    [{ page: "/moved", element: button }, /^error: .*leads to/],
    [{ page: "/empty", element: button }, /^error: .*got HTTP 503/],
    [{ page: "/", element: "css=[" }, /^error: .*not a valid selector/],
  ];
  for (const [requirement, expected] of cases) {
    const lack = await opened.browser
      .lacks(requirement, opened.nextStep().signal)
      .catch(({ message }) => `error: ${message}`);
    expect(lack ?? "met", JSON.stringify(requirement)).toMatch(expected);
  }
  expect(await opened.browser.screenshot(0)).toBeUndefined();
});
