import { expect, mock, test } from "bun:test";
import { Config } from "../project/config";
import { launchBrowser } from "./launch";
import { Scene } from "./scene";

test("a page that hangs is waited for once, and is read again when it answers", async () => {
  await using browser = await launchBrowser({ env: process.env, headless: true });
  const asked = Promise.withResolvers();
  const released = Promise.withResolvers();
  await using site = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch({ url }) {
      if (url.endsWith("/held")) await Promise.all([asked.resolve(), released.promise]);
      return new Response("<title>Shop</title>", { headers: { "content-type": "text/html" } });
    },
  });
  const { timeouts } = Config.parse({ timeouts: { navigation: 1_500, step: 1_500 } });
  const scene = await Scene.open(await browser.newContext(), {
    timeouts,
    onFront() {},
    onRequest() {},
    onPassword() {},
  });
  await scene.page.goto(site.url.href);
  const hanging = scene.page.evaluate("const r = new XMLHttpRequest(); r.open('GET', '/held', false); r.send()");
  await asked.promise;

  const look = mock(() => scene.page.evaluate("document.title"));
  const outcome = () => scene.read(look).catch((error) => error.problem.reason);
  expect([await outcome(), await outcome()]).toEqual(Array(2).fill("The page did not respond for 3 s."));
  expect(look).toHaveBeenCalledTimes(1);

  released.resolve();
  await hanging;
  await scene.page.evaluate("0");
  expect(await outcome()).toBe("Shop");
});
