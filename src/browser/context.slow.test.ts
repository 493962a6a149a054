import { describe, expect, test } from "bun:test";
import { sharedBrowser } from "../../tests/support/browser";
import { loopbackProxy } from "../../tests/support/loopback-proxy";
import { Config } from "../base/project/config";
import { configSecrets } from "../base/project/config-secrets";
import { openContext, scriptHeaders, scriptOptions } from "./context";

const browser = await sharedBrowser().get();

const open = (settings) => openContext(browser, { root: ".", env: {}, config: Config.parse(settings) });

/** Serves `?html=`, redirects to `?to=`, demands a login under /private, and remembers each request by its path. */
function site(host = "127.0.0.1") {
  const seen = {};
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, searchParams } = new URL(request.url);
      seen[pathname] = { ...request.headers.toJSON(), body: await request.text() };
      if (searchParams.has("to")) {
        const headers = { location: searchParams.get("to"), "set-cookie": searchParams.get("cookie") ?? "" };
        return new Response("", { status: 307, headers });
      }
      if (pathname === "/private" && request.headers.get("authorization") !== `Basic ${btoa("ann:sesame")}`) {
        return new Response("", { status: 401, headers: { "www-authenticate": "Basic" } });
      }
      const headers = { "content-type": searchParams.get("type") ?? "text/html", "access-control-allow-origin": "*" };
      return new Response(searchParams.get("html") ?? "ok", { headers });
    },
  });
  const origin = `http://${host}:${server.port}`;
  const url = (path, query = {}) => `${origin}${path}?${new URLSearchParams(query)}`;
  return { origin, url, seen, [Symbol.dispose]: () => server.stop(true) };
}

test("device, viewport, locale and time zone reach the page", async () => {
  using app = site();
  const viewport = { width: 401, height: 703 };
  await using context = await open({ device: "iPhone 13", viewport, locale: "de-DE", timezone: "Asia/Tokyo" });
  const page = await context.newPage();
  await page.goto(app.url("/", { html: '<meta name="viewport" content="width=device-width">' }));
  const facts = await page.evaluate(() => [innerWidth, devicePixelRatio, navigator.language, new Date(0).getHours()]);
  expect(facts).toEqual([401, 3, "de-DE", 9]);
  expect(app.seen["/"]["user-agent"]).toContain("iPhone");
});

test("downloads are accepted", async () => {
  using app = site();
  await using context = await open({});
  const page = await context.newPage();
  await page.goto(app.url("/", { html: '<a download href="/file">Get</a>' }));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("a")]);
  expect(await Bun.file(await download.path()).text()).toBe("ok");
});

test("HTTP credentials go only to their origin", async () => {
  using app = site();
  using other = site();
  await using context = await open({ httpCredentials: { username: "ann", password: "sesame", origin: app.origin } });
  const page = await context.newPage();
  expect((await page.goto(app.url("/private"))).status()).toBe(200);
  await page.goto(other.url("/private")).catch(() => {});
  expect(other.seen["/private"]).not.toHaveProperty("authorization");
});

test("a proxy with a login carries the requests and their headers", async () => {
  using app = site();
  using proxy = await loopbackProxy("pat:gate");
  await using context = await open({
    proxy: { server: proxy.server, username: "pat", password: "gate" },
    headers: { [app.origin]: { "X-Token": "t" } },
  });
  await (await context.newPage()).goto(app.url("/"));
  expect(proxy.requests).toContain(`GET ${app.url("/")}`);
  expect(app.seen["/"]["x-token"]).toBe("t");
});

