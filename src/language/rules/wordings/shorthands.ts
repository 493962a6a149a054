import { nounsFor } from "../nouns";
import { after, before, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { isMarkedLiteral } from "../slots/descriptions";
import { isCapitalised, quoteToken, say, type Token, wording, written } from "../tokens";
import { NEVER_IN_NAMES, PREPOSITIONS } from "../words";
import { bracketsIn } from "./brackets";

const CORNER = "(top|upper|bottom|lower) (left|right) [corner]|top-left|top-right|bottom-left|bottom-right";
const NOUN = nounsFor("menu", "button", "link", "tab");

const isPlain = ({ word }: Token): boolean =>
  /^\p{L}[\p{L}-]*$/u.test(word) &&
  !NEVER_IN_NAMES.has(word) &&
  !PREPOSITIONS.has(word) &&
  !/^(not?|never)$/.test(word);
const isProper = (span: Token[]): boolean =>
  span.length <= 4 && span.every((one) => isPlain(one) && isCapitalised(one));

const isLower = (span: Token[]): boolean =>
  span.length <= 2 && span.every((token) => isPlain(token) && !isCapitalised(token));

const SPANS: Spans = {
  changes: (span) => fits("set*|change*|update*|edit*|clear*|<fill>|<type>|<tick>|<untick>|<select>", span),
  quoteFirst: (span) => Boolean(after("[the]", span)[0]?.[0]?.quote),
  notIt: (span) => !fits("it", span.slice(0, 1)),
  lower: isLower,
  // 'Search box holds "A"' is a statement.
  sought: (span) => isLower(span) && !fits("box|field|bar|input|result*", span.slice(0, 1)),
  proper: (span) =>
    (span.length === 1 && Boolean(span[0]?.quote)) ||
    (isCapitalised(span[0]) && span.length <= 4 && span.every(isPlain)),
  control: (span) =>
    span.length <= 4 &&
    (before(`${NOUN}|icon`, span).length > 0 || Boolean(span[0]?.quote) || fits("ok|yes|no|x", span)),
  field: (span) => span.length <= 4 && before("field|box", span).length > 0,
  file: (span) => span.length === 1 && /\.\w{2,4}$/.test(span[0]?.text ?? ""),
  label: (span) => span.length <= 3 && span.every(isPlain),
  literal: (span) => span.length === 1 && (Boolean(span[0]?.quote) || isMarkedLiteral(span)),
  name: (span) => span.length <= 4 && span.every((token) => token.quote || isPlain(token)),
};
const reword = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

/** "The menu (top right)", "the account menu (Ada Lovelace)". */
const withBracketsInWords: Rewording = (tokens) => {
  const { start = [], inner: gloss = [], end = [] } = bracketsIn(tokens) ?? {};
  if (start.length === 0) return [];
  if (fits(CORNER, gloss)) return [[...start, ...say("at the"), ...gloss, ...end]];
  const [article, called, noun] = start.slice(-3) as [Token, Token, Token?];
  const isNamed = noun && article.word === "the" && !called.quote && !isCapitalised(called) && fits(NOUN, [noun]);
  return isNamed && isProper(gloss) ? [[...start.slice(0, -2), ...gloss, noun, ...end]] : [];
};

/** "Maya's row". */
const withoutOwner: Rewording = (tokens) => {
  const at = tokens.findIndex(
    ({ text }, index) => /^\p{Lu}.*['’]s$/u.test(text) && fits("row|card", tokens.slice(index + 1, index + 2)),
  );
  const text = tokens[at]?.text.slice(0, -2);
  return text && at > 0 ? [tokens.toSpliced(at, 1, ...say("the"), { text, word: text.toLowerCase() })] : [];
};

/** In "Add a member named Ada Lovelace", the name runs to the end. */
const withNameQuoted: Rewording = (tokens) => {
  const at = tokens.findIndex(({ word }) => /^(named|called|titled)$/.test(word)) + 1;
  const name = tokens.slice(at);
  return at > 0 && name.length > 0 && isProper(name) && fits("add*|create*", tokens.slice(0, 1))
    ? [[...tokens.slice(0, at), quoteToken(written(name))]]
    : [];
};

/** "Click Don't save", "the can't sign in? link": a contraction in a name is no negation, and no clause. */
const withNameAsWritten: Rewording = (tokens) => {
  const [rest] = after("<click> [the]", tokens);
  const [name = []] = rest ? [...before(NOUN, rest), rest] : [];
  const words = name.flatMap((token, at) =>
    name[at - 1]?.contraction ? [] : { ...token, text: token.contraction ?? token.text },
  );
  const isMarked = name !== rest || /^\p{Lu}/u.test(words[0]?.text ?? "");
  const goesOn = name.some(({ text, quote }) => quote || /^(and|then|but|if|in|on)$/.test(text));
  if (!rest || words.length === name.length || words.length > 7 || !isMarked || goesOn) return [];
  return [[...say("click the"), { text: written(words), word: "name" }, ...rest.slice(name.length)]];
};

/** '"A" on one line and "B" on the next' is one text. */
const withLinesJoined: Rewording = (tokens) => {
  const at = tokens.findIndex((_, index) =>
    /^" on (one|the first) line and " on the (next|second)\b/.test(wording(tokens.slice(index))),
  );
  const second = tokens.findIndex(({ quote }, index) => quote && index > at);
  const [rest] = at > 0 ? after("on the (next|second) [line|one]", tokens.slice(second + 1)) : [];
  const text = `${tokens[at]?.text}\n${tokens[second]?.text}`;
  return rest ? [[...tokens.slice(0, at), quoteToken(text), ...rest]] : [];
};

const TOOL = "(with|using|via|through|by (clicking|pressing|using) [on])";

export const SHORTHANDS: Rewording[] = [
  withNameAsWritten,
  withLinesJoined,
  reword(
    `(confirm*|cancel*|close*|dismiss*|submit*|save*) [it|the {label}] ${TOOL} {control:control}`,
    "click {control}",
  ),
  reword(
    `(delete*|remove*|edit*|open*|archive*) [the] [{noun:lower}] {record:proper} ${TOOL} {control:control}`,
    "click {control} for {record}",
  ),
  reword("<click> [the] [{noun:lower}] (titled|named|called) {rest}", "open the {noun} named {rest}"),
  reword("(switch*|turn*) the {label} to {value:proper}", "set the {label} to {value}"),
  reword("assign* (it|the {label}) to {value:name}", "select {value} from the assignee dropdown"),
  reword("{verb:changes} [back] (its|my|your|his|her|their) {rest}", "{verb} the {rest}"),
  reword("give* (it|the {noun:lower}) (the|a|an) {label} [of] {literal}", "fill {label} with {literal}"),
  reword(`(start*|begin*|open*) (a|an|the) {label} ${TOOL} {rest:quoteFirst}`, "click {rest}"),
  reword(
    "move* [the (card|task|ticket|issue|item)] {record:proper} (to|into) {value:proper}",
    "drag {record} to the {value} column",
  ),
  reword("<select> [the] file {file:file}", "upload {file}"),
  reword(
    "((go*|navigate*|return*) [back] to|open*|view*) the (list|overview) of [all] {label}",
    "go to the {label} page",
  ),
  reword("(skip* {control:field}|do not (<fill>|<type>) (a|an|the|any) {control:label})", "leave {control} empty"),
  reword(
    "submit* the form (with [all] [the] (empty|blank) fields|with [all] [the] fields [left] (empty|blank)|empty|blank)",
    "submit the empty form",
  ),
  reword("give* {rest:notIt}", "enter {rest}"),
  reword("edit* the {label} as {literal}", "set the {label} to {literal}"),
  reword("(replace*|overwrite*|correct*) the {quote} (with|to) {literal}", "set {quote} to {literal}"),
  reword("<type> {value:any} as (a|an) {label}", "type {value} as the {label}"),
  reword("search* [for] [the|a] [{noun:lower}] by {by:lower} {value:proper}", "search for {value}"),
  reword("(go*|navigate*|return*) [back] to the list", "go to the list page"),
  reword("search* [the] {noun:sought} {value:proper}", "search for {value}"),
  reword("open* the {form:proper} form", "click {form}"),
  reword("set* {label} {value:proper}", "set {label} to {value}"),
  withBracketsInWords,
  withoutOwner,
  withNameQuoted,
  reword("<click> [it] (again|once more) (when|once) it (asks|reads|says|shows) {quote}", "click {quote}"),
  reword(
    "(open*|(go*|navigate*) to) {name} (from|in|via|through|under) the {menu:name} menu",
    "select {name} from the {menu} menu",
  ),
  reword("[(open*|(go*|navigate*) to) [the]] {menu:name} menu (>|->|→) {name}", "select {name} from the {menu} menu"),
  reword("(replace*|overwrite*|correct*) the {label} (with|to) {literal}", "set the {label} to {literal}"),
  reword("{deed} (in|on|from) the (left|right|left-hand|right-hand) (sidebar|side bar)", "{deed} in the sidebar"),
  reword("<type> {value} (in|into) its {field}", "type {value} into the {field} in that section"),
  // A box that holds a field is a part of the page.
  reword("<type> {value} <into> {field} in the {quote} box", "type {value} into {field} in the {quote} section"),
  reword("<type> the {label} , {literal}", "fill {label} with {literal}"),
  rule("<type> {literal} under {field}", "type {literal} into {field}", {
    ...SPANS,
    field: (span) => !/,| (and|then) /.test(wording(span)),
  }),
];
