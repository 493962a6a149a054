import { expect, test } from "bun:test";
import { Config } from "../base/project/config";
import { SharedBrowser } from "./shared-browser";
import { SpareBrowsing } from "./spare-browsing";

test("a spare context serves once, and never from a browser that is gone", async () => {
  await using browser = new SharedBrowser({ env: process.env, headless: true });
  const spare = new SpareBrowsing(browser, { root: ".", env: {}, config: Config.parse({}) });
  spare.upcoming = 5;
  expect(await spare.take()).toBeUndefined();
  const [first, second] = await Promise.all([spare.take(), spare.take()]);
  await first.context.addCookies([{ name: "id", value: "7", url: "http://127.0.0.1" }]);
  expect(await second.context.cookies()).toEqual([]);

  await (await browser.get()).close();
  expect(await spare.take()).toBeUndefined();
  expect((await spare.take()).fault()).toBeUndefined();
  expect(await spare.take()).toBeUndefined();
});
