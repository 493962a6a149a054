import { expect, mock, test } from "bun:test";
import { getEventListeners } from "node:events";
import { sharedBrowser } from "../../tests/support/browser";
import { Config } from "../base/project/config";
import { Browsing } from "./browsing";

const browser = await sharedBrowser().get();

test("a page that hangs is waited for once, and is read again when it answers", async () => {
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
  const browsing = await Browsing.open(await browser.newContext(), {
    timeouts,
    onFront() {},
    onRequest() {},
    onPassword() {},
  });
  await browsing.page.goto(site.url.href);
  const hanging = browsing.page.evaluate("const r = new XMLHttpRequest(); r.open('GET', '/held', false); r.send()");
  await asked.promise;

  const look = mock(() => browsing.page.evaluate("document.title"));
  const outcome = () => browsing.read(look).catch((error) => error.problem.reason);
  expect([await outcome(), await outcome()]).toEqual(Array(2).fill("The page did not respond for 3 s."));
  expect(look).toHaveBeenCalledTimes(1);

  released.resolve();
  await hanging;
  await browsing.page.evaluate("0");
  expect(await outcome()).toBe("Shop");
});

test("a test's signal does not keep a closed context in memory", async () => {
  const context = await browser.newContext();
  const signal = AbortSignal.any([new AbortController().signal]);
  await Browsing.open(context, { timeouts: Config.parse({}).timeouts, signal });
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await context.close();
  expect(getEventListeners(signal, "abort")).toHaveLength(0);
});
