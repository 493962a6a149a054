// Constructions that are said more plainly by other statements: "A and B are 1 and 2", 'a disabled "Save" button'.
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { number } from "../slots/values";
import { isCapitalised, say, type Token, wording } from "../tokens";
import { ORDINALS, STATES } from "../words";
import { segmentsOf } from "./attachments";
import { looksLiteral, withoutArticle } from "./names";
import { isFiniteVerb, isItemNoun, isPlainWord, isPlural, isRecordNoun, RECORDS } from "./vocabulary";

const isPhrase = (span: Token[]): boolean =>
  !span.some((token) => isFiniteVerb(token) || /^(not?|never|if|when|then|or|:)$/.test(token.text));
const isSingle = (span: Token[]): boolean => isPhrase(span) && segmentsOf(span).length === 1 && span.length <= 10;
const endsIn = (nouns: string) => (span: Token[]) =>
  isSingle(span) && !isCapitalised(span.at(-1)) && before(nouns, span).length > 0;
const isNamed = (span: Token[]): boolean =>
  isSingle(span) && withoutArticle(span).length > 0 && /^[\p{Lu}\d]/u.test(withoutArticle(span)[0]?.text ?? "");

const SPANS: Spans = {
  figure: (span) => number(span) !== undefined,
  sort: ([noun, more]) => !more && (isRecordNoun(noun?.word) || /^(board|view)$/.test(noun?.word ?? "")),
  colour: (span) => fits("green|red|yellow|orange|blue", span),
  side: (span) => fits("under|below|beneath|above", span),
  landmark: (span) => fits("table|list|form", span),
  thing: isSingle,
  things: isPhrase,
  quotes: (span) => segmentsOf(span).length > 1 && segmentsOf(span).every(([one, more]) => one?.quote && !more),
  several: (span) => isPhrase(span) && segmentsOf(span).length > 1,
  name: (span) => isSingle(span) && (looksLiteral(withoutArticle(span)[0]) || isNamed(span)),
  label: (span) => span.length <= 3 && span.every((token) => token.quote || isPlainWord(token)),
  noun: (span) => span.length <= 2 && span.every(isPlainWord) && isPlural(span.at(-1)?.word),
  record: endsIn(RECORDS),
  field: endsIn("field|box|input|textbox|bar"),
  holder: endsIn("form|page|screen|dialog|modal|popup|table|list|menu|panel|section"),
  speaker: endsIn("dialog|modal|popup|pop-up|prompt|confirmation|message|alert|box"),
  control: (span) => isSingle(span) && span.some((token) => fits("button|link|field|checkbox|tab|option", [token])),
  state: (span) => !isCapitalised(span[0]) && !fits("on|off", span) && STATES.some(({ words }) => fits(words, span)),
  rank: (span) => fits("first|last|on top|at the (top|bottom) [of the (list|table)]", span) && !isCapitalised(span[0]),
  where: (span) => span.length > 1 && isSingle(span) && fits("in|on|at|under", span.slice(0, 1)),
  verb: (span) => fits("is|are|shows|reads|says|displays|contains|should", span),
  deed: (span) => isSingle(span) && isPlainWord(span[0] as Token) && span.length > 1,
};
const paraphrase = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

const IS = "{be:affirmed}";
const DOES = "[{aux:affirmedAux}]";
const SHOWN = `(${IS} <shown>|${DOES} appear*)`;
const OPENS = `(${IS} (open|opened|loaded)|${DOES} (open* [up]|load*))`;
const SEES = `(there ${IS}|<actor> ${DOES} see*|<page> ${DOES} <show>)`;
const ASKS = `((<page>|it|{speaker}) ${DOES} (ask*|prompt*) [me|you|the user|user]|{speaker} (${SHOWN}|${OPENS}) [,] asking [me|you|the user])`;
const HEADERS = `[the] (table ${IS} headed|(table|table's|[table] column|grid) (header*|heading*|titles) (${IS}|${DOES} (read*|contain*|include*|show*))) [:]`;
const WHETHER = "(whether|if) [<actor> [really] want*] to|for [a] confirmation (to|of|before)|to confirm [the]";

