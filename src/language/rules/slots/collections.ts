// The words for a collection and its items: "every product in the cart", 'the "Tasks" list'.

import { singularOf } from "../../../model/portable/singular-of";
import type { StepOf } from "../../../model/step";
import type { Items } from "../../../model/steps/collections";
import type { Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { isRecordKind, KIND_OF_NOUN } from "../nouns";
import { after, fits } from "../pattern";
import { isCapitalised, quoteToken, type Token, wording, written } from "../tokens";
import { isReserved, NUMBERS, ORDINALS, ordinalOf, STATES } from "../words";
import { type Bound, bounded } from "./bounds";
import { type List, listOf } from "./listed";
import { ordering } from "./ordering";
import { target } from "./targets";
import { amount, number, stated } from "./values";

/** Some items, or a part of each. */
export type Several = { items: Items; part?: string /** The line names a list or a table. */; isHeld?: boolean };

/** `count` stands in for `which` in "two rows show…", and beside it in "all 4 rows show…". */
export type Subject = Several & { which?: StepOf<"each">["which"]; count?: Bound; isNone?: true };

/** These name a part of each item, not the items. */
const PARTS = /^(price|cost|amount|total|name|title|date|rating|status|quantity|category|description|score|value)$/;
/** Things that a page has several of, or counts, without their being a collection's items. */
const NO_ITEMS =
  /^(error|warning|alert|violation|problem|page|screen|step|star|time|second|minute|hour|day|week|character|word|letter|digit|point|change|request|window|download|duplicate|thing|one|login|visit|update|number|count|sum|url|focu|content)$/;
const VERBS =
  /^(show|display|contain|include|list|say|read|see|appear|cost|be|been|gone|sorted|ordered|there|an?|the)s?$/;
const DEGREES = /^(more|fewer|less|most|extra|additional|ascending|descending|increasing|decreasing)$/;
const SHOWN = "shown|displayed|visible";
const THIS_PAGE = "on (this|the current|the first|the) (page|screen)";

const ofPlural = (word: string): string | undefined => [singularOf(word)].find((one) => one !== word);

function isPlainWord({ word }: Token): boolean {
  const isTaken = isReserved(word);
  return (
    /^\p{L}[\p{L}-]+$/u.test(word) &&
    !isTaken &&
    !VERBS.test(word) &&
    !DEGREES.test(word) &&
    ![...NUMBERS, ...ORDINALS].includes(word)
  );
}

/** "Product", "search results", "product names". */
function nounIn(tokens: Token[], form: "one" | "many" | "either"): Several | undefined {
  if (tokens.length === 0 || tokens.length > 3 || !tokens.every(isPlainWord)) return;
  const words = tokens.map(({ word }) => word);
  const last = words.pop() ?? "";
  const single = ofPlural(last);
  if (form === "many" ? !single : form === "one" && single) return;
  const head = single ?? last;
  const before = words.join(" ").replace(/^(search|table|list|data)$/, "");
  if (PARTS.test(head))
    return head === "value" && !before ? undefined : { items: { noun: before || undefined }, part: head };
  const kind = KIND_OF_NOUN.get([...words, head].join(" ")) ?? KIND_OF_NOUN.get(head);
  if (NO_ITEMS.test(head) || (kind && !isRecordKind(kind) && !/^(file|folder)$/.test(head))) return;
  return { items: { noun: `${before} ${head}`.trim() } };
}

/** A column, a label or a word for a part: '"Status"', "unit price", 'the "Due" column'. */
function part(all: Token[]): string | undefined {
  const [named = all] = after("the|a|an|its|their", all);
  const tokens = named.length > 1 && fits("column|value|cell|field", named.slice(-1)) ? named.slice(0, -1) : named;
  if (tokens.length === 1 && tokens[0]?.quote) return tokens[0].text.includes("{{") ? undefined : tokens[0].text;
  const isName = (token: Token): boolean =>
    isPlainWord(token) || /^(first|last|created|updated|added)$/.test(token.word);
  const isThing = KIND_OF_NOUN.has(wording(tokens.slice(-1))) || fits("<message>", tokens);
  const isPart = tokens.length > 0 && tokens.length <= 3 && tokens.every(isName) && (!isThing || fits("title", tokens));
  return isPart ? written(tokens) : undefined;
}

/** 'The "Tasks" list', "the table", "the product grid", "the list of orders". */
function holder(all: Token[], context: Context): Items | undefined {
  const [tokens = all] = after("the", all);
  const HOLDERS = "list|listing|table|grid|feed";
  const isTable = tokens.some(({ word }) => word === "table");
  const [named] = after(`(${HOLDERS}) of`, tokens);
  if (fits(HOLDERS, tokens)) return isTable ? { noun: "row" } : {};
  const before = fits(HOLDERS, tokens.slice(-1)) ? tokens.slice(0, -1) : [];
  const own = named ? nounIn(named, "many") : before.some(isCapitalised) ? undefined : nounIn(before, "either");
  if (own && !own.part) return { noun: `${own.items.noun}${isTable ? " row" : ""}` };
  // A remembered list still goes by its name.
  const within = target(all, { ...context, remembered: [] });
  return within?.name && /^(list|table|section)$/.test(within.kind ?? "") ? { within } : undefined;
}

function placed({ items, part: own }: Several, tokens: Token[], context: Context): Several | undefined {
  const [place] = after("in|inside|within|of|on|under", tokens);
  if (!place?.length) return;
  const results: Items | undefined = fits("the [search|filtered] results", place) ? {} : undefined;
  const outer = holder(place, context) ?? results;
  if (outer?.within) return { items: { ...items, within: outer.within }, part: own };
  const isGeneral = !items.noun || isRecordKind(KIND_OF_NOUN.get(items.noun));
  const words = isGeneral || outer?.noun === "row" ? [items.noun, outer?.noun].join(" ").split(" ") : [];
  if (outer) return { items: { ...items, noun: [...new Set(words)].join(" ").trim() || items.noun }, part: own };

  const found = target([quoteToken("anything"), ...tokens], context);
  const isSection = fits("in|inside|within", tokens.slice(0, 1)) && place.length <= 3 && !fits("<page>", place);
  const within: Target | undefined = found?.within ?? (isSection ? target(place, context) : undefined);
  return within && !within.below && !found?.near ? { items: { ...items, within }, part: own } : undefined;
}

/** A noun with the words around it that say where the things are. */
function described(all: Token[], form: "one" | "many" | "either", context: Context): Several | undefined {
  const [tokens = all] = after(`${SHOWN}|listed|returned|remaining`, all);
  for (let end = Math.min(3, tokens.length); end > 0; end--) {
    const noun = nounIn(tokens.slice(0, end), form);
    const [rest = []] = after(`[[that (is|are)] (${SHOWN}|listed|returned)] [${THIS_PAGE}]`, tokens.slice(end));
    const several = noun && (rest.length > 0 ? placed(noun, rest, context) : noun);
    const isThisPage = all.some((token) => fits(`${SHOWN}|page|screen`, [token])) || undefined;
    if (several) return { ...several, items: { ...several.items, isThisPage } };
  }
}

/** '"Status"', 'value in the "Status" column'. */
function column(tokens: Token[], context: Context): Several | undefined {
  const [rest] = after("(value|values|cell|cells|entry|entries) (in|of|under)", tokens);
  const named = rest ?? tokens;
  const found = named.some(({ word }) => word === "column") ? target(named, context) : undefined;
  if (found?.kind === "column" && found.name && !found.ordinal && (rest || fits("the", tokens.slice(0, 1))))
    return { items: { noun: "row", within: found.within }, part: showValue(found.name) };
  const name =
    !rest && tokens[0]?.quote && fits("[value|values|cell|cells]", tokens.slice(1)) && part(tokens.slice(0, 1));
  return name ? { items: {}, part: name } : undefined;
}

export function quantityOf(tokens: Token[], context: Context): Bound | undefined {
  return bounded(tokens, (rest) => {
    const count = number(rest);
    if (count !== undefined) return [String(count)];
    return rest.length === 1 && rest[0]?.text.includes("{{") ? stated(rest, context) : amount(rest);
  });
}

/** "4 products", "at least one row in the table". */
function tally(tokens: Token[], context: Context): (Several & { count: Bound }) | undefined {
  for (let cut = 1; cut < Math.min(tokens.length, 6); cut++) {
    const start = tokens.slice(0, cut);
    const count = fits("no", start) ? { how: "exactly" as const, number: ["0"] } : quantityOf(start, context);
    const isOne = /^[01]$/.test(showValue(count?.number ?? []));
    const several = count && described(tokens.slice(cut), isOne ? "either" : "many", context);
    if (several && !/[^\d,]/.test(count.number.filter((one) => typeof one === "string").join("")))
      return { ...several, count };
  }
}

function quantified(tokens: Token[], context: Context): Subject | undefined {
  const each = (start: string, form: "one" | "many" | "either", hasColumns = false): Several | undefined =>
    after(start, tokens)
      .map((rest) => described(rest, form, context) ?? (hasColumns ? column(rest, context) : undefined))
      .find(Boolean);
  const every =
    each("(every|each) [single]", "one", true) ?? each("all [of] [the]|(every one|each [one]) of the", "many", true);
  if (every) return { ...every, which: "every" };
  const none = each("no", "either", true) ?? each("none of the", "many", true);
  if (none) return { ...none, which: "every", isNone: true };
  const some = each("some|at least one|one or more", "either") ?? each("(some|[at least] one) of the", "many");
  if (some) return { ...some, which: "some" };
  const [counted] = after("all [the]", tokens);
  const all = counted && tally(counted, context);
  if (all) return all.count.how === "exactly" ? { ...all, which: "every" } : undefined;
  const isAllLast = fits("the", tokens.slice(0, 1)) && fits("all|each", tokens.slice(-1));
  const trailing = isAllLast ? described(tokens.slice(1, -1), "many", context) : undefined;
  return trailing ? { ...trailing, which: "every" } : tally(tokens, context);
}

/** "The first product", "row 2", 'the "Apron" card'. */
function single(all: Token[], context: Context): Subject | undefined {
  const [tokens = all] = after("the", all);
  const [first, ...rest] = tokens;
  const word = first?.word ?? "";
  const position = ordinalOf(word);
  const placedOne = position && !isCapitalised(first) ? described(rest, "one", context) : undefined;
  // "The last name" is a label.
  if (position && placedOne)
    return placedOne.part && !placedOne.items.noun ? undefined : { ...placedOne, which: position };
  const numbered = word === "row" && !rest[0]?.quote ? number(rest) : undefined;
  if (numbered) return { items: { noun: "row" }, which: numbered };
  const [name = []] = first?.quote ? [[first]] : after("(row|card|product) [for]", tokens);
  const called = name[0]?.quote ? stated(name, context) : undefined;
  const noun =
    first?.quote && rest.length > 0 ? described(rest, "one", context) : { items: { noun: word || undefined } };
  return called && noun && !("part" in noun && noun.part) ? { ...noun, which: { called } } : undefined;
}

/** Adds "the price of …" and "…'s price" to a reader of subjects. */
function withPart(read: typeof single): typeof single {
  return (tokens, context) => {
    const whole = read(tokens, context);
    if (whole) return whole;
    for (const [cut, { word, text }] of tokens.entries()) {
      if (!/^(of|for|in|on)$|'s?$/.test(word)) continue;
      const [before, rest] = [tokens.slice(0, cut), tokens.slice(cut + 1)];
      const owner = word.replace(/(?<=s)'$|'s$/, "");
      const isLink = /^(of|for|in|on)$/.test(word);
      const name = isLink ? part(before) : owner !== word ? part(rest) : undefined;
      const words = isLink ? rest : [...before, { word: owner, text: text.slice(0, owner.length) }];
      const subject = name ? read(words, context) : undefined;
      const isPlural = name && PARTS.test(ofPlural(name) ?? "");
      if (subject && !subject.part) return { ...subject, part: isPlural ? ofPlural(name) : name };
    }
  };
}

/** A collection as a whole: "the products", 'the "Tasks" list', "the prices". */
function collection(tokens: Token[], context: Context): Several | undefined {
  const end = [4, 3].map((length) => tokens.length - length).find((at) => at > 0 && fits(THIS_PAGE, tokens.slice(at)));
  const items = holder(tokens.slice(0, end), context);
  if (items)
    return { items: { ...items, isThisPage: end ? true : undefined }, isHeld: items.within?.kind !== "section" };
  return after("[all] [the]", tokens)
    .map((rest) => described(rest, "many", context))
    .find(Boolean);
}

/** "In stock", "sold out": a state in the line's own words. */
function description(tokens: Token[]): Value | undefined {
  const [rest = tokens] = after("in|on|out of", tokens);
  const isWord = (token: Token): boolean => isPlainWord(token) || /^(active|available|new)$/.test(token.word);
  const isOtherCheck =
    STATES.some(({ words }) => fits(words, tokens)) ||
    tokens.some((token) =>
      fits("<shown>|<hidden>|<gone>|empty|blank|unique|unchanged|loaded|aligned|order|back", [token]),
    );
  return rest.length > 0 && rest.length <= 2 && rest.every(isWord) && !isOtherCheck ? [written(tokens)] : undefined;
}

/** Texts that do not start in the middle of a list. */
function listed(tokens: Token[], context: Context): List<Value> | undefined {
  return fits(",|and|or|nor", tokens.slice(0, 1)) ? undefined : listOf(tokens, (one) => stated(one, context));
}

export const COLLECTION_READERS = {
  /** "Every product", "no row", "2 of them", "the price of each card". */
  subject: withPart(quantified),
  /** One item, or a part of it. */
  oneItem: withPart(single),
  collection,
  columnOf: column,
  tally,
  listed,
  part,
  extent: quantityOf,
  ordering,
  description,
};
