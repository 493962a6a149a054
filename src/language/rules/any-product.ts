// "Any product" leaves the choice to the tester, and "the selected product" is then that one.

import { singularOf } from "../../model/portable/singular-of";
import type { Step } from "../../model/step";
import { CHOSEN } from "../../model/steps/goals";
import { showValue, type Value } from "../../model/value";
import type { Context } from "./context";
import { before, fits } from "./pattern";
import { type Rewording, rule } from "./rewording";
import { ALL_OF_THEM, choiceOf, goodsInHand, THE_ONE } from "./slots/goods";
import { number } from "./slots/values";
import { isCapitalised, quoteToken, type Token, wording } from "./tokens";

const SORT = "[available|random|single|specific|different|more|other|in-stock]";
const ONE = `(a|an|any|any one|[at least] one|another|a second|(any|one|any one) of the) ${SORT}`;
const SEVERAL = `(multiple|several|some|a few|a couple of|at least two|two or more|more than one) ${SORT}`;
const LEAD = "add*|remove*|delete*|open*|select*|choose*|pick*|click*|tap*|view*|on|for|to|of|over|beside";
const MOST_CHOSEN = 6;

/** Such a thing is to be made, typed or picked from a list of options. */
const OF_ANOTHER_SORT = /^(add|creat)\w* (?!.*\b(cart|basket|bag)\b)|^(enter|type|fill)|drop-?down|menu|\b(new|not?)\b/;

/** To select, open or click a product is to go to its page. */
const PLAINLY: Rewording[] = [
  rule(
    "(<click>|<select>|open*|view*) [[the] (name|title|link|details|details page) (of|for)] {quote} [name|title|link|card|details|details page|detail page|page] [(from|in|on) the {list}] [to (open|view|see) [the|its] [product] details [page]]",
    "open the product {quote}",
    { list: (span) => fits("list|listing|page|homepage|catalog|catalogue|results|grid|inventory", span.slice(-1)) },
  ),
  rule(
    "<click> ({quote} (image|picture|photo|thumbnail)|the (image|picture|photo|thumbnail) of {quote})",
    "click the image in the item containing {quote}",
  ),
  rule("<click> {control} (on|of) {quote} [card|tile|row]", "click {control} for {quote}"),
];

/** A clause about one product, and the steps that choose that first. */
export type Choice = { choosing: Step[]; clause: Token[] };

/** How many are to be chosen, and the words before those that say so. */
function howMany(head: Token[], isPlural: boolean): { lead: Token[]; count: number } | undefined {
  const counted = [head, ...before(SORT, head)].map((rest) => ({
    lead: rest.slice(0, -1),
    count: number(rest.slice(-1)) ?? 0,
  }));
  return [
    ...before(ONE, head).map((lead) => ({ lead, count: 1 })),
    ...before(SEVERAL, head).map((lead) => ({ lead, count: 2 })),
    ...counted,
    ...(fits("add*|select*", head) ? [{ lead: head, count: isPlural ? 2 : 1 }] : []),
  ].find(({ lead, count }) => count > 0 && count <= MOST_CHOSEN && fits(LEAD, lead.slice(-1)));
}

/** The clauses that a deed stands for, if it is done to any product or to those in hand. */
export function choicesIn(tokens: Token[], context: Context): Choice[] | undefined {
  const at = tokens.findIndex((token) => fits("product*|item*", [token]) && !isCapitalised(token));
  const [head, [noun, ...tail]] = [tokens.slice(0, Math.max(at, 0)), tokens.slice(at)];
  if (at < 1 || !noun || OF_ANOTHER_SORT.test(wording(tokens)) || tail[0]?.quote || isCapitalised(tail[0])) return;
  const about = (lead: Token[], name: Value, choosing: Step[] = []): Choice => {
    const clause = [...lead, quoteToken(showValue(name)), ...tail];
    return { choosing, clause: PLAINLY.flatMap((plainly) => plainly(clause))[0] ?? clause };
  };
  const says = (verbs: RegExp): boolean => tokens.some(({ text }) => verbs.test(text));
  const [goods, isPlural, takesOut] = [goodsInHand(context), noun.word.endsWith("s"), says(/^(remove|delete)/i)];
  // With none in hand, "the product's name" is that of any.
  const [opening] = goods.length === 0 && fits("name|title|image", tail) ? before("[the]", head) : [];
  const isOpening = opening && fits("<click>", opening);
  const { lead, count = 0 } = (isOpening ? { lead: opening, count: 1 } : howMany(head, isPlural)) ?? {};
  if (!lead) {
    const own = before(`[${isPlural ? ALL_OF_THEM : THE_ONE}]`, head).find((rest) => fits(LEAD, rest.slice(-1)));
    // "All items" may be more than the test has put there.
    const isClear = isPlural ? takesOut && !fits("all", head.slice(-1)) : goods.length === 1;
    return own && isClear && goods.length > 0 ? goods.map((name) => about(own, name)) : undefined;
  }
  if (takesOut) return goods.length >= count ? goods.slice(0, count).map((name) => about(lead, name)) : undefined;
  if (count > 1 && !says(/^add/i)) return;
  if (lead === head && !isPlural && goods.length === 1) return goods.map((name) => about(lead, name));

  const chosen = (context.done ?? []).map(choiceOf).filter((choice) => choice !== undefined);
  return Array.from({ length: count }, () => {
    const as = `${CHOSEN} ${chosen.length + 1}`;
    const choose: Step = {
      kind: "goal",
      to: "choose",
      noun: [singularOf(noun.word)],
      as,
      except: [...chosen, ...goods],
    };
    chosen.push([{ variable: as }]);
    return about(lead, [{ variable: as }], [choose]);
  });
}
