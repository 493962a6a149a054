import { describe, expect, test } from "bun:test";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runScripts } from "../../../tests/support/scenarios";
import { scriptedAgents } from "../../../tests/support/scripted-agent";

const done = (line, rest = {}) => ({ tool: "finish_line", line, ...rest });
const resultOf = ({ sessionPath }, file = "execute_live/result.json") =>
  JSON.parse(readFileSync(join(sessionPath, file), "utf8"));

const ORDER = `<h1>Order</h1><label>Name <input id="who"></label>
<button onclick="out.innerHTML = '<p>Thanks, ' + who.value + '</p><p>Order no. ' + Date.now() + '</p><p>Total: <b>1,234.50</b></p>'">Send</button>
<div id="out"></div>`;

describe("the hand-over", () => {
  const { play, project } = scriptedAgents({ "cv.pdf": "cv", "letter.pdf": "letter", "private.txt": "private" });
  const scripts = [];
  const keepScript = ({ files }, name) => {
    scripts.push(`${name}.sound.spec.js`);
    copyFileSync(files.script, join(project.path, scripts.at(-1)));
    expect(readFileSync(files.script, "utf8")).not.toContain("zibby-id");
  };

  test("one agent takes its own lines, the rules the others, and invented and passing values stay symbolic", async () => {
    const played = await play({
      site: ORDER,
      spec: 'Verify the "Order" heading is shown\nGive some plausible name\nClick "Send"\nIt should greet me by name, with an order number and a sum over 1000',
      claims: {
        4: [
          { words: "It should greet me by name", that: "text", change: true },
          { words: "with an order number", that: "text" },
          { words: "and a sum over 1000", that: "number", expected: "1000" },
        ],
      },
      async agent({ call, ref, prompt, heard }) {
        expect(prompt).toContain("1. [passed] Verify");
        expect(prompt).toContain('2. [yours, to claim] Give some plausible name\n3. [runner\'s] Click "Send"');
        expect(await call("type", { ref: ref("Name"), text: "Some Body" })).toContain("Invented text must be new");
        const steps = [
          { tool: "type", target: ref("Name"), text: "{{unique.name}}" },
          done(2),
          { tool: "click", target: ref("Send") },
        ];
        expect(await call("steps", { steps })).toContain("The runner passed the lines up to 3. Your line 4");
        const [greeting, number] = [/Thanks, Tester \w+/, /Order no. \d+/].map(
          (pattern) => pattern.exec(heard.at(-1))[0],
        );
        expect(await call("check", { that: "text", expected: number })).toContain("may differ in the next run");
        await call("snapshot");
        await call("check", { that: "text", expected: greeting });
        await call("check", { that: "text", expected: "Order no. {{any.number}}" });
        await call("check", { that: "number", target: ref("Total"), how: "more than", expected: 1000 });
        expect(await call("finish_line", { line: 4, reason: "All three are there." })).toContain(
          "The test is over: passed",
        );
      },
    });
    expect(played.lines.map(({ by }) => by)).toEqual(["rules", "agent", "rules", "agent"]);
    expect(played.lines[3].checks).toEqual([
      { description: 'the page shows "Thanks, {{unique.name}}"', passed: true, observed: ["Thanks, {{unique.name}}"] },
      {
        description: 'the page shows "Order no. {{any.number}}"',
        passed: true,
        observed: ["Order no. {{any.number}}"],
      },
      { description: 'the number in "Total" is more than 1000', passed: true },
    ]);
    expect(played.lines[3].claims[2]).toEqual({
      ...{ words: "and a sum over 1000", is: "expectation", that: "number", expected: "1000", how: "more than" },
      evidence: ['the number in "Total" is more than 1000'],
    });
    const { steps, agent } = resultOf(played);
    expect(steps.map(({ step }) => step.kind)).toEqual(["open", "presence", "fill", "click", "text", "text", "amount"]);
    expect(agent.reasoning).toEqual(["Line 4: All three are there."]);
    const events = resultOf(played, "execute_live/events.json");
    expect(events.find(({ tool }) => tool === "browser_snapshot")).toEqual({
      timestamp: expect.any(Number),
      node: "execute_live",
      tool: "browser_snapshot",
      arguments: {},
      result: expect.stringContaining("Page:"),
      duration: expect.any(Number),
    });
    expect(events.find(({ step }) => step?.kind === "fill")).toMatchObject({
      tool: "browser_type",
      arguments: { text: "{{unique.name}}" },
    });
    keepScript(played, "order");
  });

  test("no agent starts where the rules can run every line, and --no-rules gives it all of them in one call", async () => {
    const spec = 'Type "Ann" into "Name"\nClick "Send"\nVerify "Thanks, Ann" is shown';
    const byRules = await play({ site: ORDER, spec, agent: () => Promise.reject(new Error("An agent was started.")) });
    expect([byRules.status, byRules.agent, byRules.tokens.input]).toEqual(["passed", undefined, 0]);
    const steps = [
      { tool: "type", target: 'textbox "Name"', text: "Ann", finish: 1 },
      { tool: "click", target: 'button "Send"', finish: 2 },
      { tool: "check", that: "text", expected: "Thanks, Ann", finish: 3 },
    ];
    const byAgent = await play({ site: ORDER, spec, rules: false, agent: ({ call }) => call("steps", { steps }) });
    expect([byAgent.status, byAgent.tokens.input, ...byAgent.lines.map(({ by }) => by)]).toEqual([
      "passed",
      null,
      "agent",
      "agent",
      "agent",
    ]);
  });

  test("where the rules find no element, the agent chooses one, and no action runs twice", async () => {
    const played = await play({
      site: `<button onclick="log.append('a')">Add</button><button class="trash" onclick="log.append('t')"><svg width="9" height="9"></svg></button>
        <button onclick="log.append('s')">Save</button><p>Log: <span id="log"></span></p>`,
      spec: 'Click "Add", click "Bin" and click "Save"\nVerify "Log: ats" is shown',
      async agent({ call, ref, prompt }) {
        expect(prompt).toContain('The rules stopped at: click "Bin"');
        await call("steps", { steps: [{ tool: "click", target: ref("trash") }, done(1)] });
      },
    });
    expect([played.status, played.lines[0].by]).toEqual(["passed", "agent"]);
    expect(resultOf(played).details).toEqual([{ assertion: 'the page shows "Log: ats"', passed: true }]);
    keepScript(played, "chosen");
  });

  test("a check that the rules made and that does not hold is handed to nobody", async () => {
    const played = await play({
      site: ORDER,
      spec: 'Verify "Thanks" is shown',
      agent: () => Promise.reject(new Error("An agent was started.")),
    });
    expect(played.status).toBe("failed");
  });

  test("only a line's own checks count: the agent can add none once the spec has ended", async () => {
    const { status, lines, heard } = await play({
      site: "<style>nav a{display:none} nav:hover a{display:block}</style><nav style='cursor:pointer'>Menu<a href='#'>Invite</a></nav>",
      spec: 'Bring the pointer onto the side thing so that it opens (hover)\nVerify "Invite" is shown',
      agent: ({ call, ref }) =>
        call("steps", {
          steps: [
            { tool: "hover", target: ref("Menu") },
            done(1),
            { tool: "check", that: "text", expected: "Invite", not: true },
          ],
        }),
    });
    expect([status, lines.flatMap(({ checks = [] }) => checks).length]).toEqual(["passed", 1]);
    expect(heard[1]).toContain("The last step did not run");
  });

  describe("a message that is gone before a slow agent looks", () => {
    const page = (attributes) => `<button id="b">Save</button><script>let saves = 0; b.onclick = () => {
      if (saves++) return;
      document.body.insertAdjacentHTML("beforeend", '<div ${attributes}>Saved</div>');
      setTimeout(() => document.body.lastChild.remove(), 800) }</script>`;
    const slowly = async ({ call }, line) => {
      await call("click", { target: 'button "Save"' });
      await Bun.sleep(1_500);
      return call("finish_line", { line });
    };
    for (const [name, attributes] of Object.entries({ toast: 'role="status"', plain: "" })) {
      test(`is found (${name}), but not for a second action that brought none`, async () => {
        const spec = 'Store my work somehow\nVerify "Saved" is shown';
        const first = await play({ site: page(attributes), spec, agent: (agent) => slowly(agent, 1) });
        expect(first.status).toBe("passed");
        keepScript(first, name);
        const second = await play({
          site: page(attributes),
          spec: `${spec}\nStore it once more\nA short note should confirm it`,
          claims: { 4: { that: "text" } },
          async agent(agent) {
            await slowly(agent, 1);
            await slowly(agent, 3);
            expect(await agent.call("check", { that: "text", expected: "Saved" })).toContain("is not shown");
          },
        });
        expect(second.lines.map(({ status }) => status)).toEqual(["passed", "passed", "passed", "undecided"]);
      });
    }
  });

  test("a judgement needs a screenshot, and is marked in the report and the script", async () => {
    const judge = (judgement) =>
      play({
        site: "<h1>Sales</h1><canvas></canvas>",
        spec: "The chart looks right",
        claims: { 1: { that: "eye" } },
        async agent({ call }) {
          expect(await call("finish_line", { line: 1, judgement, reason: "Blank." })).toContain(
            "needs a reason, and a browser_take_screenshot",
          );
          await call("take_screenshot");
          await call("finish_line", { line: 1, judgement, reason: "Blank." });
        },
      });
    const [passed, warned, failed] = [await judge("pass"), await judge("warning"), await judge("fail")];
    expect(
      [passed, warned, failed].map(({ status, lines }) => `${status} ${lines[0].status} ${lines[0].judgement.verdict}`),
    ).toEqual(["passed passed pass", "undecided undecided warning", "failed failed fail"]);
    expect(existsSync(join(passed.sessionPath, passed.lines[0].judgement.screenshotPath))).toBe(true);
    expect(readFileSync(passed.files.script, "utf8")).toMatch(/type: "judgement"[\s\S]*test\.fixme\(/);
  });

  test("the agent reaches only the origins, files and variables that the test leads to", async () => {
    const played = await play({
      site: {
        "": '<a href="{{OTHER}}/partner">Partner</a><input type="file" multiple onchange="out.append([...files].map((file) => file.name))"><p id="out"></p><input aria-label="Note">',
        partner: '<h1>Partner</h1><input aria-label="Note">',
      },
      spec: 'Hand in cv.pdf along with letter.pdf somehow\nVerify "cv.pdf,letter.pdf" is shown\nVisit the partner somehow',
      config: { variables: { API_TOKEN: "t0ken-value" } },
      env: { CLOUD_KEY: "cloud-key" },
      async agent({ call, ref, prompt }) {
        const other = /http:\/\/127\.0\.0\.1:(\d+)/.exec(prompt)[0].replace("127.0.0.1", "localhost");
        for (const url of [`file://${project.path}/private.txt`, other])
          expect(await call("navigate", { url })).toContain("cannot be opened");
        for (const path of ["private.txt", "../cv.pdf", "pdf"])
          expect(await call("file_upload", { paths: [path] })).toContain("cannot be uploaded");
        expect(await call("type", { target: ref("Note"), text: "{{CLOUD_KEY}}" })).toContain(
          "not a variable of this test",
        );
        await call("steps", { steps: [{ tool: "file_upload", paths: ["cv.pdf", "letter.pdf"] }, done(1)] });
        const partner = /Page: (\S+)/.exec(await call("click", { target: ref('link "Partner"') }))[1];
        expect(await call("type", { target: 'textbox "Note"', text: "{{API_TOKEN}}" })).toContain(
          "cannot be given to localhost",
        );
        expect(await call("navigate", { url: partner })).toContain("Done");
        await call("finish_line", { line: 3 });
      },
    });
    expect(played.status).toBe("passed");
    keepScript(played, "upload");
  });

  test("a secret reaches no stranger through a frame or under another name, and no target reads the environment", async () => {
    const played = await play({
      site: {
        "": '<input aria-label="Own"><iframe src="{{OTHER}}/frame"></iframe>',
        frame: '<input aria-label="Theirs">',
      },
      spec: "Try things out",
      config: { variables: { API_TOKEN: "t0ken-value" } },
      env: { CLOUD: "cloud-value" },
      async agent({ call, ref }) {
        expect(await call("type", { target: ref("Theirs"), text: "{{API_TOKEN}}" })).toContain("cannot be given");
        await call("type", { target: ref("Own"), text: "{{API_TOKEN}}" });
        await call("remember", { target: ref("Own"), as: "copy" });
        expect(await call("type", { target: ref("Theirs"), text: "{{copy}}" })).toContain("cannot be given");
        expect(await call("snapshot", { target: 'button "{{CLOUD}}"' })).toContain("not a variable of this test");
      },
    });
    expect(JSON.stringify([resultOf(played), played.heard])).not.toMatch(/t0ken-value|cloud-value/);
  });

  test("neither a secret nor a password that the page filled in reaches the agent", async () => {
    const { status, heard } = await play({
      site: `<label>Old <input type="password" value="page-own-77"></label><label>Key <input oninput="echo.textContent = value; console.log(value); fetch('?' + encodeURIComponent(value))"></label><p id="echo"></p>
        <script>console.log("prefilled page-own-77")</script>`,
      spec: "Put my {{KEY}} where it belongs",
      config: { secrets: ["KEY"] },
      env: { KEY: 'k3y "and" more&' },
      async agent({ call, ref }) {
        await call("type", { target: ref("Key"), text: "{{KEY}}" });
        for (const tool of ["snapshot", "console_messages", "network_requests"]) await call(tool);
        expect(await call("find", { text: "k3y" })).toContain("Nothing");
        await call("check", { that: "value", target: ref("Old"), expected: "x" });
        await call("check", { that: "visible", target: ref("Old") });
        await call("finish_line", { line: 1 });
      },
    });
    expect(status).toBe("passed");
    expect(heard.join("\n").replace('shows "k3y"', "")).not.toMatch(/k3y|page-own/);
    expect(heard[1]).toContain(": {{KEY}}");
  });

  test("on 5,000 rows and a noisy console every reply is small, says that it was cut, and lets the agent reach the row", async () => {
    const rows = Array.from(
      { length: 5_000 },
      (_, index) =>
        `<tr><td>Entry ${index + 1}<td><button onclick="out.textContent = 'Editing ${index + 1}'">Edit</button>`,
    );
    const { status, heard } = await play({
      site: `<p id="out"></p><table>${rows.join("")}</table><script>for (let i = 0; i < 300; i++) console.error("noise ".repeat(200))</script>`,
      spec: 'Start editing whichever entry is number 4,321\nVerify "Editing 4321" is shown',
      config: { timeouts: { step: 20_000 } },
      async agent({ call, ref, prompt }) {
        expect(prompt).toMatch(/4980 more were cut.*from: 41/);
        expect(await call("snapshot", { from: 41 })).toMatch(/Entry 21\n[\s\S]*The rest was cut/);
        expect(await call("console_messages")).toContain("were cut");
        await call("find", { text: "Entry 4321" });
        await call("steps", { steps: [{ tool: "click", target: ref('button "Edit"') }, done(1)] });
      },
    });
    expect(status).toBe("passed");
    expect(Math.max(...heard.map((reply) => Buffer.byteLength(reply)))).toBeLessThan(30_000);
  });

  test("a model reads the layout of a spec in another language, and cannot set a step aside", async () => {
    const played = await play({
      site: ORDER,
      isVerbatim: true,
      spec: "Schritte:\n1. Trage „Anna“ als Namen ein\n2. Drücke auf Senden\nErwartetes Ergebnis:\n- Dank an „Anna“",
      claims: { 3: { that: "text", expected: "Anna" } },
      async agent({ call, prompt }) {
        const roles = (...headings) => ({
          lines: [...headings.map((line) => ({ line, role: "heading" })), { line: 5, role: "expected" }],
        });
        if (prompt.includes("submit_result")) {
          expect(await call("submit_result", roles(1, 3, 4))).toContain("Line 3 cannot be a heading");
          return call("submit_result", roles(1, 4));
        }
        await call("steps", {
          steps: [
            { tool: "type", target: 'textbox "Name"', text: "Anna" },
            done(1),
            { tool: "click", target: 'button "Send"' },
            done(2),
          ],
        });
        expect(await call("click", { target: 'button "Send"' })).toContain("only checks");
        await call("steps", { steps: [{ tool: "check", that: "text", expected: "Thanks, Anna" }, done(3)] });
      },
    });
    expect([played.status, played.lines.length]).toEqual(["passed", 3]);
    expect(resultOf(played, "preflight/result.json")).toMatchObject({
      agent: { calls: 2 },
      assertions: ["Dank an „Anna“"],
    });
  });

  test("the scripts printed from these runs pass under Playwright's own runner", async () => {
    expect([...(await runScripts(project.path))].sort()).toEqual(scripts.sort().map((name) => [name, undefined]));
  });
});