/** "Name and Role are Ann and Editor". */
const respectively: Rewording = (tokens) =>
  rule(
    "{labels:several} {be:affirmed} [(prefilled|pre-filled|filled [in]) with|set to] {values:several} [respectively]",
    "{labels} = {values}",
    SPANS,
  )(tokens)
    .slice(0, 1)
    .flatMap((pair) => {
      const cut = pair.findIndex(({ word }) => word === "=");
      const [labels, values] = [segmentsOf(pair.slice(0, cut)), segmentsOf(pair.slice(cut + 1))];
      const isPaired = labels.length === values.length && values.every(([first]) => looksLiteral(first));
      return isPaired ? [joined(labels.map((label, at) => [...label, ...say("is"), ...(values[at] ?? [])]))] : [];
    });

/** "Name and Email are empty". */
const allEmpty: Rewording = (tokens) => {
  const names = segmentsOf(before("(are|should be) [both|all] (empty|blank)", tokens)[0] ?? []);
  const isField = (name: Token[]): boolean =>
    isNamed(name) && name.every(isPlainWord) && !fits("field*|box|input", name.slice(-1));
  return names.length > 1 && names.every(isField)
    ? [joined(names.map((name) => [...say("the"), ...withoutArticle(name), ...say("field is empty")]))]
    : [];
};

/** 'Name and Email each show "Required"'. */
const distributed: Rewording = (tokens) => {
  const at = tokens.findIndex(
    (_, index) => index > 2 && after("(each|both|all) (show|display|have|say)", tokens.slice(index))[0],
  );
  const names = at > 0 && isPhrase(tokens.slice(0, at)) ? segmentsOf(tokens.slice(0, at)) : [];
  const rest = [...say("should"), ...tokens.slice(at + 1)];
  const isMessage = /required|invalid|must/i.test(rest.at(-1)?.text ?? "");
  return names.length > 1 && names.every(isNamed) && isPhrase(rest.slice(2))
    ? [
        joined(
          names.map((name) => [...name, ...(isMessage && !fits("field", name.slice(-1)) ? say("field") : []), ...rest]),
        ),
      ]
    : [];
};

/** "The first two rows are A and B". */
const leading: Rewording = (tokens) => {
  const [[count, ...more] = []] = after("[the] (first|top)", tokens);
  const rest = more.slice(isItemNoun(more[0]?.word) ? 1 : 0);
  const [names = []] = after("(are|should be) [:]", rest).map((list) => (isPhrase(list) ? segmentsOf(list) : []));
  const isRanked = count && number([count]) === names.length && names.length > 1;
  return isRanked && names.length <= ORDINALS.length
    ? [joined(names.map((name, at) => [...name, ...say(`is listed ${ORDINALS[at]}`)]))]
    : [];
};

const joined = (clauses: Token[][]): Token[] =>
  clauses.flatMap((one, at) => (at > 0 ? [...say(", and"), ...one] : one));

