// Runs of clauses that are said more plainly in other clauses: "Create a user with …", "Find Ada and click Edit".

import { imperatives } from "../deeds";
import { after, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { BELOW, FOLLOWING } from "../slots/entries";
import { isCommonNoun } from "../slots/objects";
import { isCapitalised, isLiteral, type Token, wording, written } from "../tokens";

const isOneClause = (span: Token[]): boolean => !span.some(({ text }) => /^(,|and|then|:|is|are|not|no)$/.test(text));
const isName = (span: Token[]): boolean =>
  span.length <= 8 &&
  isOneClause(span) &&
  (isLiteral(span[0]) || isCapitalised(span[0]) || /[\d@_]/.test(span[0]?.text ?? ""));

const SPANS: Spans = {
  noun: (span) => span.length <= 2 && isCommonNoun(span.map((token) => ({ ...token, text: token.word }))),
  name: (span) => isName(span) && !span.some(({ text }) => /^(with|in|for|from|to)$/.test(text)),
  field: (span) => span.length <= 6 && isOneClause(span),
  control: (span) =>
    span.length <= 4 && isOneClause(span) && !/\b(in|on|for|of|it|its|that|to|row)\b/.test(wording(span)),
  entry: (span) => after("<type>|<fill>|give*", span).length > 0 && isOneClause(span),
  entries: (span) => after("<type>|<fill>", span).length > 0,
  box: (span) => span.length <= 6 && isOneClause(span) && fits("field|box|input|textbox|bar|textarea", span.slice(-1)),
  plain: (span) => isOneClause(span) && !span.some(({ word }) => /^(in|into|as|for|to|)$/.test(word)),
  twice: (span) => /^\(?twice\)?$|^two times$/.test(wording(span)),
  sends: (span) => fits("submit*|save*", span),
  ticked: (span) => fits("ticked|checked|selected", span),
  deed: (span) =>
    after("[<actor>] (<click>|<type>|<fill>|<select>|<tick>|<go>|add*|search*|confirm*|submit*|save*)", span).length >
      0 && !fits("check*|am|is|are", span.slice(0, 1)),
  ofPassword: (span) => after("<type>", span).length > 0 && /\b(current|old) password\b/.test(wording(span)),
  menu: (span) => span.length <= 3 && fits("menu|navigation|navbar|sidebar|nav", span.slice(-1)),
  page: (span) =>
    isName(span) &&
    span.length <= 3 &&
    after("<click>|<type>|<verify>|<select>|<go>|save|submit|cancel|log|sign", span).length === 0,
  trail: (span) => span.some(({ word }) => word === ">"),
  beside: (span) =>
    span.length <= 8 && isOneClause(span) && after("at the|next to|beside|(under|below|above) the", span).length > 0,
  age: (span) => fits("new", span),
  bareName: (span) => isName(span) && !span.some(({ text, quote }) => quote || /^(with|in|for|from|to)$/.test(text)),
  basket: (span) => fits("basket|cart", span),
  place: (span) => span.length === 1 && isCapitalised(span[0]) && !span[0]?.quote,
  pairs: (span) =>
    span.length > 1 && isLiteral(span.at(-1)) && !/\b(button|link|icon|verify|click)\b/.test(wording(span)),
  word: (span) => span.length === 1,
  more: (span) => after(",|and|then", span).length > 0,
  bare: (span) => isOneClause(span) && !span.some(({ word }) => /^(in|into|as|for|to)$/.test(word)),
};
const reword = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

const THEN = "(and [then]|, [and] [then]|then)";
const NEW = "(create*|add*|register*|make*|write*) (a|an|another|the|new) [new] {noun}";
const CALLED = "[named|called|titled|entitled]";
const NOTHING = "(empty|blank) (credentials|fields|(username|email) and password)";
const WITH = "[,] (with|using|having|and (enter*|give* it)|:)";

const RUN_WORDINGS: Rewording[] = [
  reword(`${NEW} ([${WITH}] [${FOLLOWING}] :|${WITH} ${BELOW})`, "create a {noun} , enter :"),
  reword(`${NEW} ${CALLED} {name} (${WITH}|,) {rest}`, "create a {noun} , name it {name} , enter {rest}"),
  reword(`${NEW} ${WITH} {rest}`, "create a {noun} , enter {rest}"),
  reword(
    `(clear*|empty*|erase*) {field} ${THEN} <type> {value:bare} [instead] [{more}]`,
    "fill {field} with {value} {more}",
  ),
  reword(
    `(find*|locate*|look* for) [the] [{noun}] {name} [{kind:noun}] [in the [{sort:noun}] (list|table|results)] ${THEN} <click> [its|their|his|her] {control} [{more}]`,
    "click {control} for {name} {more}",
  ),
  reword(
    `(find*|locate*|look* for) [the] [{noun}] {name} [in the [{sort:noun}] (list|table|results)] ${THEN} {verb:word} (it|them|him|her) [{more}]`,
    "{verb} {name} {more}",
  ),
  reword("(open*|(go*|navigate*) to) {name} , [and] then {second:page}", "go to {name} > {second}"),
  reword("(overwrite*|replace*|update*|change*) {fields} (with|as per) [the] test data", "fill {fields}"),
  reword("(proceed*|go*) to {field} from the {page:basket} [{more}]", "go to the {page} , then go to {field} {more}"),
  reword("in {name:place} , <click> {control} [{more}]", "click {control} in {name} {more}"),
  reword(
    "<click> {control} (in|on) the {noun} (that|which) (opens|appears|pops up) [on top|at the (top|bottom)] [{more}]",
    "click {control} {more}",
  ),
  reword("confirm* the (deletion|removal) of {field} [{more}]", "confirm the deletion {more}"),
  reword(`select* all [[the] text] ${THEN} {rest:entries}`, "press Ctrl+A , {rest}"),
  reword("{verb:sends} [the form|it] with {rest:pairs}", "enter {rest} , then {verb}"),
  reword(
    `(leave* (both|all) [the] fields empty , then <signIn>|<signIn> with ${NOTHING}) [{more}]`,
    "open the sign-in form , then submit the form {more}",
  ),
  reword("{deed:entry} (but|and) no {noun} [{more}]", "{deed} {more}"),
  reword("[when|if|once] (asked|prompted) [to confirm|for confirmation] [,] {rest}", "{rest}"),
  reword("for [the] [{noun}] {name} [{kind:noun}] [,] <click> {control} [{more}]", "click {control} for {name} {more}"),
  reword("<type> {name:word} / {password:word} [{more}]", "enter credentials {name} / {password} {more}"),
  reword(
    `(create*|add*|register*) [the] user {name:word} ${WITH} {rest}`,
    "create a user , name it {name} , enter {rest}",
  ),
  reword(
    `<click> {field:box} ${THEN} <type> {value:plain} [{more}]`,
    "click {field} , type {value} into {field} {more}",
  ),

  reword(`(focus* [on]|tab* to) {field} ${THEN} <type> {value:bare} [{more}]`, "type {value} into {field} {more}"),
  reword(`select* all [[the] text] in {field} ${THEN} (delete*|remove*|clear*) it [{more}]`, "clear {field} {more}"),
  reword("under {field} , <type> {value:bare} [{more}]", "type {value} into {field} {more}"),
  reword(
    "<type> {value:word} (in|into) {field} and (in|into) {second:field} [{more}]",
    "type {value} into {field} , type {value} into {second} {more}",
  ),
  reword(
    `<type> ([the] [{age}] password {value:word} {twice}|{value:word} (in both password (fields|boxes)|(as|in|for) [both] the [{age}] password ([,] {twice}|and (its|the) confirmation))) [{more}]`,
    "fill {age} password with {value} , fill Confirm password with {value} {more}",
  ),
  reword(
    "{deed:ofPassword} and {value:word} in (the other two|both new password) (fields|boxes) [{more}]",
    "{deed} , fill new password with {value} , fill Confirm password with {value} {more}",
  ),
  reword(
    `{deed:entries} password {value:word} {twice} [{more}]`,
    "{deed} password {value} , fill Confirm password with {value} {more}",
  ),
  reword(
    "(confirm*|re-enter*|retype*|re-type*|repeat*) [the] [same] password [(in|into) the confirmation (field|box)] [{more}]",
    "type the same password into Confirm password {more}",
  ),
  reword("confirm* with (the|my|your) {label:field} {value:word} [{more}]", "fill {label} with {value} {more}"),
  reword("{verb:sends} [the form|it] without (a|an) {noun} [{more}]", "leave {noun} empty , then {verb} {more}"),
  reword("{verb:sends} [the form|it] without [making] [any] changes [{more}]", "{verb} {more}"),
  // To leave a thing as it is, it must be so.
  reword("(leave*|keep*) {field} {state:ticked} [{more}]", "verify {field} is {state} {more}"),
  reword("(leave*|keep*) {field} (as|at|on|set to) {value:bareName} [{more}]", "verify {field} is {value} {more}"),
  reword("(in|on) the {place:field} (that|which) (opens|appears|pops up|comes up|is shown) [,] {rest:deed}", "{rest}"),
  reword("[still] on the (next|following|same|confirmation) (page|screen) [,] {rest:deed}", "{rest}"),
  reword(
    "{deed} [,] (without (logging|signing) in|as (a guest|an anonymous (user|visitor))|while (logged|signed) out)",
    "without logging in , {deed}",
  ),
  reword("from the {place:menu} [,] (<select>|<click>|open*) {rest:trail}", "go to {rest}"),
  reword("[when] (it asks|asked) (whether|if) (you are|i am) sure [,] {rest:deed}", "{rest}"),
  reword("<click> {field} (and|,) then {quote} [{more}]", "click {field} , then click {quote} {more}"),
  reword("give* it (the|a) (name|title) {value:name} and (a|an) {rest}", "name it {value} , enter a {rest}"),
  reword("(go*|navigate*) to {name} [,] and then to {rest}", "go to {name} , then go to {rest}"),
  reword(
    "open* the {name} tab (of|on|in) the {page:field} page [{more}]",
    "go to the {page} page , then click the {name} tab {more}",
  ),
  reword(
    `select* all [[the] text] in {field} ${THEN} replace* it with {value:word} [{more}]`,
    "fill {field} with {value} {more}",
  ),
  reword("{place:beside} , <click> {control} [{more}]", "click {control} {place} {more}"),
  reword("with the (dialog|menu|form|panel) [still] open , {rest:deed}", "{rest}"),
  reword("with {field} [still] {state:ticked} , {rest:deed}", "verify {field} is {state} , then {rest}"),
  reword("back on the dashboard , {rest:deed}", "on the dashboard , {rest}"),
  reword(`change* nothing ${THEN} {rest:deed}`, "{rest}"),
  reword(
    "<select> {noun} {name} and {other:noun} {second:name} [{more}]",
    "select {noun} {name} , select {other} {second} {more}",
  ),
  reword(
    "go* to {quote} in the {place:field} , then {second:quote} [{more}]",
    "click {quote} in the {place} , then click {second} {more}",
  ),
  reword("{deed:entry} and nothing else [{more}]", "{deed} {more}"),
  reword("<click> {control} without (a|an) {noun} [{more}]", "leave {noun} empty , then click {control} {more}"),
  reword(
    "<click> {quote} , [and] then {second:quote} , in {field}",
    "click {quote} in {field} , then click {second} in {field}",
  ),
  reword("once (logged|signed) in [,] {rest:deed}", "{rest}"),
  reword("(using|via|from) the {place:menu} , (go*|navigate*) to {rest:field}", "click {rest} in the {place}"),
];

/** In "the Log In form", "In" is no preposition. */
function withNameJoined(tokens: Token[]): Token[][] {
  const at = tokens.findIndex(
    (_, index) =>
      isCapitalised(tokens[index + 1]) &&
      after("(log|sign|check) (in|on) (form|box|section|dialog|panel)", tokens.slice(index)).length > 0,
  );
  const name = tokens.slice(at, at + 2);
  return at > 0 ? [tokens.toSpliced(at, 2, { text: written(name), word: wording(name) })] : [];
}

export function plainerRuns(tokens: Token[]): Token[][] {
  const joined = withNameJoined(tokens);
  if (joined.length > 0) return joined;
  if (fits("verify|check", tokens.slice(0, 1))) return [];
  return imperatives(tokens).flatMap((deed) => RUN_WORDINGS.flatMap((rewording) => rewording(deed).slice(0, 1)));
}
