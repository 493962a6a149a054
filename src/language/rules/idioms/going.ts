// Idioms for getting somewhere: to a page, into an account, to some results.

import type { Rewording } from "../rewording";
import { plainly } from "./plainly";

const GO = "(open*|(go*|navigate*|move*) to)";
const DO = "(do|does|perform*) [a|the]";
const URL =
  "[the] [application|app|site|website|base] url [in (the|a) [web] browser|in browser|(in|into) [the] address bar]";
const CONTENT = "(page|list|table|results|data|form|content|dashboard)";
const PAGER = "(results|list|table|pagination|pager|paginator)";

export const GOING: Rewording[] = [
  plainly("(goto|nav to|hit* the url|(go*|navigate*) straight to) {rest}", "go to {rest}"),
  plainly("go* back (up|down) to {rest}", "scroll to {rest}"),
  plainly("come* back to {rest}", "go back to {rest}"),
  plainly(
    "go* back [to the previous page] (with|using) the (browser|browser's) back button|<click> browser back button",
    "go back",
  ),
  plainly("(go* back|return*) to the {words} (with|using|by clicking) {quote}", "click {quote}"),
  plainly("(go* back|return*) to the {quote} {thing}", "open the {quote} {thing}"),
  plainly(
    "go* back to [the] {name} [list|page] (through|via|using|with) the breadcrumb",
    "click {name} in the breadcrumb",
  ),
  plainly("use* the breadcrumb to (go [back]|return) to {rest}", "click {rest} in the breadcrumb"),
  plainly(`(reload*|refresh*) the list|${DO} [page|hard] (refresh|reload)`, "reload"),
  plainly(
    `(hit*|open*|launch*|visit*) ${URL}|<go> the (application|app|site) root|(enter*|type*) [the] ((application|app|site|website|base) url|url in (the|a) browser|url (in|into) [the] address bar)`,
    "open the app",
  ),
  plainly(
    "(<go> the given (path|url|address)|(put*|enter*|type*) the (path|url|address) in [the] address bar [and [press] enter]) {quote}",
    "go to {quote}",
  ),

  plainly(`${GO} {first:name} / {rest}`, "go to {first} > {rest}"),
  plainly("(<click>|<select>|<go>) [the] menu {first:word} (>|->|→) {rest}", "go to {first} > {rest}"),
  plainly(
    `(<select>|<click>|${GO}) [the] {label} page (from|in|under|via) the {menu:words} menu`,
    "select {label} from the {menu} menu",
  ),
  plainly(`${GO} [the] {page:words} (page|screen) (from|under) {menu:name} [menu]`, "go to {menu} > {page}"),
  plainly(`${GO} the {owner} settings [page]`, "open its settings"),
  plainly("switch* back to the {name} tab", "click the {name} tab"),
  plainly("(open*|view*) {rest:clause} (for editing|in edit mode)", "edit {rest}"),
  plainly("open* the edit (form|page|dialog|screen) (for|of) {rest}", "edit {rest}"),

  plainly(`(${GO}|<click>) page [number] {figure} [(of|in|on) the ${PAGER}]`, "click {figure}"),
  plainly("(go*|navigate*) to the second page [of {words}]", "click 2"),
  plainly("(go*|navigate*) to the last page [of {words}]", "click last"),

  plainly(`${DO} (login|log in|sign in) [{rest}]`, "log in {rest}"),
  plainly(`${DO} (logout|log out|sign out)`, "log out"),
  plainly("<signIn> again with the same password", "log in again"),
  plainly("(login*|log* in|sign* in) into {rest}", "log in to {rest}"),
];

export const SEARCHING: Rewording[] = [
  plainly("search* again , this time for {rest}", "search for {rest}"),
  plainly(`${DO} search with [a|an|the] [valid|invalid] (keyword|term) {word}`, "search for {word}"),
  plainly(
    "search* {rest:clause} in (capitals|capital letters|upper case|uppercase|lower case|lowercase)",
    "search {rest}",
  ),
  plainly("search* {rest:clause} (using|with|in|from) the (box|field) [at the top]", "search {rest}"),
  plainly("show* only [the] {word} {words}", "filter by {word}"),
  plainly("filter* [the {words}] to {name}", "filter by {name}"),
  plainly("filter* {rest:clause} (in|from|using) the (sidebar|side panel|filter (panel|bar))", "filter {rest}"),
  plainly("apply* [the|a] filter {label} (:|=) {rest}", "filter by {label} = {rest}"),
  plainly("open* the {name} filter", "expand {name}"),
  plainly(
    "sort* [the {words}] by {label} by clicking its [column] (header|heading)",
    "click the {label} column header",
  ),
  plainly("(sort*|order*) [the {words}] by clicking [on] {rest}", "click {rest}"),
];

export const AWAITING: Rewording[] = [
  plainly(
    `wait* (a moment|a bit|briefly|for (it|[the] ${CONTENT}) to (load|reload|refresh|update|be (loaded|refreshed|updated)))`,
    "wait for the page to load",
  ),
  plainly("wait* for [the] [search] results to appear", "wait for the results"),
  plainly("wait* for [the] suggestions [to appear]", "wait until a suggestion is shown"),
];