const PARAPHRASES: Rewording[] = [
  // A list that is announced.
  paraphrase(
    `[the] (following|below) {noun} ${IS} (<shown>|available) [{where}] : {several}`,
    "the {noun} {several} are shown {where}",
  ),
  paraphrase("{thing} {verb} the following {noun} : {several}", "{thing} {verb} the {noun} {several}"),
  // An order that is spelt out.
  paraphrase(`[the] [new] (order|sequence) [of {noun}] ${IS} [:] {several}`, "{several} are listed in that order"),
  paraphrase(
    `[the] ({noun}|list|table) ${IS} [sorted|ordered|listed|shown|displayed] (in (this|the following) order|as follows) : {several}`,
    "{several} are listed in that order",
  ),
  paraphrase(
    `{thing} ${IS} (sorted|ordered) {how:things} : {several}`,
    "{thing} is sorted {how} , and {several} are listed in that order",
  ),
  paraphrase(`{thing} ${IS} (sorted|ordered) [by {label}] : {several}`, "{several} are listed in that order"),
  paraphrase(
    "{thing} {verb} [,] (in order|[from] left to right|[from] top to bottom) (,|:) {several}",
    "{thing} {verb} {several} in that order",
  ),
  paraphrase(
    `{name} (${IS} [listed]|${DOES} come*) first [,] ([and] then|followed by) {other:name}`,
    "{name} is listed first , and {other} is listed second",
  ),
  leading,
  respectively,
  allEmpty,
  paraphrase(`${HEADERS} {quotes}`, "the {quotes} column headers are shown"),
  paraphrase(`${HEADERS} {several}`, "the columns are {several}"),
  paraphrase(`the (selected|active|current) tab ${IS} {name}`, "the {name} tab is selected"),
  paraphrase(
    "(with the {label} still|the {label} is still) (filled in|entered)",
    "the {label} field equals the same {label}",
  ),
  distributed,
  paraphrase(`{control} ${IS} the (active|current|selected) (one|tab)`, "{control} is selected"),
  // An adjective or a phrase before the verb, which says something of its own.
  paraphrase(
    `([a|an|the] {state} {control} ${SHOWN} [instead]|${SEES} (a|an) {state} {control})`,
    "the {control} is shown , and the {control} is {state}",
  ),
  paraphrase(`{holder} with {things} ${SHOWN}`, "{holder} is shown with {things}"),
  paraphrase("for {name} [,] the {label} {verb} {thing}", "the {label} of {name} {verb} {thing}"),
  paraphrase(
    `in {record} [,] the {label} (${IS}|${DOES} (show*|read*|say*)) {thing}`,
    "{record} shows {label} : {thing}",
  ),
  paraphrase(`[the] {label} (icon|link) ${DOES} (show*|display*) {figure} [item*]`, "the {label} count is {figure}"),
  paraphrase(`<actor> ${DOES} see* {things} in (its|his|her|that) row`, "its row shows {things}"),
  // "With", and a statement that has no verb.
  paraphrase("with {thing} [listed|shown] {rank}", "{thing} is listed {rank}"),
  paraphrase("with {field} (containing|showing|holding) {thing}", "{field} contains {thing}"),
  paraphrase(
    "with {thing} (set to|(prefilled|pre-filled|filled [in]) with) {value:thing}",
    "{thing} is set to {value}",
  ),
  paraphrase("with the {label} (still|now) {thing}", "the {label} is {thing}"),
  paraphrase("with {thing} {state}", "{thing} is {state}"),
  paraphrase("(headed|titled) {name}", "the heading {name} is shown"),
  paraphrase(`{holder} ${DOES} (come* back|reappear*) with {things}`, "{holder} is shown with {things}"),
  paraphrase(`the editor ${OPENS} with [the text] {quote}`, "the editor contains {quote}"),
  // What the app answers.
  paraphrase(`(<page>|it|the form) ${DOES} (refuse* [it] with|complain*) [:] {quote}`, "the error {quote} is shown"),
  paraphrase(
    `(<page>|it) ${DOES} (tell* (me|you|the user)|answer* [with]|respond* with) [:] {quote}`,
    "the page shows {quote}",
  ),
  paraphrase(`(a|the) {colour} (message|banner|notice) ${DOES} <say> {quote}`, "a {colour} message {quote} is shown"),
  paraphrase(
    `(the (page|window|tab) title ${DOES} mention*|the browser tab ${DOES} (<say>|<show>)) {name}`,
    "the page title contains {name}",
  ),
  // A question.
  paraphrase(`({speaker} ${DOES} ask*|{speaker} ${SHOWN} asking) [:] {quote}`, "the dialog says {quote}"),
  paraphrase(`(<page>|it) ${DOES} ask* [:] {quote}`, "the page shows {quote}"),
  paraphrase(
    `(${ASKS}|<actor> ${IS} (asked|prompted)) (${WHETHER}) {deed}`,
    "the user is asked to confirm , and the page says that {deed}",
  ),
  // A page that goes by what it is of.
  paraphrase(
    `([the] (details|detail) (page|view|screen) (of|for) {name} (${SHOWN}|${OPENS})|{name} (details|detail view) ${OPENS})`,
    "{name} page is shown",
  ),
  paraphrase(`{name} (list|board|folder|project|category) ${OPENS}`, "the user is taken to {name} page"),
  paraphrase(`<actor> ${IS} [back] (on|in|at) [the] {quote} form`, "the {quote} form is shown"),
  paraphrase(`<actor> ${IS} [back] (on|in|at|looking at|viewing) [the] {quote} {sort}`, "the {quote} page is shown"),
  paraphrase(`<actor> ${IS} [back] (on|at|looking at) {holder}`, "{holder} is shown"),
  paraphrase(`<actor> ${DOES} get* {holder} [again]`, "{holder} is shown"),
  paraphrase(
    `<actor> ${DOES} (get*|see*) {holder} [again] (, not|and not|instead of|rather than) the {label}`,
    "{holder} is shown , and the {label} page is not shown",
  ),
  paraphrase(`<actor> ${DOES} (end* up|land*|arrive*) back (on|at|in) {thing}`, "the user is taken back to {thing}"),
  // What was typed is still there.
  paraphrase(
    `[the] {label} [field|box] (${DOES} (hold*|has|have|contain*|show*|keep*)|has kept) (what <actor> (typed|entered)|its (value|text)|the (entered|typed) (value|text))`,
    "the {label} field equals the same {label}",
  ),
  paraphrase(
    `([the] [search] (term|text|value|keyword|query) {thing} (${IS} [<shown>|kept]|${DOES} (remain*|stay*))|{thing:name} ${DOES} (remain*|stay*)) in {field}`,
    "{field} contains {thing}",
  ),
  paraphrase(
    `{thing} (${DOES} move*|${IS} moved|has moved) from {old:thing} to {place:thing}`,
    "{thing} is shown in {place} , and {thing} is not shown in {old}",
  ),
];

