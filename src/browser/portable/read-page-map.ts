import type { Page } from "playwright-core";
import { ancestry } from "./ancestry";
import { collectionsIn } from "./collections-in";
import { hasMorePages } from "./has-more-pages";
import { hasVirtualList } from "./has-virtual-list";
import { headerOver } from "./header-over";
import { indexDrawnText } from "./index-drawn-text";
import { isOfOneMake } from "./is-of-one-make";
import { isUnanswered } from "./is-unanswered";
import { kindsOfBlock } from "./kinds-of-block";
import { makeOf } from "./make-of";
import { mapPage, type PageMap } from "./map-page";
import { ownFrames } from "./own-frames";
import { perceive } from "./perceive";
import { repeatsIn } from "./repeats-in";
import { tableIn } from "./table-in";

/** One map of a page and of its own frames that are seen. The code for it reaches the page only now. */
export async function readPageMap(page: Page): Promise<PageMap> {
  const finding = [ancestry, perceive, indexDrawnText, makeOf, isOfOneMake, tableIn, headerOver, repeatsIn];
  const source = [...finding, collectionsIn, hasMorePages, hasVirtualList, isUnanswered, kindsOfBlock].join("\n");
  const draw = new Function(`${source}\nreturn JSON.stringify((${mapPage})(document.documentElement));`);
  const whole: PageMap = { text: "", blocks: [], topics: "", leftOver: "" };
  for (const frame of ownFrames(page)) {
    if (frame.parentFrame() && !(await (await frame.frameElement()).isVisible())) continue;
    const { text, blocks, topics, leftOver }: PageMap = JSON.parse(await frame.evaluate(draw as () => string));
    const [shift, count] = [whole.text.length, whole.blocks.length];
    for (const { from, to, parent, ...block } of blocks)
      whole.blocks.push({ ...block, from: from + shift, to: to + shift, parent: parent < 0 ? -1 : parent + count });
    whole.text += `${text}\n`;
    whole.topics ||= topics;
    whole.leftOver += `${leftOver}\n`;
  }
  return whole;
}
