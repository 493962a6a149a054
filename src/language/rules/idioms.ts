// Wordings of a deed that would be misread as they stand, since any words may be a name. Each is put plainly first.

import { KINDS } from "../../model/element-kinds";
import { before, fits } from "./pattern";
import { isLiteral, type Rewording, rule, type Spans, say } from "./rewording";
import { isCapitalised, type Token, wording, written } from "./tokens";
import { NEVER_IN_NAMES, NUMBERS, PREPOSITIONS } from "./words";

const FIELD = [KINDS.field, KINDS.searchBox, KINDS.editor, KINDS.dropdown].flatMap(({ nouns }) => nouns).join("|");
const DATE =
  /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|(\d\d?(st|nd|rd|th)? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (\d\d?(st|nd|rd|th)? ?,? )?\d{4})$/;

const isWord = ({ word }: Token): boolean =>
  /^\p{L}[\p{L}-]*$/u.test(word) &&
  !NEVER_IN_NAMES.has(word) &&
  !PREPOSITIONS.has(word) &&
  !NUMBERS.includes(word) &&
  !/^(not?|never|\w{4,}ly)$/.test(word);
const isOneClause = (span: Token[]): boolean => !span.some(({ text }) => /^(,|and|then|is|are)$/.test(text));

const SPANS: Spans = {
  words: (span) => span.length <= 4 && span.every(isWord),
  label: (span) => (span.length <= 4 && span.every(isWord)) || (span.length <= 2 && isLiteral(span[0])),
  field: (span) => span.length <= 6 && isOneClause(span) && before(FIELD, span).length > 0,
  noun: (span) => fits("button|link|icon|option", span),
  name: (span) => span.length <= 2 && span.every(isCapitalised),
  figure: (span) => /^\d+$/.test(wording(span)),
  side: (span) => fits("left|right", span),
  owner: (span) => /^[a-z]+'s$/.test(written(span)),
  purpose: (span) => span[0]?.text === "to",
  setting: (span) => isOneClause(span) && fits("set*|change*", span.slice(0, 1)),
  word: (span) => span.length === 1,
  date: (span) => DATE.test(span.length === 1 ? written(span).toLowerCase() : wording(span)),
  clause: isOneClause,
  control: (span) =>
    span.length <= 4 &&
    span.every((token) => isLiteral(token) || isCapitalised(token) || fits("the|ok|yes|no|button", [token])),
};
const plainly = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

const URL =
  "[the] [application|app|site|website|base] url [in (the|a) [web] browser|in browser|(in|into) [the] address bar]";
const DIALOG = "(dialog|modal|popup)";
const PICKER = "(dropdown|drop-down|selector|picker)";
const CONTENT = "(page|list|table|results|data|form|content|dashboard)";
const PAGER = "(results|list|table|pagination|pager|paginator)";
const ASKS = "(pop up|confirmation [message|box|window|pop up|page|screen]|warning (message|box))";

/** "(do not save anything)", "(the arrow icon, on the right)": a remark on a deed, which expects nothing of it. */
const withoutRemark: Rewording = (tokens) => {
  const at = tokens.findIndex(({ text, quote }) => !quote && /^\(\p{L}/u.test(text));
  const remark = wording(tokens.slice(at)).slice(1, -1);
  const isLast = at > 1 && fits("<click>", tokens.slice(0, 1)) && /^[^)]* [^)]*\)$/.test(wording(tokens.slice(at)));
  if (!isLast || (/^\(\p{Lu}/u.test(tokens[at]?.text ?? "") && tokens[at - 1]?.word !== "icon")) return [];
  const isAdvice = /^(do not|don't) \w+( \w+)?$|^not (on )?the \w+$|^no \w+ is (needed|required)\b/.test(remark);
  const mayClaim = tokens
    .slice(at)
    .some(
      (token) =>
        !isCapitalised(token) &&
        (NEVER_IN_NAMES.has(token.word) ||
          /^\(?(not?|never|first|second|third)\)?$|\d|(ed|[^su]s)\)?$|^$/.test(token.word)),
    );
  return isAdvice || (!mayClaim && !/^(top|bottom|upper|lower)[ -]/.test(remark)) ? [tokens.slice(0, at)] : [];
};

/** "She saves her changes". */
const withoutPossessive: Rewording = (tokens) => {
  const isPossessive = ({ text, quote }: Token, at: number): boolean =>
    !quote &&
    /^(his|her|their)$/.test(text) &&
    /^\p{Ll}/u.test(tokens[at + 1]?.text ?? "") &&
    isWord(tokens[at + 1] as Token);
  return tokens.some(isPossessive)
    ? [tokens.flatMap((token, at) => (isPossessive(token, at) ? say("the") : token))]
    : [];
};

