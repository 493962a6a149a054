import type { Locator, Page } from "playwright-core";
import { ancestry } from "./ancestry";
import { chooseCollections, type Sought } from "./choose-collections";
import { collectionsIn } from "./collections-in";
import { describeItem } from "./describe-item";
import { hasMorePages } from "./has-more-pages";
import { hasVirtualList } from "./has-virtual-list";
import { headerOver } from "./header-over";
import { indexDrawnText } from "./index-drawn-text";
import { isOfOneMake } from "./is-of-one-make";
import { isPluralName } from "./is-plural-name";
import { isUnanswered } from "./is-unanswered";
import { makeOf } from "./make-of";
import { ownFrames } from "./own-frames";
import { perceive } from "./perceive";
import { rateCollection } from "./rate-collection";
import { repeatsIn } from "./repeats-in";
import { stemsOf } from "./stems-of";
import { type Collection, surveyCollections } from "./survey-collections";
import { tableIn } from "./table-in";
import { titlesOver } from "./titles-over";

/** The collections on a page, or in a part of it, that fit a line best. The code for it reaches the page only now. */
export async function readCollections(scope: Page | Locator, sought: Sought): Promise<Collection[]> {
  const finding = [ancestry, perceive, indexDrawnText, makeOf, isOfOneMake, tableIn, headerOver, repeatsIn];
  const choosing = [collectionsIn, stemsOf, isPluralName, titlesOver, rateCollection, chooseCollections];
  const source = [...finding, ...choosing, isUnanswered, describeItem, hasMorePages, hasVirtualList].join("\n");
  // As JSON, thousands of rows cross many times faster.
  const survey = new Function(`${source}\nreturn JSON.stringify((${surveyCollections})(...arguments));`);
  const roots = "goto" in scope ? ownFrames(scope).map((frame) => frame.locator(":root")) : [scope];
  const answers = await Promise.all(roots.map((root) => root.evaluateAll(survey as () => string, sought)));
  const all: Collection[] = answers.flatMap((answer) => JSON.parse(answer));
  return all.some(({ isNamed }) => isNamed) ? all.filter(({ isNamed }) => isNamed) : all;
}
