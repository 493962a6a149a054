import type { Locator } from "playwright-core";

/** Whether each element is drawn after the one before it: lower down, or further right on the same line. */
export async function inReadingOrder(...elements: Locator[]): Promise<boolean> {
  const boxes = await Promise.all(elements.map((element) => element.boundingBox()));
  return boxes.slice(1).every((box, index) => {
    const previous = boxes[index];
    if (!box || !previous) return false;
    const isSameLine =
      Math.abs(box.y + box.height / 2 - previous.y - previous.height / 2) < Math.max(box.height, previous.height) / 2;
    return isSameLine ? box.x > previous.x : box.y > previous.y;
  });
}
