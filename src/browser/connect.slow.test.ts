import { afterAll, describe, expect, test } from "bun:test";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { ROOT, runZibby, tempProject } from "../../tests/support/executable";
import { connectBrowser } from "./connect";
import { findBrowser } from "./locate";

const TOKEN = "s3cr3t-t0ken";
const executablePath = findBrowser({ env: process.env, headless: true });
const children = [];
afterAll(() => Promise.all(children.map((child) => Promise.all([child.stdin.end(), child.exited]))));

/** A second process with one Chromium, both behind a Playwright server and at a CDP endpoint. */
async function startRemote(env = {}) {
  const program = `
    import { chromium } from "playwright-core";
    const server = await chromium.launchServer({
      executablePath: process.env.BROWSER, host: "127.0.0.1", wsPath: "${TOKEN}", args: ["--remote-debugging-port=0"] });
    const profile = server.process().spawnargs.find((arg) => arg.startsWith("--user-data-dir=")).slice(16);
    const [port, path] = (await Bun.file(profile + "/DevToolsActivePort").text()).split("\\n");
    const cdp = "127.0.0.1:" + port;
    console.log(JSON.stringify({ server: server.wsEndpoint(), http: "http://" + cdp, ws: "ws://" + cdp + path }));
    await Bun.stdin.text();
    await server.close();`;
  const child = Bun.spawn([process.execPath, "-e", program], {
    cwd: ROOT,
    env: { PATH: process.env.PATH, BROWSER: executablePath, ...env },
    stdin: "pipe",
  });
  children.push(child);
  const { value } = await child.stdout.getReader().read();
  return JSON.parse(new TextDecoder().decode(value));
}

const remote = await startRemote();
const PAGE = `<label>CV <input type=file onchange="this.files[0].text().then((text) => (read.textContent = text))"></label>
  <p id=read></p><a href="/report.csv">Export</a>`;
const app = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  routes: {
    "/": new Response(PAGE, { headers: { "content-type": "text/html" } }),
    "/report.csv": new Response("Total,42", { headers: { "content-disposition": "attachment" } }),
  },
});
afterAll(() => app.stop(true));

describe("the executable", () => {
  test.each(["server", "http"])("uploads, downloads, films, traces and verifies through %s", async (kind) => {
    using project = tempProject({
      "cv.txt": "Ada's career",
      "a.txt": `Go to ${app.url}\nUpload "cv.txt" to "CV"\nVerify "Ada's career" is shown\nClick "Export"\nThe downloaded file contains "Total,42"`,
    });
    const args = ["test", "a.txt", "--agent", "none", "--json", "--verify", "--connect", remote[kind]];
    const env = { ZIBBY_BROWSER: join(project.path, "no-browser") };
    const { exit, stdout, stderr } = await runZibby(args, { cwd: project.path, env });
    const [result] = JSON.parse(stdout).tests ?? [stdout];
    expect(result).toMatchObject({ status: "passed", warnings: [], verification: { passed: true } });
    expect(exit).toBe(0);
    for (const name of ["video", "trace"]) expect(Bun.file(result.files[name]).size).toBeGreaterThan(1_000);
    expect(stdout + stderr).not.toContain(TOKEN);
  });
});

test.each(["server", "http", "ws"])("leaving %s keeps the browser and its other pages", async (kind) => {
  await using owner = await chromium.connectOverCDP(remote.http);
  const page = await owner.newPage();
  const guest = await connectBrowser(remote[kind]);
  expect(await (await guest.newPage()).evaluate("6 * 7")).toBe(42);
  await guest.close();
  expect(await page.evaluate("1 + 1")).toBe(2);
});

describe("a failure names its cause and no token", () => {
  async function refusal(address, timeoutMs) {
    const error = await connectBrowser(address, timeoutMs).catch((error) => error);
    expect(Bun.inspect(error)).not.toContain(TOKEN);
    return `${error.message} ${error.hint}`;
  }

  test("another version of Playwright", async () => {
    const { server } = await startRemote({ PW_VERSION_OVERRIDE: "1.40.0" });
    expect(await refusal(server)).toMatch(/runs Playwright 1\.40, and zibby needs 1\.\d+.*run-server/);
  });

  test("no URL", async () => {
    expect(await refusal(`localhost:9222/${TOKEN}`)).toContain("is not a ws://");
  });

  test.each(["ws", "http"])("%s: refused, silent, then gone", async (scheme) => {
    const server = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch: ({ url }) => (url.includes("silent") ? new Promise(() => {}) : new Response(url, { status: 401 })),
    });
    const address = (path) => `${scheme}://ada:${TOKEN}@${server.url.host}/${path}?token=${TOKEN}`;
    const [refused, silent] = [address(TOKEN), address("silent")];
    expect(await refusal(refused)).toContain("HTTP 401");
    expect(await refusal(silent, 300)).toContain("no answer in 0.3 s");
    server.stop(true);
    expect(await refusal(refused)).toContain("cannot be reached (ECONNREFUSED)");
  });
});
