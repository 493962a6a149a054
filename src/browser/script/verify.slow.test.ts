import { afterAll, describe, expect, test } from "bun:test";
import { dirname, join } from "node:path";
import { sharedBrowser } from "../../../tests/support/browser";
import { runZibby, tempProject } from "../../../tests/support/executable";
import { helpersFor } from "./helpers";
import { runScript } from "./run-script";

const PASSWORD = "hunter2-Xy!";
const visits = [];
const html = (body, headers) => new Response(body, { headers: { "content-type": "text/html", ...headers } });
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    const { pathname } = new URL(request.url);
    const cookie = request.headers.get("cookie");
    if (pathname === "/favicon.ico") return html("");
    const isFirst = !visits.some(([path]) => path === pathname);
    visits.push([pathname, cookie]);
    if (pathname === "/once") return html(isFirst ? `Hello ${PASSWORD}` : `Gone ${PASSWORD}`);
    if (request.method === "POST") {
      const form = await request.formData();
      const text = form.get("password") === PASSWORD ? `Got ${await form.get("cv").text()}` : "Refused";
      return html(text, { "set-cookie": "seen=1" });
    }
    return html(`<form method=post enctype=multipart/form-data><label>Password <input type=password name=password></label>
      <label>CV <input type=file name=cv></label><button>Send</button></form>`);
  },
});
afterAll(() => app.stop(true));

describe("--verify in the executable", () => {
  async function run(spec, ...flags) {
    using project = tempProject({
      ".zibby.config.mjs": "export default { timeouts: { step: 2000 } }",
      "specs/a.txt": spec,
      "specs/cv.txt": "career",
    });
    const quick = ["--agent", "none", "--json", "--video", "off", "--trace", "off", "--base-url", app.url.href];
    const args = ["test", "a.txt", "--var", `PASSWORD=${PASSWORD}`, ...quick, ...flags];
    visits.length = 0;
    const { exit, stdout, stderr } = await runZibby(args, { cwd: join(project.path, "specs") });
    const saved = await Bun.file(join(dirname(JSON.parse(stdout).tests[0].files.script), "result.json")).text();
    expect(stdout + stderr + saved).not.toContain("hunter2");
    return { exit, verification: JSON.parse(saved).verification };
  }
  const SEND =
    'Go to /form\nType {{PASSWORD}} into Password\nUpload "cv.txt" to "CV"\nClick "Send"\nVerify "Got career" is shown';

  test("runs the script once more, in a clean context, with the secrets, base URL and files of the run", async () => {
    expect(await run(SEND, "--verify")).toMatchObject({ exit: 0, verification: { passed: true } });
    expect(visits).toEqual(Array(4).fill(["/form", null]));
  });

  test("fails where the script does not pass, and names the line", async () => {
    const { exit, verification } = await run('Go to /once\nVerify "Hello {{PASSWORD}}" is shown', "--verify");
    expect(verification).toMatchObject({
      passed: false,
      error: expect.stringContaining('Verify "Hello {{PASSWORD}}"'),
    });
    expect(exit).not.toBe(0);
  });

  test("is left out unless asked for, and for a test that did not pass", async () => {
    expect(await run("Go to /form")).toEqual({ exit: 0, verification: undefined });
    expect(await run('Go to /form\nVerify "Nope" is shown', "--verify")).toEqual({ exit: 1, verification: undefined });
    expect(visits).toHaveLength(1);
  });
});

describe("runScript", () => {
  const shared = sharedBrowser();

  async function failureOf(body, setting = {}) {
    const script = `import { expect, test } from "@playwright/test";
      test("t", async ({ page, context }) => { ${body} });\n${helpersFor(body).join("\n")}`;
    const browser = await shared.get();
    const failure = await runScript(script, { browser, env: {}, interrupt: new AbortController().signal, ...setting });
    expect(browser.contexts()).toEqual([]);
    return failure?.error.message;
  }

  test("starts from a stored login", async () => {
    const storageState = { cookies: [{ name: "id", value: "7", domain: "127.0.0.1", path: "/" }], origins: [] };
    expect(await failureOf(`await page.goto("${app.url}home");`, { storageState })).toBeUndefined();
    expect(visits.at(-1)).toEqual(["/home", "id=7"]);
  });

  test("ends at its deadline, and when interrupted", async () => {
    const stuck = 'await page.locator("#never").click();';
    expect(await failureOf(`test.setTimeout(200); ${stuck}`)).toBe("The script did not end in 0.2 s.");
    expect(await failureOf(stuck, { interrupt: AbortSignal.timeout(300) })).toBe("The run was interrupted.");
  });

  test("keeps an unanswered dialog and an abandoned wait to itself", async () => {
    const asks = `watchDialogs(context); await page.evaluate("confirm('Sure?')"); await page.locator("#never").click();`;
    expect(await failureOf(asks)).toBe("Nothing answers the dialog: Sure?");
    expect(await failureOf('page.waitForEvent("download"); expect(1).toBe(2);')).toContain("toBe");
  });
});
