// What a page or a part of it is said to show: names, values or a count, in some order, and not others.
import type { Tally } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before } from "../pattern";
import { isCapitalised, say, type Token } from "../tokens";
import { attachments, merged } from "./attachments";
import { type Fact, factsOf, type Reading, type Said } from "./facts";
import { longName, verbatim } from "./names";
import { entered } from "./references";
import { things } from "./subjects";
import { afterTally, counted, only, tally } from "./tallies";
import { isItemNoun } from "./vocabulary";

export const NONE: Tally = { how: "exactly", number: ["0"] };
const CONTRAST = "(,|but|and|, but) (not|no)|instead of|rather than|in place of|(,|but|and) nothing about";
export const IN_ORDER =
  "[,] (in (that|this|the following|the below|below|following) (order|sequence)|in order|from top to bottom)";

/** What follows "no" or "neither". In a denial, "A or B" denies both. */
export function withoutDenial(tokens: Token[], said: Said): { words: Token[]; isDenial: boolean; isTwice: boolean } {
  const [denied] = isCapitalised(tokens[0]) ? [] : after("no [any]|neither|none of", tokens);
  const isDenial = Boolean(denied ?? said.not);
  const words = (denied ?? tokens).flatMap((token) => (isDenial && /^n?or$/.test(token.word) ? say(",") : token));
  return { words, isDenial, isTwice: Boolean(denied && said.not) };
}

/** "A, but not B": the words before the contrast, and the facts that deny what follows it. */
export function withoutContrast(tokens: Token[], said: Said, context: Context): { words: Token[]; denials?: Fact[] } {
  const cut = said.not ? -1 : tokens.findIndex((_, at) => after(CONTRAST, tokens.slice(at)).length > 0);
  if (cut < 0) return { words: tokens, denials: [] };
  const [rest = []] = after(CONTRAST, tokens.slice(cut));
  const others = things(withoutDenial(rest, { not: true }).words, context, said.isListed ? "last" : "first");
  const isList = before("the (list|table)", rest)[0]?.length === 0;
  return {
    words: tokens.slice(0, cut),
    denials: isList ? counted([], NONE, said) : others && factsOf(others, { ...said, not: true }),
  };
}

function inOrder(facts: Reading): Reading {
  // Words that were taken for a value would be left out of the order.
  if (!facts || facts.some(({ not, subject, tally }) => not || !(subject ?? tally))) return;
  const names = facts.flatMap((fact) => fact.tally?.names ?? fact.subject ?? []);
  const own = [...new Map(names.map((name) => [JSON.stringify(name), name])).values()];
  const pairs = own
    .slice(1)
    .map((next, index): Fact => ({ kind: "fact", places: facts[0]?.places, subject: own[index], next }));
  return pairs.length > 0 && [...facts, ...pairs];
}

/** "No other cards": just those that the lines before have named. */
function noOthers(tokens: Token[], said: Said, context: Context): Fact[] | undefined {
  const [[noun, ...rest] = []] = after(said.not ? "any (other|more)" : "no (other|more)", tokens);
  const [where] = isItemNoun(noun?.word)
    ? [attachments(rest, context)]
    : after("nothing else", tokens).map((words) => attachments(words, context));
  const named = context.topic?.named?.map((subject) => ({ subject }));
  if (!named || !where || where.details?.length) return;
  const count: Tally = { how: "exactly", number: [String(named.length)] };
  return counted(named, count, { ...said, ...merged(said, where), not: undefined });
}

export function shown(all: Token[], said: Said, context: Context): Reading[] {
  const colon = all.findIndex(({ word }) => word === ":");
  const [lead] = colon > 0 ? before(IN_ORDER, all.slice(0, colon)) : [];
  const [ordered] = lead
    ? [[...lead, ...all.slice(colon)]]
    : [...before(IN_ORDER, all), ...after(`${IN_ORDER} ,`, all)];
  if (ordered) return shown(ordered, { ...said, isOrdered: true }, context).map(inOrder);

  const details = entered(all, context);
  if (details) return [!said.not && factsOf([{ details }], said)];
  const others = noOthers(all, said, context);
  if (others) return [others];
  const [any] = said.not ? after("any", all) : [];
  const none = any && tally([...say("no"), ...any], context);
  if (none) return [counted([], none, { ...said, not: undefined })];
  // "The page says Offer ends at 5 pm" has one text, and no record with a value.
  const isSentence =
    said.isQuoting && isCapitalised(all[0]) && !all.some(({ quote, word }) => quote || /^(,|and|not|but)$/.test(word));
  const sentence = isSentence ? verbatim(all) : undefined;
  if (sentence) return [factsOf([{ details: [{ ...sentence, isPart: true }] }], said)];
  const counts = all.slice(0, 8).flatMap((_, end) => {
    const count = tally(all.slice(0, end + 1), context);
    return count ? [afterTally(count, all.slice(end + 1), said, context)] : [];
  });
  const { words: tokens, isDenial, isTwice } = withoutDenial(all, said);
  if (isTwice) return [];
  const { words, denials } = withoutContrast(tokens, { ...said, not: isDenial || undefined }, context);
  const isList =
    said.isListed || said.isOrdered || said.places?.some(({ kind }) => /^(list|column|options)$/.test(kind ?? ""));
  const named = things(words, context, isList ? "last" : "first");
  const wanted = named && factsOf(named, { ...said, not: isDenial || undefined });
  const placed = denials?.map((fact) => ({ ...fact, places: fact.places ?? wanted?.[0]?.places }));
  const subject = isDenial ? undefined : longName(all);
  return [
    only(all, said, context),
    ...counts,
    wanted && placed && [...wanted, ...placed],
    subject && factsOf([{ subject }], said),
  ];
}
