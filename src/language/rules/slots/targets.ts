// The one parser of target phrases: the "Remove" button in the second row of the "Cart" table.
import { isOneOf, KINDS, type Kind } from "../../../model/element-kinds";
import type { Target } from "../../../model/target";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { isRecordKind, KIND_OF_NOUN } from "../nouns";
import { after, fits } from "../pattern";
import { isCapitalised, type Token, toValue, wording, written } from "../tokens";
import { NEVER_IN_NAMES, ordinalOf, PREPOSITIONS, QUALIFIERS } from "../words";
import { isOwnNoun } from "./descriptions";
import { theCheckbox, theField } from "./references";
import { number, stated } from "./values";

const LONGEST_NAME = 7;
const CSS =
  /^([#.][a-z_-]|\[[a-z]|(a|div|span|ul|ol|li|nav|input|button|form|table|tr|td|h\d|p|img|section|main|header|footer)[.#[])/i;

/** Words between a quoted name and its noun that add nothing: the "Active" filter link. */
const IDLE = "[filter|navigation|nav|menu|action|submit|form|toolbar|sort|toggle|dropdown]";
const NAMED =
  "named|called|labelled|labeled|titled|headed|saying|reading|(that|which) (says|reads)|with [the] (text|label|name|title|placeholder [text])";
const CONTAINING = "containing [the text]|(that|which) (contains|has|shows)|with|matching|showing";

const RELATIONS: [pattern: string, relate: (head: Target, other: Target) => Target | undefined][] = [
  ["(to|on) the right of|right of", (head, of) => beside(head, "right", of)],
  ["(to|on) the left of|left of", (head, of) => beside(head, "left", of)],
  ["above", (head, of) => beside(head, "above", of)],
  ["under", (head, other) => under(head, other, isControl(other.kind) ? other.kind : undefined)],
  ["below|beneath|underneath", (head, other) => under(head, other, other.kind ?? "text")],
  ["in|inside [of]|within|on|from|of|at", (head, other) => (isScope(other) ? { ...head, within: other } : undefined)],
  ["for", (head, other) => (isScope(other) ? { ...head, within: other } : undefined)],
  [
    "in|inside [of]|within|from",
    (head, other) => (other.quoted && !other.kind ? { ...head, within: other } : undefined),
  ],
  ["for|next to|beside|near|on|of", (head, of) => beside(head, "for", of)],
];

export function isScope({ kind, css }: Target): boolean {
  return (
    css !== undefined || (kind !== undefined && (KINDS[kind].holds === true || kind === "dropdown" || kind === "cell"))
  );
}

function isProper({ quoted, name }: Target): boolean {
  return quoted === true || (typeof name?.[0] === "string" && /^[\p{Lu}\d#]/u.test(name[0]));
}

/** Nothing is filed under one of these, so what is "under" it is drawn below it. */
export function isControl(kind?: Kind): boolean {
  return isOneOf(kind, "field", "searchBox", "editor", "button", "checkbox", "radio", "switch");
}

function under(head: Target, other: Target, below?: Kind): Target | undefined {
  const kind = other.kind === "column" ? "column" : "section";
  return isProper(other)
    ? { ...head, within: { ...other, kind, phrase: undefined, ...(below && { below }) } }
    : undefined;
}

function beside(
  head: Target,
  side: NonNullable<Target["near"]>["side"],
  { within, ...of }: Target,
): Target | undefined {
  if (head.kind === "column" && side === "for" && isProper(of))
    return { ...head, within: { ...of, kind: "row", within } };
  // After "the checkbox for", one plain word is a name too.
  const isWord = Boolean(head.kind ?? head.quoted) && /^\S+$/.test(showValue(of.name ?? [])) && side === "for";
  return (isProper(of) || of.kind || isWord) && !head.near
    ? { ...head, near: { side, of }, ...(within && { within }) }
    : undefined;
}

const isLowerCase = (tokens: Token[]): boolean => !tokens.some(isCapitalised);

function nounOf(tokens: Token[]): Kind | undefined {
  return KIND_OF_NOUN.get(wording(tokens));
}

/** Unquoted words that could be a name, and hold nothing that ought to have been understood. */
function isName(tokens: Token[]): boolean {
  const [first] = tokens;
  if (!first || tokens.length > LONGEST_NAME) return false;
  const hasCapital = isCapitalised(first);
  return tokens.every(({ word, text }, index) => {
    if (!word || /^[.,;:]$|[()<>[\]"“”]|^https?:|^\/\w/.test(word) || /['’]s$/.test(word)) return false;
    // "Try it out" and "What needs to be done?" are names for all that.
    if (NEVER_IN_NAMES.has(word) && !(hasCapital && index > 0 && index < tokens.length - 1 && word === "it"))
      return false;
    if (/^(the|an?)$/.test(text) && (!hasCapital || PREPOSITIONS.has(tokens[index - 1]?.word ?? ""))) return false;
    if (hasCapital) return !(QUALIFIERS.has(text) && PREPOSITIONS.has(tokens[index - 1]?.word ?? ""));
    return !QUALIFIERS.has(word) && !(PREPOSITIONS.has(word) && index === 0) && tokens.length <= 4;
  });
}

function nameOf(tokens: Token[], context: Context): Target | undefined {
  const [first] = tokens;
  if (tokens.length === 1 && first?.quote === "`" && CSS.test(first.text)) return { css: first.text };
  const name = stated(tokens, context);
  if (name) return name.length ? { name, quoted: true } : undefined;
  return isName(tokens) ? { name: toValue(tokens) } : undefined;
}

function pronoun(tokens: Token[], context: Context): Target | undefined {
  if (fits("it", tokens)) return context.last;
  const field = theField(tokens, context);
  if (field) return field;
  const [rest] = after("that|this|the same|its", tokens);
  const kind = rest && nounOf(rest);
  if (!kind) return;
  if (isRecordKind(kind)) return context.record && { ...context.record, kind };
  if (kind === "field") return context.field;
  return context.last?.kind === kind || !context.last?.kind ? context.last : undefined;
}

function described(tokens: Token[], context: Context): Target | undefined {
  const whole = fits("text area|textarea", tokens) ? "editor" : nounOf(tokens);
  if (whole) {
    // "Click Menu" names a thing; "click the menu" names a kind.
    return isCapitalised(tokens[0]) && tokens.length === 1
      ? { name: toValue(tokens) }
      : whole === "text"
        ? { name: toValue(tokens) }
        : { kind: whole };
  }
  for (let cut = 1; cut < tokens.length; cut++) {
    const [before, rest] = [tokens.slice(0, cut), tokens.slice(cut)];
    const leading = nounOf(before);
    if (leading) {
      const isRecord = isRecordKind(leading);
      const ordinal = KINDS[leading].holds
        ? number(rest.map((token) => ({ ...token, word: token.word.replace("#", "") })))
        : undefined;
      if (ordinal && !isCapitalised(before[0])) return { kind: leading, ordinal };
      const linked = (pattern: string): Target | undefined =>
        after(pattern, rest)
          .map((name) => nameOf(name, context))
          .find((name) => name && (isProper(name) || name.css));
      // 'The row where Email is "a@b.c"' is the row that has that cell.
      const [, ...condition] = isRecord && fits("where|whose", rest.slice(0, 1)) ? rest : [];
      const cell = condition.at(-2)?.word === "is" ? stated(condition.slice(-1), context) : undefined;
      if (cell && nameOf(after("[the]", condition.slice(0, -2))[0] ?? [], context))
        return { name: cell, quoted: true, kind: leading };
      const containing = linked(CONTAINING);
      const name =
        linked(isRecord || leading === "field" ? `${NAMED}|for|of` : NAMED) ??
        (rest.length === 1 && rest[0]?.quote ? nameOf(rest, context) : undefined) ??
        (isLowerCase(before) &&
        isCapitalised(rest[0]) &&
        !rest.some(({ word }) => PREPOSITIONS.has(word)) &&
        !nounOf(rest.slice(-1))
          ? nameOf(rest, context)
          : undefined);
      if (name ?? containing) return { ...(name ?? { ...containing, partial: true }), kind: leading };
    }
    const kind = after(IDLE, rest)
      .toReversed()
      .slice(0, before[0]?.quote ? 2 : 1)
      .map(nounOf)
      .find(Boolean);
    // "The New Task" is a name; 'the "Milk" task' says what the name belongs to.
    const name = kind && !(kind === "text" && isCapitalised(rest[0])) && nameOf(before, context);
    if (name && !PREPOSITIONS.has(before.at(-1)?.word.replace(/^(in|on)$/, "") ?? ""))
      return { ...name, kind, ...(!name.quoted && !name.css && { phrase: toValue(tokens) }) };
  }
  return nameOf(tokens, context);
}

/** 'The "Milk" task', 'the member "Jo"': the app's own noun for what the quoted name belongs to. */
function withOwnNoun(tokens: Token[], context: Context): Target | undefined {
  const [noun = ""] = tokens.flatMap(({ text, quote }) => (quote ? [] : [text]));
  const isNoun = isOwnNoun(noun, tokens[0]?.quote !== undefined);
  const quoted = tokens.filter(({ quote }) => quote);
  return isNoun && quoted.length === 1 ? nameOf(quoted, context) : undefined;
}

/** After a preposition such a noun needs no article: 'for user "ada"'. A page shows a record's number among other words. */
function recordNamed(all: Token[], context: Context): Target | undefined {
  const [tokens = all] = after("the", all);
  const isOwn = tokens.length === 2 && tokens[1]?.quote && !nounOf(tokens.slice(0, 1)) && !stated(all, context);
  const record = isOwn ? withOwnNoun(tokens, context) : undefined;
  return record && /^#\d+$/.test(tokens[1]?.text ?? "") ? { ...record, partial: true } : record;
}

/** 'The post containing "Hello"' is read as a row. Only a place may be named so, since a missing place never passes. */
function recordHolding(tokens: Token[], context: Context): Target | undefined {
  const [noun, ...rest] = after("the", tokens)[0] ?? [];
  if (!noun || noun.quote || !isOwnNoun(noun.text)) return;
  const row = described([{ word: "row", text: "row" }, ...rest], context);
  return rest.length > 1 && row?.quoted && row.kind === "row" ? row : undefined;
}

function head(tokens: Token[], context: Context): Target | undefined {
  const known =
    pronoun(tokens, context) ?? (tokens.length > 1 && stated(tokens, context) ? nameOf(tokens, context) : undefined);
  if (known) return known;
  const [first, ...rest] = tokens[0]?.text === "the" || tokens[0]?.text === "The" ? tokens.slice(1) : tokens;
  if (!first) return;
  const ordinal = !isCapitalised(first) && rest.length > 0 ? ordinalOf(first.word) : undefined;
  const end = fits("top|topmost|bottom", [first]) && !isCapitalised(first) ? nounOf(rest) : undefined;
  if (isRecordKind(end)) return { kind: end, ordinal: first.word === "bottom" ? -1 : 1 };
  const counted = ordinal ? described(rest, context) : undefined;
  // "The first name field" is not the first of the name fields.
  if (counted?.name && !counted.quoted && /^\p{Ll}/u.test(written(rest)))
    return /^name\b/.test(wording(rest))
      ? described(
          [{ word: first.word, text: first.text.replace(/^./, (letter) => letter.toUpperCase()) }, ...rest],
          context,
        )
      : { ...counted, ordinal };
  // "The first row 7" has two places.
  if (counted) return counted.ordinal ? undefined : { ...counted, ordinal };
  return (
    described([first, ...rest], context) ??
    (tokens.length === 3 && rest.length === 1 ? withOwnNoun([first, ...rest], context) : undefined)
  );
}

export function target(tokens: Token[], context: Context): Target | undefined {
  if (tokens.length > 30) return;
  const ticked = theCheckbox(tokens, context);
  if (ticked) return ticked;
  const own = head(tokens, context);
  if (own?.quoted || own?.css || (own && isScope(own) && !own.phrase)) return own;
  for (let cut = 1; cut < tokens.length - 1; cut++) {
    if (
      !/^(to|on|right|left|above|under|below|beneath|underneath|in|inside|within|from|of|at|for|next|beside|near)$/.test(
        tokens[cut]?.word ?? "",
      )
    )
      continue;
    const before = head(tokens.slice(0, cut), context);
    if (!before || before.within) continue;
    for (const [pattern, relate] of RELATIONS) {
      const related = after(pattern, tokens.slice(cut))
        .map((rest) => recordNamed(rest, context) ?? target(rest, context) ?? recordHolding(rest, context))
        .map((other) => other && relate(before, other))
        .find(Boolean);
      // "Sign up for Newsletter" may be one name after all, so the page is asked for that first.
      if (related) return own ? { ...related, whole: own } : related;
    }
  }
  return own;
}

/** A target to act on or to read. A control has no section, so what is below one is found by its position. */
export function elementTarget(tokens: Token[], context: Context): Target | undefined {
  const found = target(tokens, context);
  if (!found?.within || !isControl(found.within.below)) return found;
  const { within, ...own } = found;
  const { below: kind, ...control } = within;
  return beside(own, "below", { ...control, kind });
}

/** Puts a target inside a scope, outside any that it has already. */
export function inside(inner: Target, scope?: Target): Target {
  return scope
    ? {
        ...inner,
        ...(inner.whole && { whole: inside(inner.whole, scope) }),
        within: inner.within ? inside(inner.within, scope) : scope,
      }
    : inner;
}
