// The products that a test has in hand, by what it has chosen, put into the cart and taken out again.

import { describeStep, isGoal, type Step, targetsOf, traitsOf } from "../../../model/step";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { type Token, wording, written } from "../tokens";
import { listOf } from "./listed";
import { number } from "./values";

export const THE_ONE =
  "(the|that|this) [same|selected|chosen|clicked|correct|added|previously added]|selected|chosen|added|same";
export const ALL_OF_THEM =
  "(both|all) [of] [the] [selected|chosen|added]|the [same|selected|chosen|added|previously added]|selected|added";

const ADDS = /^add to (cart|basket|bag)$/i;
const REMOVES = /^(remove|delete)\b/i;

/** The control that a step uses, and the record that it is for. */
function deedOf(step: Step): { control: string; record?: Value } {
  if (isGoal(step)) return { control: step.deed ?? "", record: step.name };
  const [target] = targetsOf(step);
  const { name, quoted } = target?.near?.of ?? target?.within ?? {};
  // "The lamp" is not the product's title.
  const isTitle = quoted || !/^\p{Ll}/u.test(showValue(name ?? []));
  return { control: showValue(target?.name ?? []), record: isTitle ? name : undefined };
}

/** The product whose page a step leads to. One word alone is more likely a size or a colour. */
function openedBy(step?: Step): Value | undefined {
  if (!step || isGoal(step)) return step?.to === "openRecord" ? step.name : undefined;
  const { name, quoted, near } = targetsOf(step)[0] ?? {};
  const isTitle = quoted && !near && /^(?!add|back|continue|view)\S+ /i.test(showValue(name ?? []));
  return traitsOf(step).onlyPresses && isTitle ? name : undefined;
}

export const choiceOf = (step: Step): Value | undefined =>
  isGoal(step) && step.as ? [{ variable: step.as }] : undefined;

export function goodsInHand({ done = [] }: Context): Value[] {
  const goods = new Map<string, Value>();
  for (const [at, step] of done.entries()) {
    const { control, record = ADDS.test(control) ? openedBy(done[at - 1]) : undefined } = deedOf(step);
    const taken = choiceOf(step) ?? (ADDS.test(control) ? record : undefined);
    if (taken) goods.set(showValue(taken), taken);
    if (!REMOVES.test(control)) continue;
    // Where the line does not say which one went, none is known to be left.
    if (record) goods.delete(showValue(record));
    else goods.clear();
  }
  return [...goods.values()];
}

/** The test's last deed, but for those that stay on their page whichever that is. */
function lastMove({ done = [] }: Context): string {
  const staysPut = (step: Step): boolean =>
    REMOVES.test(deedOf(step).control) || /^(reload|fill|answer|confirm)/.test(describeStep(step));
  const last = done.findLast((step) => !staysPut(step));
  return last ? describeStep(last) : "";
}

/** Whether the test is still where it last put something into the cart. */
export const isAtShelf = (context: Context): boolean => /\badd to (cart|basket|bag)/i.test(lastMove(context));
export const isAtCart = (context: Context): boolean => /cart|basket/i.test(lastMove(context)) && !isAtShelf(context);

/** The products that "the added item" or "both products" are. */
function goodsMeant(tokens: Token[], context: Context): Value[] | undefined {
  const [[one], [all]] = [before("product|item", tokens), before("products|items", tokens)];
  const goods = one || all ? goodsInHand(context) : [];
  if (one) return fits(`[${THE_ONE}]`, one) && goods.length === 1 ? goods : undefined;
  const isCounted = fits("both", tokens.slice(0, 1)) ? goods.length === 2 : goods.length > 0;
  return all && fits(`[${ALL_OF_THEM}]`, all) && isCounted ? goods : undefined;
}

function productPart(all: Token[]): string | undefined {
  const [tokens = all] = after("[a|an|the|its|their] [product|item]", all);
  const [name] = before("button", tokens);
  if (name?.length) return name.length <= 3 ? `${written(name)} button` : undefined;
  if (fits("image*|picture*|photo*|thumbnail*", tokens)) return "image";
  return fits("name*|title*|price*|description*", tokens)
    ? wording(tokens).replace(/s$/, "").replace("title", "name")
    : undefined;
}

export const SHOP_READERS = {
  goodsMeant,
  /** "A name, a price and an image". */
  productParts: (tokens: Token[]) => [listOf(tokens, productPart)].find((list) => !list?.isEither)?.items,
  /** A whole number, which may be in quotes. */
  count: ([token, more]: Token[]) =>
    token && !more && !token.text.includes(".") ? number([{ ...token, word: token.text.toLowerCase() }]) : undefined,
};
