import type { Locator } from "playwright-core";

/** Drags as a hand does. Sortable lists need several moves, and a moment over the target, before they take a drop. */
export async function dragAndDrop(source: Locator, target: Locator): Promise<void> {
  const { mouse } = source.page();
  await source.hover();
  const start = await source.boundingBox();
  await mouse.down();
  if (start) await mouse.move(start.x + start.width / 2 + 8, start.y + start.height / 2 + 8, { steps: 4 });
  await target.scrollIntoViewIfNeeded();
  const end = await target.boundingBox();
  if (!end) throw new Error(`${target} went away during the drag`);
  for (const steps of [12, 1, 1, 1, 1, 1, 1, 1, 1]) {
    await mouse.move(end.x + end.width / 2, end.y + end.height / 2, { steps });
    await target
      .page()
      .evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }
  await mouse.up();
}
