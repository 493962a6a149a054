// Interactions that take more than one Playwright call.
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";

export const fixture = (name: string): string => join(import.meta.dir, "../specs/fixtures", name);

/** Answers the next native dialog and resolves to its message. A string is typed into a prompt. */
export function answerDialog(page: Page, answer: boolean | string): Promise<string> {
  return new Promise((resolve) => {
    page.once("dialog", async (dialog) => {
      if (answer === false) await dialog.dismiss();
      else await dialog.accept(answer === true ? undefined : answer);
      resolve(dialog.message());
    });
  });
}

export async function download(page: Page, trigger: Locator): Promise<{ name: string; content: string }> {
  const [file] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  return { name: file.suggestedFilename(), content: await Bun.file(await file.path()).text() };
}

export async function openInNewTab(page: Page, trigger: Locator): Promise<Page> {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), trigger.click()]);
  await tab.waitForLoadState();
  return tab;
}

export async function drag(page: Page, source: Locator, target: Locator): Promise<void> {
  await source.hover();
  await page.mouse.down();
  const box = await target.boundingBox();
  if (!box) throw new Error("The drop target is not visible");
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 15 });
  await page.waitForTimeout(300);
  await page.mouse.up();
}
