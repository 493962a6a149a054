import { expect, test } from "bun:test";
import { sharedBrowser } from "../../../tests/support/browser";
import { despiteRedraws } from "./acting";

const browser = await sharedBrowser().get();

test("an action whose element was drawn anew is tried again, until its time is up", async () => {
  const page = await browser.newPage();
  await page.setContent('<input value="old">');
  const stale = await page.$("input");
  await stale.evaluate((input) => input.replaceWith(input.cloneNode()));
  const time = new AbortController();
  const options = { timeout: 30_000, signal: time.signal };

  const subjects = [stale, page.locator("input")];
  await despiteRedraws(() => subjects.shift().selectText(), options);
  await page.keyboard.type("new");
  expect(await page.inputValue("input")).toBe("new");

  time.abort();
  expect(await despiteRedraws(() => stale.selectText(), options).catch(({ name }) => name)).toBe("AbortError");
});