const IDIOMS: Rewording[] = [
  withoutRemark,
  withoutPossessive,
  plainly("(<select>|<tick>) the (checkboxes|check boxes|boxes) (for|of|next to|beside) {rest}", "tick {rest}"),
  plainly("(choose*|opt*) to {rest}", "{rest}"),
  plainly("(leave*|keep*) (the rest|everything else) [empty|blank]", "leave the defaults"),
  plainly("(tab* (out of|away from)|leave*|blur*|<click> [anywhere] outside [of]) the (field|input|box)", "press Tab"),
  plainly("(reload*|refresh*) the list", "reload"),
  plainly("close* the (menu|dropdown)", "press Escape"),
  plainly(
    `wait* (a moment|a bit|briefly|for (it|[the] ${CONTENT}) to (load|reload|refresh|update|be (loaded|refreshed|updated)))`,
    "wait for the page to load",
  ),
  plainly(
    `((go*|navigate*|move*) to|open*|<click>) page [number] {figure} [(of|in|on) the ${PAGER}]`,
    "click {figure}",
  ),
  plainly("<go> the (application|app|site) root", "open the app"),
  plainly(
    "(<select>|<click>|open*|go* to) [the] {label} page (from|in|under|via) the {menu:words} menu",
    "select {label} from the {menu} menu",
  ),
  plainly("(open*|(go*|navigate*) to) {first:name} / {rest}", "go to {first} > {rest}"),
  plainly(
    "(clear*|delete*|remove*) the (existing|current|old) (text|value|content|contents) {rest}",
    "clear the text {rest}",
  ),
  plainly(
    "do not (<type>|<fill>) (anything|any (data|value|values|details|field|fields))|(leave*|keep*) everything (empty|blank)",
    "leave all fields empty",
  ),
  plainly("<select> [the] {label} {date}", "fill {label} with {date}"),
  plainly("<select> {figure} (rows|items|entries|results|records) per page", "select {figure}"),
  plainly(
    "<select> [the] {words} {quote} (from|in) the (dropdown|drop-down) [list|menu]",
    "select {quote} from the dropdown",
  ),
  plainly("<click> {control} (in|on) the [browser] alert", "click {control}"),
  plainly("(go*|navigate*) to the second page [of {words}]", "click 2"),
  plainly("(go*|navigate*) to the last page [of {words}]", "click last"),
  plainly("{deed:clause} (once more|one more time|a second time|instead) [{purpose}]", "{deed} {purpose}"),
  plainly("search* again , this time for {rest}", "search for {rest}"),
  plainly("(go*|navigate*) straight to {rest}", "go to {rest}"),
  plainly("switch* back to the {name} tab", "click the {name} tab"),
  plainly("(start*|begin*) typing {rest}", "type {rest}"),
  plainly("use* {quote} (as|for) the {label}", "type {quote} as the {label}"),
  plainly("<type> (a|an) {label} of {figure}", "fill {label} with {figure}"),
  plainly("<select> {rest:clause} from the (suggestions|suggestion list|list of suggestions)", "select {rest}"),
  plainly("wait* for [the] suggestions [to appear]", "wait until a suggestion is shown"),
  plainly("(answer*|say*) no", "cancel"),
  plainly("use* the breadcrumb to (go [back]|return) to {rest}", "click {rest} in the breadcrumb"),
  plainly("{deed:clause} (in|from) the {side} (column|pane)", "{deed} at the {side}"),
  plainly(
    "search* {rest:clause} in (capitals|capital letters|upper case|uppercase|lower case|lowercase)",
    "search {rest}",
  ),
  plainly("go* back [to the previous page] (with|using) the (browser|browser's) back button", "go back"),
  plainly("(open*|go* to) the {owner} settings [page]", "open its settings"),
  plainly("<click> the circle {rest}", "click the checkbox {rest}"),
  plainly("<click> anywhere (on|in) {rest}", "click {rest}"),
  plainly("<select> the {quote} [{word}] at the {side}", "click the {quote} {word} at the {side}"),
  plainly("<click> the only {words}", "click the {words}"),
  plainly("{deed:clause} in front of {rest}", "{deed} next to {rest}"),
  plainly("<select> {rest:clause} (with|using|by ticking) its checkbox", "tick the checkbox in {rest}"),
  plainly("(remove*|delete*) the {quote} [{words}] (by clicking|with|using) its {word}", "click {word} for {quote}"),
  plainly("show* only [the] {word} {words}", "filter by {word}"),
  plainly("filter* [the {words}] to {name}", "filter by {name}"),
  plainly(`filter* {rest:clause} (in|from|using) the (sidebar|side panel|filter (panel|bar))`, "filter {rest}"),
  plainly("search* {rest:clause} (using|with|in|from) the (box|field) [at the top]", "search {rest}"),
  plainly(`{deed:setting} (using|with|via) the [{words}] ${PICKER} [at the (top|bottom)]`, "{deed}"),
  plainly(`(close*|dismiss*) the ${DIALOG} (with|using|by pressing) [the] (escape|esc) [key]`, "press Escape"),
  plainly(
    `(close*|dismiss*) the ${DIALOG} (with|using|by clicking) (the|its) (x|cross) [button|icon] [in (the|its) corner]`,
    "click the x icon in the dialog",
  ),
  plainly("submit* [the form|it] (as it is|unchanged)", "submit the form"),
  plainly(
    "(<go> the given (path|url|address)|(put*|enter*|type*) the (path|url|address) in [the] address bar [and [press] enter]) {quote}",
    "go to {quote}",
  ),
  plainly("(go*|navigate*) to [the] {page:words} page from {menu:name}", "go to {menu} > {page}"),
  plainly("mouse (hover*|over) [on|over] {rest}", "hover over {rest}"),
  plainly("fill* up {rest}", "fill {rest}"),
  plainly("(do|does|perform*) [a|the] (login|log in|sign in) [{rest}]", "log in {rest}"),
  plainly("(do|does|perform*) [a|the] (logout|log out|sign out)", "log out"),
  plainly("(do|does|perform*) a [page|hard] (refresh|reload)", "reload"),
  plainly("(login*|log* in|sign* in) into {rest}", "log in to {rest}"),
  plainly("come* back to {rest}", "go back to {rest}"),
  plainly(
    `((hit*|open*|launch*|visit*) ${URL}|(enter*|type*) [the] ((application|app|site|website|base) url|url in (the|a) browser|url (in|into) [the] address bar))`,
    "open the app",
  ),
  plainly("<click> browser back button", "go back"),
  plainly("check* on {rest}", "check {rest}"),
  plainly(
    "<click> {control:clause} (available|present|displayed|located|shown) (on|in|at) {rest}",
    "click {control} on {rest}",
  ),
  plainly("<click> {control:clause} {noun:noun} (available|present|displayed)", "click {control} {noun}"),
  plainly(`<click> {control} (in|on|from) [the] ${ASKS}`, "click {control}"),
  plainly("(<click>|<select>|<go>) [the] menu {first:word} (>|->|→) {rest}", "go to {first} > {rest}"),
  plainly("<type> [the] [search] (keyword|term|query) {value:word} (in|into) {field}", "type {value} into {field}"),
  // A sheet's column of data is put after its step.
  plainly("(<type>|<fill>) {told:words} (in|into) {field} [:] {quote}", "fill {field} with {quote}"),
  plainly("<select> {told:words} (in|from) {field} [:] {quote}", "select {quote} from {field}"),
  plainly("<select> [the] [date] {date} (in|for|as|from) {rest}", "fill {rest} with {date}"),
  plainly("<select> {label} (=|:) {rest}", "set {label} to {rest}"),
  plainly("(change*|set*) {field} value to {rest}", "set {field} to {rest}"),
  plainly(
    "(replace*|overwrite*) (whatever is|what is|what's|everything|the (text|value|contents|content)) in {field:clause} with {rest}",
    "fill {field} with {rest}",
  ),
  plainly(
    "(replace*|change*) the (search (text|term|query)|query) (with|to) {rest}",
    "fill the search box with {rest}",
  ),
  plainly("replace* [the] {label} (contents|content) with {rest}", "fill the {label} with {rest}"),
  plainly("(sort*|order*) [the {words}] by clicking [on] {rest}", "click {rest}"),
  plainly("apply* [the|a] filter {label} (:|=) {rest}", "filter by {label} = {rest}"),
  plainly("(open*|view*) {rest:clause} for editing", "edit {rest}"),
  plainly("open* the edit (form|page|dialog|screen) (for|of) {rest}", "edit {rest}"),
  plainly("(leave*|keep*) [all] [the] (other|remaining|optional) fields (empty|blank)", "leave the defaults"),
  plainly("(leave*|keep*|use*|accept*) the default {label}", "leave the defaults"),
];

export function withoutIdioms(tokens: Token[]): Token[] {
  return IDIOMS.reduce((said, idiom) => idiom(said)[0] ?? said, tokens);
}
