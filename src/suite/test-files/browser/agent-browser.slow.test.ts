// The real agent-browser in a test's browser.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { survivorsOf } from "../../../../tests/support/processes";
import { testBrowsers } from "./testing";

const open = testBrowsers();
const site = {
  "": `<title>Home</title><label>Name <input id="who"></label><p id="said"></p>
    <button id="greet" onclick="said.textContent = 'Hello ' + who.value">Greet</button>
    <button id="ask" onclick="said.textContent = confirm('Sure?') ? 'Agreed' : 'Refused'">Ask</button>
    <button id="warn" onclick="alert('Careful')">Warn</button>
    <a id="tab" href="second" target="_blank">Second</a> <a id="get" href="list.csv" download>List</a>
    <iframe src="{{OTHER}}/frame"></iframe>`,
  second: "<title>Second</title>",
  frame: `<button onclick="this.textContent = 'Pressed'">Inner</button>`,
  "list.csv": { html: "a,b", headers: { "content-type": "text/csv" } },
};
const PID = `cat "$AGENT_BROWSER_SOCKET_DIR"/*.pid`;

test("it shares fields, frames, dialogs, downloads and tabs with English lines", async () => {
  await using opened = await open(site);
  const { status, stdout, stderr } = await opened.sh(`
    agent-browser open "$BASE" > /dev/null
    agent-browser fill '#who' Ann > /dev/null
    zibby step 'Click "Greet"'
    agent-browser get text '#said'
    {
      agent-browser click "@$(agent-browser snapshot -i | grep Inner | sed 's/.*ref=//; s/].*//')"
      zibby step 'Verify "Pressed" is shown'
      agent-browser click '#warn'
      zibby step 'Verify an alert says "Careful"'
      agent-browser click '#ask'
      agent-browser dialog accept
      zibby step 'Verify "Agreed" is shown'
      agent-browser click '#ask'
      zibby step 'Dismiss the dialog'
      agent-browser wait --text Refused
      agent-browser download '#get' ./got.csv
      agent-browser click '#tab'
      zibby step 'Verify the title is "Second"'
      until agent-browser tab | grep t2; do :; done
      agent-browser tab t1
      zibby step 'Verify the title is "Home"'
      agent-browser close
    } > /dev/null
    agent-browser get text '#said'
    cat got.csv`);
  expect({ status, stdout }, stderr).toEqual({ status: "passed", stdout: "Hello Ann\nRefused\na,b" });
});

test("a message from before its click does not pass for that click's", async () => {
  await using opened = await open(`<p id="note" role="status"></p>
    <button onclick="note.textContent = 'Saved'">Save</button>
    <button id="other" onclick="note.textContent = ''">Other</button>`);
  const { status, problem } = await opened.sh(`
    zibby step 'Click "Save"'
    agent-browser wait --text Saved
    agent-browser click '#other'
    zibby step 'Verify "Saved" is shown'`);
  expect(status).toBe("failed");
  expect(problem.reason).toStartWith('Verify "Saved" is shown:');
});

test("tests in one browser see neither each other's tabs nor cookies, and others get nothing", async () => {
  await using one = await open(site, { name: "one" });
  await using two = await open(site, { name: "two" });
  const first = await one.sh(`
    agent-browser open "$BASE" > /dev/null
    agent-browser cookies set who one > /dev/null
    agent-browser tab --json`);
  const [{ targetId }] = JSON.parse(first.stdout).data.tabs;
  const second = await two.sh(`
    agent-browser open "$BASE"; agent-browser tab; agent-browser cookies
    until agent-browser stream status | grep disabled; do :; done`);
  expect(second.status).toBe("passed");
  expect(second.stdout).toContain("/two/");
  expect(second.stdout).not.toMatch(/\/one\/|who=/);
  expect((await one.sh("agent-browser cookies")).stdout).toContain("who=one");

  const socket = new WebSocket(two.browser.env.AGENT_BROWSER_CDP);
  socket.onopen = () => socket.send(JSON.stringify({ id: 1, method: "Target.attachToTarget", params: { targetId } }));
  const { data } = await new Promise((resolve) => socket.addEventListener("message", resolve));
  expect(JSON.parse(data).error.message).toBe("No target with given id found");
  socket.close();

  const [own, foreign] = [one, two].map(({ browser }) => new URL(browser.env.ZIBBY_STEP_URL));
  for (const path of ["/", "/json/version", foreign.pathname])
    expect((await fetch(own.origin + path)).status).toBe(401);
  expect(one.session.secrets.redact(own.href)).toBe(`${own.origin}/{{STEP_TOKEN}}`);
});

test("the daemon ends with a step that was cut short, and the next one with the test", async () => {
  const opened = await open(site);
  const first = await opened.sh(`agent-browser open "$BASE" > /dev/null; ${PID}`);
  opened.browser.beginShell(opened.nextStep());
  await opened.browser.endShell(null);
  expect(await survivorsOf([Number(first.stdout)])).toEqual([]);

  const second = await opened.sh(`test "$(agent-browser get title)" = Home; ${PID}`);
  expect(second.status).toBe("passed");
  await opened[Symbol.asyncDispose]();
  expect(await survivorsOf([Number(second.stdout)])).toEqual([]);
  expect(existsSync(opened.browser.env.AGENT_BROWSER_SOCKET_DIR)).toBe(false);
});

test.each([
  ["viewport 400 600", "400 600 1"],
  ["viewport 500 700 2", "500 700 2"],
  ['device "Pixel 5"', "393 851 2.75"],
])("set %s lasts beyond its step and the runner's screenshot", async (setting, expected) => {
  await using opened = await open(`<meta name="viewport" content="width=device-width"><p id="size"></p>
    <script>setInterval(() => { size.textContent = [innerWidth, innerHeight, devicePixelRatio].join(" ") }, 10)</script>`);
  const size = `agent-browser eval '[innerWidth, innerHeight, devicePixelRatio].join(" ")'`;
  const first = await opened.sh(`agent-browser open "$BASE" >&2; agent-browser set ${setting} >&2; ${size}`);
  expect(first.stdout, first.stderr).toBe(`"${expected}"\n`);
  expect(await opened.browser.screenshot(0)).toBeString();
  const later = await opened.sh(`${size}; zibby step 'Reload the page'; zibby step 'Verify "${expected}" is shown'`);
  expect([later.stdout, later.status]).toEqual([first.stdout, "passed"]);
});
