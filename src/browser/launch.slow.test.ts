import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { descendantsOf, survivorsOf } from "../../tests/support/processes";
import { launchBrowser } from "./launch";
import { findBrowser } from "./locate";

const installed = findBrowser({ env: process.env, headless: true });

test("starts with no PATH, takes extra arguments and leaves signals alone", async () => {
  using home = tempProject();
  const listeners = () => ["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => process.listenerCount(signal));
  const before = listeners();
  const env = { HOME: home.path, ZIBBY_BROWSER: installed };
  await using browser = await launchBrowser({ env, headless: true, args: ["--user-agent=zibby-test"] });
  const page = await browser.newPage();
  expect(await page.evaluate(() => navigator.userAgent)).toBe("zibby-test");
  expect(listeners()).toEqual(before);
});

test("the browser asks no host but the page's own", async () => {
  using folder = tempProject();
  const log = join(folder.path, "network.json");
  const form =
    '<form><input name="email" type="email"><input name="password" type="password"><button>Sign in</button></form>';
  await using site = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response(form, { headers: { "content-type": "text/html" } }),
  });
  // Should it ask, no name resolves.
  const args = [`--log-net-log=${log}`, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await launchBrowser({ env: { HOME: folder.path, ZIBBY_BROWSER: installed }, headless: true, args });
  const page = await browser.newPage();
  await page.goto(site.url.href);
  await page.locator("[name=email]").fill("ada@example.com");
  await page.locator("[name=password]").fill("seed-shop-1");
  await Promise.all([page.waitForURL(/email=/), page.getByRole("button").click()]);
  await browser.close();
  const hosts = (await Bun.file(log).text()).matchAll(/"url":"https?:\/\/([^/:"]+)/g);
  expect([...new Set(hosts.map(([, host]) => host))]).toEqual(["127.0.0.1"]);
});

test("--no-proxy-server sets aside the environment's proxy, whichever build of the browser runs", async () => {
  using home = tempProject();
  await using site = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("direct") });
  await using proxy = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("proxied") });
  const env = { HOME: home.path, ZIBBY_BROWSER: installed, http_proxy: proxy.url.origin };
  const args = ["--no-proxy-server", `--host-resolver-rules=MAP shop.test ${site.url.host}`];
  await using browser = await launchBrowser({ env, headless: true, args });
  const page = await browser.newPage();
  expect(await (await page.goto("http://shop.test/")).text()).toBe("direct");
});

test.each([
  ["echo 'libnss3.so: cannot open shared object file' >&2; exit 127", "libnss3.so: cannot open shared object file"],
  ["exit 0", "it quit at once."],
])("a browser that runs `%s` is reported in one line", async (script, reason) => {
  using folder = tempProject({ chrome: `#!/bin/sh\n${script}\n` });
  const setting = join(folder.path, "chrome");
  const error = await launchBrowser({ env: {}, headless: true, setting }).catch((error) => error);
  expect(error.message).toBe(`The browser ${setting} did not start: ${reason}`);
  expect(error.hint).toContain("ZIBBY_BROWSER");
});

test("a browser that never answers meets the deadline", async () => {
  using folder = tempProject({ chrome: "#!/bin/sh\nexec cat <&3 >/dev/null\n" });
  const launch = launchBrowser({ env: {}, headless: true, setting: join(folder.path, "chrome"), timeoutMs: 500 });
  await expect(launch).rejects.toThrow("it gave no answer in 0.5 s.");
});

test.each([
  ["is idle", ""],
  ["hangs", "for (;;);"],
])("no browser outlives SIGKILL while a page %s", async (_, pageScript) => {
  const program = `
    import { launchBrowser } from ${JSON.stringify(join(import.meta.dir, "launch.ts"))};
    const page = await (await launchBrowser({ env: process.env, headless: true })).newPage();
    page.on("console", () => console.log("running"));
    await page.evaluate(${JSON.stringify(`console.log("now"); ${pageScript}`)});`;
  using folder = tempProject({ "program.ts": program });
  const child = Bun.spawn([process.execPath, "program.ts"], {
    cwd: folder.path,
    env: { ...process.env, TMPDIR: folder.path },
  });
  await child.stdout.getReader().read();
  const browser = descendantsOf(child.pid);
  child.kill("SIGKILL");
  expect(browser.length).toBeGreaterThan(1);
  expect(await survivorsOf(browser)).toEqual([]);
});