describe("headers per origin", () => {
  test("follow a redirect into their origin and within it, never out of it", async () => {
    using app = site();
    using other = site();
    await using context = await open({
      headers: { [app.origin]: { "X-Token": "t", "accept-language": "fr" } },
      httpCredentials: { username: "ann", password: "sesame", origin: app.origin },
    });
    const page = await context.newPage();
    await page.goto(other.url("/1", { to: app.url("/2", { to: app.url("/private", {}) }) }));
    await page.goto(app.url("/3", { to: other.url("/4") }));
    await page.evaluate((url) => fetch(url, { method: "POST", body: "b" }), app.url("/5"));
    await page.goto(app.url("/"));
    await page.evaluate((url) => fetch(url, { method: "POST", body: "b" }), app.url("/6", { to: other.url("/7") }));
    for (const path of ["/2", "/private", "/3", "/5", "/6"]) {
      expect(app.seen[path]).toMatchObject({ "x-token": "t", "accept-language": "fr" });
    }
    for (const path of ["/1", "/4", "/7"]) expect(other.seen[path]).not.toHaveProperty("x-token");
    expect(other.seen["/7"].body).toBe("b");
  });

  test("reach frames, popups and workers", async () => {
    using app = site("localhost");
    using other = site();
    await using context = await open({ headers: { [app.origin]: { "X-Token": "t" } } });
    const page = await context.newPage();
    await page.goto(other.url("/", { html: `<iframe src="${app.url("/frame", { html: "<img src=/image>" })}">` }));
    const [popup] = await Promise.all([
      page.waitForEvent("popup"),
      page.evaluate((url) => void window.open(url), app.url("/popup")),
    ]);
    const worker = app.url("/worker", { type: "text/javascript", html: "fetch('/work').then(() => postMessage(1))" });
    await popup.evaluate((url) => new Promise((done) => new Worker(url).addEventListener("message", done)), worker);
    for (const path of ["/frame", "/image", "/popup", "/work"]) expect(app.seen[path]["x-token"]).toBe("t");
  });

  test("leave the page's cookies alone, and end with the context", async () => {
    using app = site();
    const first = await open({ headers: { [app.origin]: { "X-Token": "t" } } });
    await first.addCookies([{ name: "id", value: "7", url: app.origin }]);
    await (await first.newPage()).goto(app.url("/first"));
    await first.close();
    await using second = await open({});
    await (await second.newPage()).goto(app.url("/second"));
    expect(app.seen["/first"]).toMatchObject({ cookie: "id=7", "x-token": "t" });
    expect(app.seen["/second"]).not.toHaveProperty("x-token");
  });

  test("let a redirect change a cookie, and carry none to another host", async () => {
    using app = site("localhost");
    using other = site();
    await using context = await open({ headers: { [app.origin]: { Cookie: "gate=1" } } });
    await context.addCookies([{ name: "id", value: "7", url: app.origin }]);
    const page = await context.newPage();
    await page.goto(app.url("/login", { cookie: "id=8", to: app.url("/home", { to: other.url("/away") }) }));
    expect(app.seen["/home"].cookie).toBe("id=8; gate=1");
    expect(other.seen["/away"]).not.toHaveProperty("cookie");
  });

  test("a Cookie header joins the page's cookies, once however many contexts are open", async () => {
    using app = site();
    await using _other = await open({ headers: { [app.origin]: { Cookie: "gate=1" } } });
    await using context = await open({ headers: { [app.origin]: { Cookie: "gate=1" } } });
    const page = await context.newPage();
    await page.goto(app.url("/first", { html: "<script>document.cookie = 'id=7'</script>" }));
    await page.goto(app.url("/second"));
    expect(app.seen["/first"].cookie).toBe("gate=1");
    expect(app.seen["/second"].cookie.split("; ").sort()).toEqual(["gate=1", "id=7"]);
  });
});

describe("for a generated script", () => {
  test("a default config needs no options", () => {
    expect(scriptOptions(Config.parse({}))).toEqual({});
  });

  test("a device is spelt out", () => {
    const options = scriptOptions(Config.parse({ device: "iPhone 13", timezone: "UTC" }));
    expect(options).toMatchObject({ isMobile: true, viewport: { width: 390 }, timezoneId: "UTC" });
    expect(options).not.toHaveProperty("defaultBrowserType");
  });

  test("each secret is a placeholder that configSecrets names", () => {
    const config = Config.parse({
      httpCredentials: { username: "ann", password: "one" },
      proxy: { server: "proxy.test:1", password: "two" },
      headers: {
        "https://a.test": { "X-Api-Key": "three", "X-Team": "qa" },
        "https://b.test": { "x-api-key": "four", Authorization: "Bearer five" },
      },
    });
    expect(scriptOptions(config)).toEqual({
      httpCredentials: { username: "ann", password: "{{HTTP_PASSWORD}}" },
      proxy: { server: "proxy.test:1", password: "{{PROXY_PASSWORD}}" },
    });
    expect(scriptHeaders(config)).toEqual({
      "https://a.test": { "X-Api-Key": "{{HEADER_X_API_KEY}}", "X-Team": "qa" },
      "https://b.test": { "x-api-key": "{{HEADER_X_API_KEY_2}}", Authorization: "{{HEADER_AUTHORIZATION}}" },
    });
    expect(configSecrets(config)).toEqual({
      HTTP_PASSWORD: "one",
      PROXY_PASSWORD: "two",
      HEADER_X_API_KEY: "three",
      HEADER_X_API_KEY_2: "four",
      HEADER_AUTHORIZATION: "Bearer five",
      HEADER_AUTHORIZATION_TOKEN: "five",
    });
  });
});