/** '"A" is in Ready and "B" in Done'. */
const gapped: Rewording = (tokens) => {
  const join = tokens.findLastIndex(({ text }) => text === "and");
  const [first, second] = [before(",", tokens.slice(0, join))[0] ?? tokens.slice(0, join), tokens.slice(join + 1)];
  const link = second.findIndex(({ text }, at) => at > 0 && /^(in|under|on|to)$/.test(text));
  const earlier = first.findIndex(({ text }) => text === second[link]?.text);
  const verb = first.findIndex((token, at) => at > 0 && isFiniteVerb(token));
  const isBare =
    join > 0 &&
    verb > 0 &&
    earlier > verb &&
    first.slice(verb, earlier).every((token) => !looksLiteral(token) && !isItemNoun(token.word));
  return isBare && looksLiteral(second[0]) && isSingle(second) && !/\b(not?|shows?)\b/.test(wording(first))
    ? [joined([first, second.toSpliced(link, 0, ...first.slice(verb, earlier))])]
    : [];
};

/** The forms would take these words amiss. */
const MISLEADING: Rewording[] = [
  gapped,
  paraphrase(
    `the (text|line|caption|sentence|subtitle) {side} the {landmark} ${DOES} (<say>|show*) {quote}`,
    "{quote} is shown , and {quote} is {side} the {landmark}",
  ),
];

const LONGEST = 40;

export type Paraphraser = (tokens: Token[], context: Context) => Token[][];

/** Without the page's word for it, only quotes say where a name ends. */
function paraphrased(tokens: Token[], { loose }: Context, rewordings: Rewording[]): Token[][] {
  const isClear = loose || tokens.some(({ quote }) => quote);
  return isClear && tokens.length <= LONGEST ? rewordings.flatMap((one) => one(tokens).slice(0, 1)) : [];
}

/** Read freely, nearly any words are a text, so there every paraphrase goes before the forms. */
export const firstParaphrases: Paraphraser = (tokens, context) =>
  paraphrased(tokens, context, context.loose ? [...MISLEADING, ...PARAPHRASES] : MISLEADING);
export const lastParaphrases: Paraphraser = (tokens, context) =>
  paraphrased(tokens, context, context.loose ? [] : PARAPHRASES);
