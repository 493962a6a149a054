import type { Frame, Locator, Page } from "playwright-core";
import { perceive } from "./perceive";

/** The text that a person sees in a page or an element, frames included. `drawn` adds it again in the case that CSS draws. */
export async function shownText(scope: Page | Frame | Locator, { drawn = true } = {}): Promise<string> {
  const root = "goto" in scope ? scope.locator(":root") : scope;
  const views = await root.evaluateAll(perceive);
  const texts = views.flatMap((view) => (drawn && view.drawn !== view.text ? [view.text, view.drawn] : [view.text]));
  if (root.page().frames().length > 1) {
    const owners = root.locator("iframe, frame");
    const [handles, seen] = await Promise.all([owners.elementHandles(), owners.evaluateAll(perceive)]);
    for (const handle of handles.filter((_, index) => seen[index]?.seen)) {
      const frame = await handle.contentFrame();
      if (frame?.url()) texts.push(await shownText(frame, { drawn }));
    }
  }
  return texts.join("\n");
}
