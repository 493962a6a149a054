// Words that only help a person to spot a control, or that give a value by the way: 'the green "New" (+) button'.

import { meaningsOf } from "../../likeness/synonyms";
import { KIND_OF_NOUN } from "../nouns";
import { after, before, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { isMarkedLiteral, isOwnNoun, isVague, tellsOfValue } from "../slots/descriptions";
import { isCapitalised, isLiteral, quoteToken, say, type Token, wording, written } from "../tokens";
import { NEVER_IN_NAMES, NUMBERS, ORDINALS } from "../words";
import { type Brackets, bracketsIn } from "./brackets";

export const LOOKS = "(big|small|large|little|primary|main|red|green|blue|orange|yellow|grey|gray|black|white|purple)";
const EDGE =
  "(top|bottom|upper|lower|left|right|start|end|top-left|top-right|bottom-left|bottom-right|right-hand|left-hand)";
const POSITION = `(at|in|on) the ${EDGE} [${EDGE}] [corner|side]`;
const SIDE = "(above|(to|on) the (left|right) of)";
const NOUN = "button|link|icon|tab|menu|checkbox|field|box|dropdown";
/** How a name is drawn. */
const SHAPE = "(pill|chip|chevron|arrow|symbol|logo|thumbnail|breadcrumb|bubble)";
/** The number says how the icon is drawn, and not which one is meant. */
const STROKES = "[the] (three|3) [vertical|horizontal] (dots|lines|bars) [icon]";
const TABLE_HEAD = "((table|table's|grid|column) (header|headers|heading|head) [row]|header row)";

const narrows = ({ word }: Token): boolean =>
  NEVER_IN_NAMES.has(word) ||
  [...NUMBERS, ...ORDINALS].includes(word) ||
  /^(not?|never|only|last|other|another|held|holding|shift|ctrl|alt|cmd)$|^\d|\w{3}ed$/.test(word);

/** '"More" (down arrow)', "the edit (pencil) icon", "the page (F5)". After a capital, the brackets may be in a name. */
const withoutPicture: Rewording = (tokens) => {
  const { start = [], inner = [], end = [] } = bracketsIn(tokens) ?? {};
  const isBesideName =
    !isCapitalised(start.at(-1)) ||
    fits(NOUN, end.slice(0, 1)) ||
    fits(NOUN, inner.slice(-1)) ||
    inner[0]?.text === "the";
  const isPicture =
    fits(STROKES, inner) ||
    (inner.length <= 9 && !inner.some(narrows) && (!inner.some(isCapitalised) || /^f\d+$/.test(wording(inner))));
  const isOfControl = after("<click>|<hover>|go* to|open*|expand*|refresh*|reload*", start).length > 0;
  const isPlace = fits(`${EDGE} [${EDGE}] [corner]`, inner);
  // A goal such as "Delete the task" confirms and saves unasked, so there the advice matters.
  const isPlainDeed = after("<click>|<type>|<fill>|<select>|<tick>|open*", start).length > 0;
  const isAdvice = isPlainDeed && /^do not \w+( \w+)?$/.test(wording(inner));
  return isAdvice || (isOfControl && isBesideName && isPicture && !isPlace) ? [[...start, ...end]] : [];
};

const SPANS: Spans = {
  opening: (span) => wording(span) === "(",
  closing: (span) => wording(span) === ")",
  rank: (span) => span.length === 1 && [...ORDINALS, "last"].includes(wording(span)),
  where: (span) => after("in|on|from|at|under", span).length > 0,
  pointing: (span) => fits("<click>|<select>|<hover>|expand*|collapse*|double-click*|right-click*", span),
  // In 'the "Lamp" star', the noun is a control of its own.
  noun: (span) =>
    span.length === 1 &&
    isOwnNoun(span[0]?.text ?? "") &&
    (fits("filter", span) || meaningsOf(wording(span)).length === 0) &&
    !KIND_OF_NOUN.has(wording(span)),
  place: (span) => span.length <= 5 && !fits("page|screen|window", span),
  words: (span) =>
    span.length <= 2 && span.every((token) => /^[a-z]+$/.test(token.text) && !token.quote && !narrows(token)),
  deed: (span) =>
    span.length > 1 &&
    after("<click>|<hover>|<type>|<select>|<tick>|accept*|confirm*|dismiss*|close*|open*", span).length > 0,
};
const reword = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

/** 'The dialog's "Save" button' is in the dialog. 'The note's "More" menu' is the page's one such menu. */
const withOwnerLast: Rewording = (tokens) => {
  const at = tokens.findIndex(
    ({ text }, index) => /^[a-z]+['’]s$/.test(text) && fits("the|that|this", tokens.slice(index - 1, index)),
  );
  const [noun, owned] = [tokens[at]?.text.slice(0, -2) ?? "", tokens.slice(at + 1)];
  if (at < 2 || owned.length > 3 || !fits(NOUN, owned.slice(-1))) return [];
  const place = KIND_OF_NOUN.has(noun) ? [...say("in"), ...tokens.slice(at - 1, at), ...say(noun)] : [];
  return [[...tokens.slice(0, at - 1), ...say("the"), ...owned, ...place]];
};

export const GLOSSES: Rewording[] = [
  withoutPicture,
  withOwnerLast,
  // The quote is the control's own name, and the words before it only say how it looks.
  reword(
    "{verb:pointing} [on|over] [the] {words} (icon|button|link|symbol) {opening} {quote} {closing} [{place:where}]",
    "{verb} {quote} {place}",
  ),
  reword(
    "{verb:pointing} [on|over] the {words} {opening} {quote} {closing} (icon|button|link|symbol) [{place:where}]",
    "{verb} {quote} {place}",
  ),
  reword(`<click> [the] {quote} [link|column|heading] in the ${TABLE_HEAD} [again]`, "click the {quote} column header"),
  reword("<click> the {rank} row's {rest}", "click the {rest} in the {rank} row"),
  reword("<click> page [number] {quote} {place:where}", "click {quote} {place}"),
  reword("<type> {quote} (in|into) the {name:quote} column filter", "type {quote} into the field in the {name} column"),
  reword("(open*|go* to|visit*) {address} , which does not exist", "open {address}"),
  reword("{deed} (that|which) (appears|opens|shows up|pops up|comes up|is (shown|displayed))", "{deed}"),
  reword(`<click> the ${LOOKS} [${LOOKS}] {quote} [{rest}]`, "click the {quote} {rest}"),
  reword(`<click> the {quote} [tag|label] ${SHAPE} [{rest}]`, "click {quote} {rest}"),
  reword("<click> the {words} (name|title|link) {quote} [{rest}]", "click {quote} {rest}"),
  reword("{verb:pointing} the {quote} {noun} {place:where}", "{verb} {quote} {place}"),
  // The page must then have just one such control.
  reword(`{deed} (${SIDE} (it|the {words})|(below|under) (it|the (title|heading|editor|article)))`, "{deed}"),
  // What stands at the edge of a table or a list may well lie outside it.
  reword(
    `{deed} (${POSITION} of|below|above|under|beneath|underneath) the [{words}] (form|table|list|grid|fields)`,
    "{deed}",
  ),
  reword(`{deed} ${POSITION} of the {place}`, "{deed} in the {place}"),
];

/** The words for a value, the value itself with what introduces it, and the rest of the clause. */
function exampleIn(tokens: Token[]): Brackets | undefined {
  const cut = tokens.findLastIndex((token) => fits("e.g|eg|like|,", [token]));
  return (
    bracketsIn(tokens) ?? (cut > 1 ? { start: tokens.slice(0, cut), inner: tokens.slice(cut), end: [] } : undefined)
  );
}

/** A value in brackets, or after "e.g.", needs no quotes: "Enter a wrong password (sesame-1)". */
export const withExampleQuoted: Rewording = (tokens) => {
  const example = after("<type>|<fill>|search*", tokens).length > 0 && !tokens.some(isLiteral) && exampleIn(tokens);
  if (!example) return [];
  const { start, inner, end } = example;
  const [value = []] = after("[e.g|eg|like|such as] [,|:]", inner);
  const [told = start] = before(",", start);
  // In "the amount (USD)" and "the name, city" nothing says that a value follows.
  const isAnnounced =
    after("e.g|eg|like|such as", inner).length > 0 ||
    ((told.some(({ word }) => isVague(word)) || fits("username|password|email", told.slice(-1))) &&
      (inner[0]?.word !== "," || /[\d@]/.test(written(value))));
  const isValue =
    value.length <= 4 &&
    (value.length === 1 || value.every((token) => isMarkedLiteral([token]))) &&
    !tellsOfValue(value) &&
    !fits("optional|required|above|below", value);
  const isDescribed = !told.slice(1).some((token) => isCapitalised(token) || /@/.test(token.text));
  const quote = quoteToken(written(value));
  return isAnnounced && isValue && isDescribed ? [[...told, ...say("e.g"), quote, ...end]] : [];
};
