import { nounsFor } from "../nouns";
import { after, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { isPlaceholder } from "../slots/descriptions";
import { formNamed } from "../slots/entries";
import { isCommonNoun } from "../slots/objects";
import { isCapitalised, isLiteral, say, type Token, wording } from "../tokens";
import { basesOf, isGerund } from "../verbs";
import { NEVER_IN_NAMES, NUMBERS, ORDINALS, PREPOSITIONS } from "../words";
import { GLOSSES, withExampleQuoted } from "./glosses";
import { SHORTHANDS } from "./shorthands";

/** What a deed may be for. No verb that checks something is here. */
const AIMS = new Set(
  (
    "accept access activate add apply approve archive attach begin bring cancel change check-out choose clear close collapse " +
    "complete confirm continue copy create deactivate delete disable discard dismiss display download edit empty enable " +
    "enter exit expand export filter find finalise finalize finish focus generate get go hide import initiate invite launch " +
    "leave load log login logout make mark modify move navigate open pay perform place post proceed publish put reach " +
    "refresh register reload remove rename reopen reply reset restore return reveal reverse run save search see select send show " +
    "sign sort start store submit switch toggle trigger turn undo update upload view"
  ).split(" "),
);
const NARROWING =
  /^(not?|never|none|only|each|every|both|last|other|sure|correctly|properly|successfully|without|[.,;:])$|\d/;
const FIELD = nounsFor("field", "searchBox", "editor");
const JUDGED =
  "[a|an|the|my|your|his|her|their] [valid|invalid|correct|incorrect|wrong|registered|unregistered|existing|non-existent|non-existing|different|matching|mismatched|short|long|weak|strong|negative|duplicate|unknown|following]";

/** Words that narrow nothing down and claim nothing, so that a deed is the same without them. */
function isRemark(span: Token[]): boolean {
  const says = ({ word }: Token): boolean =>
    NARROWING.test(word) ||
    (NEVER_IN_NAMES.has(word) && !/^(its?|their|them)$/.test(word)) ||
    [...NUMBERS, ...ORDINALS].includes(word);
  // A quote may name where the deed leads, but not what it is done to.
  const isPlace = (at: number): boolean =>
    fits("page|screen|dialog|modal|form|menu|tab|panel|window", span.slice(at + 1));
  // "To open that section again".
  const pointsBack = ({ word }: Token, at: number): boolean =>
    at > 0 &&
    ((word === "that" && fits("(section|panel|menu|tab|page|form) [again]", span.slice(at + 1))) ||
      (word === "again" && at === span.length - 1));
  return (
    span.length <= 9 &&
    span.every((token, at) => (isLiteral(token) ? isPlace(at) : pointsBack(token, at) || !says(token)))
  );
}

/** "To see the error" says what must come of the deed. */
const expectsMessage = (span: Token[]): boolean =>
  /^(see|show|display|get|trigger|reveal|generate) .*\b(error|warning|confirmation|validation|success|toast|alert)s?( messages?)?$/.test(
    wording(span),
  );

const isDescription = (span: Token[]): boolean =>
  span.length <= 12 &&
  !span.some((token) => isLiteral(token) || /^(and|or|unique|random|in|into|from|if)$/.test(token.word));

const SPANS: Spans = {
  aim: (span) =>
    AIMS.has(span[0]?.text.toLowerCase() ?? "") &&
    !isCapitalised(span[0]) &&
    !span[0]?.quote &&
    isRemark(span) &&
    !expectsMessage(span),
  // In "Delete Lamp by clicking Remove", the name says which button.
  goal: (span) => isRemark(span) && !span.some(isCapitalised) && AIMS.has(span[0]?.word ?? ""),
  remark: isRemark,
  deed: (span) => !fits("(go*|navigate*|return*|switch*|move*|scroll*) [back]", span),
  gesture: (span) => fits("[right|double] click|right-click|double-click|tap", span),
  gerund: ([verb]) => isGerund(verb?.word),
  telling: isDescription,
  label: (span) =>
    span.length <= 4 &&
    isDescription(span) &&
    !span.some(({ text, word }) => PREPOSITIONS.has(word) || NARROWING.test(word) || /^[a-z]{4,}ly$/.test(text)),
  noun: isCommonNoun,
  // `named-form.ts` puts the entries into it.
  formNamed: (span) =>
    span.length <= 6 &&
    fits("the", span.slice(0, 1)) &&
    fits("form|section|dialog|modal|popup|details|fields", span.slice(-1)) &&
    formNamed(span),
  sort: (span) => span.length <= 2 && span.every(({ word }) => isPlaceholder(word) || /^(new|search|tag)$/.test(word)),
  field: (span) => span.some((_, at) => fits(FIELD, span.slice(at))),
  preposition: (span) => fits("in|into|for|under|from|on", span),
};
const reword = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

const OMITTED =
  "(enter|fill|entering|filling|typing|selecting|choosing|changing|making|ticking|checking|providing|editing|saving)";

export const PURPOSE = reword("{deed} [,] [in order|so as] to {aim}", "{deed}");

const MEANS = reword("{goal} by {gerund}", "{gerund}");
const byMeans: Rewording = (tokens) =>
  MEANS(tokens).flatMap(([verb, ...rest]) => basesOf(verb?.word ?? "").map((base) => [...say(base), ...rest]));

/** '(e.g. "A")', ', such as "A"' and '("A")', brought to: e.g. "A". */
const markExample: Rewording = (tokens) => {
  const at = tokens.findLastIndex((token) => isLiteral(token));
  const bare = (token: Token): Token => ({ ...token, word: token.word.replace(/^\(/, "") || token.word });
  const start = tokens.findIndex((_, index) =>
    fits("[,] (e.g|eg|ex|for (example|instance)|such as|like|say) [,|:]", tokens.slice(index, at).map(bare)),
  );
  const opens = start > 0 ? start : tokens[at - 1]?.word === "(" ? at - 1 : 0;
  const isBracketed = tokens[opens]?.word.startsWith("(");
  if (opens <= 0 || (isBracketed && tokens[at + 1]?.word !== ")")) return [];
  const rest = tokens.slice(at + (isBracketed ? 2 : 1));
  return [[...tokens.slice(0, opens), ...say("e.g"), ...tokens.slice(at, at + 1), ...(after(",", rest)[0] ?? rest)]];
};

/** The writer's own example meets their description, so it is the value. */
const EXAMPLES = [
  withExampleQuoted,
  markExample,
  reword(
    "<type> {telling} (e.g {quote} (in|into) {field:any}|(in|into) {field:any} e.g {quote})",
    "type {quote} into {field}",
  ),
  reword(
    `<type> ${JUDGED} {label} [format] [(with|without|that|which|containing|shorter|longer|of) {telling}] e.g {quote}`,
    "fill {label} with {quote}",
  ),
  reword(
    "(<fill>|update*|change*|modify*|edit*|set*) {field:any} [(with|to) {telling}] e.g {quote}",
    "fill {field} with {quote}",
  ),
  reword("<select> {telling} (e.g {quote} from {list}|from {list} e.g {quote})", "select {quote} from {list}"),
  reword("<select> (a|an|any|one) {telling} e.g {quote}", "select {quote}"),
  reword("<click> (a|an|any|one) {telling} e.g {quote}", "click {quote}"),
  reword("<hover> (a|an|any|one) {telling} e.g {quote}", "hover {quote}"),
  reword("search* (for|with) {telling} e.g {quote}", "search for {quote}"),
  reword(`search* (for|with) ${JUDGED} {noun} {quote}`, "search for {quote}"),
];

/** 'The Country dropdown, select "A"' follows its verb again. */
const FRONTED = rule("{preposition} {object} [,] [<actor>] {verb} {rest}", "{verb} {rest} {preposition} {object}", {
  ...SPANS,
  verb: (span) => fits("<type>|<select>|upload*|attach*", span),
});

/** "Submit form", "Go to homepage". */
const withArticle: Rewording = (tokens) =>
  [1, 2].flatMap((at) => {
    const isAfterVerb = at === 1 || /^(to|on|in)$/.test(tokens[1]?.word ?? "");
    const next = tokens[at]?.word ?? "";
    const isNoun = /^[a-z]/.test(next) && !PREPOSITIONS.has(next) && !/^(the|an?)$/.test(next);
    return isAfterVerb && isNoun && tokens.length <= 6 && !tokens.some(isLiteral)
      ? [tokens.toSpliced(at, 0, ...say("the"))]
      : [];
  });

export const DEED_WORDINGS: Rewording[] = [
  ...GLOSSES,
  PURPOSE,
  reword("[in order] to {goal} , {rest}", "{rest}"),
  byMeans,
  reword(`{deed} [,] without ${OMITTED} [{remark}|any {remark}]`, "{deed}"),
  reword(`without ${OMITTED} [{remark}|any {remark}] , {deed}`, "{deed}"),
  reword(`without ${OMITTED} anything [in] {deed}`, "{deed}"),
  reword(
    "{deed} (again|once [more]|one more time|manually|directly [in the (browser|address bar)]|as well|too|next|first|now)",
    "{deed}",
  ),
  reword("(do|does|perform*) a {how:gesture} on {rest}", "{how} {rest}"),
  reword("<click> its {control}", "click the {control} in that row"),
  reword("(put*|place*) a (tick|check|checkmark|check mark) (in|on|against) {box}", "tick {box}"),
  reword("(remove*|clear*) the (tick|check|checkmark|check mark) (from|in|on) {box}", "untick {box}"),
  reword("replace* {quote} with {second:quote} in {field:any}", "change {field} from {quote} to {second}"),
  reword("mark* {box} as (checked|ticked)", "tick {box}"),
  reword("<select> the file {quote} (in|for|using) {field:any}", "upload {quote} to {field}"),
  reword("(refresh*|reload*) [the] (browser|web|current) (page|tab|window)", "reload the page"),
  reword("wait* [for] (a few|a couple of|few|some) seconds", "wait 3 seconds"),
  reword("<go> [the] (app|application|site|website|login) (url|link) [:] {address:any}", "open {address}"),
  reword("<click> (again|once|back|directly) on {rest}", "click {rest}"),
  reword("(use*|using) {list} (to|,) <select> {option}", "select {option} from {list}"),
  reword("(use*|using) {field} (to|,) <type> {value:any}", "type {value} into {field}"),
  reword("(use*|using) {field} (to|,) search* for {value:any}", "search for {value} in {field}"),
  reword("use* {control} to {goal}", "click {control}"),
  FRONTED,
  reword("<type> (in|into) {field} [:|,] {quote}", "type {quote} into {field}"),
  reword("<select> (in|from) {list} [:|,] [the] [option|value] {quote}", "select {quote} from {list}"),
  ...EXAMPLES,
  reword(
    "(<fill>|<type>|complete*) [the {label} form [with|using]|the form [with|using]] [[the|these] [following] (details|data|values|information|fields|credentials)|the following|as follows] : {rest}",
    "enter {rest}",
  ),
  reword(
    "(<fill>|complete*) (the form (with|using)|{formNamed} (with|using|:)|[all] [the] [required|mandatory] fields (:|with)) {rest}",
    "enter {rest}",
  ),
  reword("add* {quote} (to|in|into) {field}", "type {quote} into {field}"),
  reword("(repeat*|redo*) the search (with|for) {rest}", "search for {rest}"),
  reword("search* [for] {quote} (in|from) the (list|table)", "search for {quote}"),
  reword("search* [for] {quote} (in|from) the {label}", "search for {quote} in the search box in the {label}"),
  reword(
    "(re-enter*|reenter*|retype*|re-type*|repeat*) [the] [same] {label} (in|into) {rest}",
    "type the same {label} into {rest}",
  ),
  reword("(re-enter*|reenter*|retype*|re-type*|provide*|specify*|supply*) {rest}", "enter {rest}"),
  reword("confirm* {label} (:|with|as) {value:any}", "fill Confirm {label} with {value}"),
  reword(`(<type>|add*) ${JUDGED} {sort} [:] {quote} (in|into|to) {field}`, "type {quote} into {field}"),
  reword(`<type> ${JUDGED} {sort} [:] {quote} (in|into) {field:any}`, "type {quote} into {field}"),
  reword(`<type> ${JUDGED} {label} [:|,|as|of|=|-|–] {quote}`, "fill {label} with {quote}"),
  reword(
    "(<fill>|<type>|set*) {field:any} (=|with :|with [the] (value|text) [:]) {value:any}",
    "fill {field} with {value}",
  ),
  reword("<fill> {label} {quote}", "fill {label} with {quote}"),
  reword("(modify*|edit*|overwrite*|update*|replace*) {field} (to|with) {value:any}", "fill {field} with {value}"),
  reword("(modify*|edit*) {label} to {quote}", "fill {label} with {quote}"),
  // The test's data gives these values, or the line is declined.
  reword("<type> [a|the|my|your] (valid|correct|registered) {label} (in|into) {rest}", "type the {label} into {rest}"),
  reword("<type> [a|the|my|your|his|her|their] [valid|correct|registered] {label}", "fill {label}"),
  ...SHORTHANDS,
  withArticle,
];
