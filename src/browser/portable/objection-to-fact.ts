import type { Page } from "playwright-core";
import { exploreMap } from "./explore-map";
import { readPageMap } from "./read-page-map";
import { sightOf } from "./sight-of";
import { textPattern } from "./text-pattern";
import type { Objection } from "./weigh-collections";
import type { SaidFact } from "./weigh-fact";
import { weighStatement } from "./weigh-statement";

/** Why a fact is not known to be true of a page. Undefined where it is, and a person can see that. */
export async function objectionToFact(page: Page, fact: SaidFact): Promise<Objection | undefined> {
  const map = exploreMap(await readPageMap(page));
  const { objection, evidence = [] } = weighStatement(map, fact);
  if (objection) return objection;
  for (const span of evidence.filter((one) => !map.isIn(one, "entry", "hint"))) {
    const words = map.textOf(span).trim();
    const { hindrance } = words ? await sightOf(page, { words: textPattern(words) }) : {};
    if (hindrance) return { reason: `"${words}" is on the page, but nobody can see it: it is ${hindrance}.` };
  }
}
