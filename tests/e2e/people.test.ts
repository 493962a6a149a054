// Runs the examples of two pages of the manual, with the evidence that a user gets.
import { afterAll, expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { ROOT, runZibby, tempProject } from "../support/executable";

const PASSWORD = "open-sesame-42";
const HOME = `<style>nav, .night { display: none } @media (width < 500px) { nav { display: block } }
  @media (prefers-color-scheme: dark) { .night { display: block } }</style>
  <nav><button>Menu</button></nav><p class="night">Good night</p><p id="day"></p><p id="out"></p>
  <button onclick="navigator.clipboard.writeText(origin + '/invite/7')">Copy link</button><label>Coupon <input></label>
  <button onclick="localStorage.seen = out.textContent = 'Welcome back'">Remember me</button>
  <button onclick="navigator.geolocation.getCurrentPosition(({ coords }) => (out.textContent = 'You are at ' + coords.latitude),
    () => (out.textContent = 'We cannot find you'))">Find me</button>
  <script>day.textContent = "Today is " + new Date().toLocaleDateString("sv"); out.textContent = localStorage.seen ?? "";
    setTimeout(() => (out.textContent = "Session expired"), 30 * 60e3)</script>`;
const LOGIN = `<form method="post"><label>Username <input name="user"></label>
  <label>Password <input type="password" name="password"></label><button>Log in</button></form>`;
const CHAT = `<label>Message <input id="message"></label>
  <button onclick="fetch('/messages', { method: 'POST', body: message.value })">Send</button><p id="said"></p>
  <script>setInterval(async () => (said.textContent = await (await fetch("/messages")).text()), 500)</script>`;

const html = (body: string) => new Response(`<!doctype html>${body}`, { headers: { "content-type": "text/html" } });
let said = "";
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  routes: {
    "/": () => html(HOME),
    "/login": {
      GET: () => html(LOGIN),
      async POST(request) {
        request.cookies.set("session", `${(await request.formData()).get("user")}.5f4dcc3b5aa765d61d83`, {
          httpOnly: true,
        });
        return Response.redirect("/chat", 303);
      },
    },
    "/chat": ({ cookies }) => {
      const user = cookies.get("session")?.split(".")[0];
      return html(`<h1>${user ? `Signed in as ${user}` : "Not signed in"}</h1>${CHAT}`);
    },
    "/messages": async (request) => {
      said += await request.text();
      return new Response(said);
    },
  },
});
afterAll(() => app.stop(true));

function projectOf(page: string, more: Record<string, string> = {}) {
  const examples = readFileSync(join(ROOT, "docs/how-to", page), "utf8").matchAll(/```text\n(.*?)```/gs);
  const admin = {
    spec: 'Open /login, log in with username "admin" and password "{{PASSWORD}}" and verify "Signed in" is shown',
  };
  return tempProject({
    ".zibby.config.mjs": `export default ${JSON.stringify({ baseUrl: app.url.href, logins: { admin } })};`,
    ...Object.fromEntries([...examples].map(([, spec], index) => [`test-specs/${index}.txt`, spec])),
    ...more,
  });
}

async function run(cwd: string, ...flags: string[]) {
  const { exit, stdout, stderr } = await runZibby(["test", "--agent", "none", "--json", ...flags], {
    cwd,
    env: { PASSWORD },
  });
  const { tests } = JSON.parse(stdout);
  expect([exit, tests.flatMap(({ failure }) => failure ?? [])], stderr).toEqual([0, []]);
  return tests;
}

test("each person has a login, a video and a masked trace, and the test replays as its script does", async () => {
  using project = projectOf("people.md");
  const [chat, guest] = await run(project.path, "--video", "on", "--trace", "on");
  expect(chat.lines.map(({ person }) => person)).toEqual(["Ann", "Bob", "Bob", "Ann", "Bob"]);
  for (const { sessionPath, files } of [chat, guest]) {
    const { people } = JSON.parse(readFileSync(join(sessionPath, "execute_live/result.json"), "utf8"));
    expect(people).toHaveLength(2);
    expect(existsSync(files.video)).toBe(true);
    for (const { videoPath, tracePath } of people) {
      expect(readFileSync(join(sessionPath, videoPath)).length).toBeGreaterThan(500);
      const trace = Buffer.concat(Object.values(unzipSync(readFileSync(join(sessionPath, tracePath))))).toString();
      expect(trace).toContain("/chat");
      expect(trace).not.toMatch(/open-sesame|5f4dcc3b/);
    }
  }
  const replayed = await run(project.path, "--verify", "--video", "off", "--trace", "off");
  expect(replayed.map(({ verification }) => verification.passed)).toEqual([true, true]);
  expect(new Set(replayed.flatMap(({ lines }) => lines.map(({ by }) => by)))).toEqual(new Set(["recording"]));
});

test("the surroundings of one test reach no other, on any worker", async () => {
  const untouched = `Open /\nPaste the clipboard into "Coupon"\nThe "Coupon" field is empty\nThe clipboard is empty
    Verify "Today is {{today}}" is shown`;
  using project = projectOf("surroundings.md", { "test-specs/9.txt": untouched });
  expect(await run(project.path, "--workers", "2", "--video", "off", "--trace", "off")).toHaveLength(6);
});
