// Idioms for giving a form its values.

import { after } from "../pattern";
import type { Rewording } from "../rewording";
import { isMarkedLiteral, tellsOfValue } from "../slots/descriptions";
import { isCapitalised, isLiteral, quoteToken, say, tokenise, wording, written } from "../tokens";
import { plainly } from "./plainly";

const LEAVE = "(leave*|keep*)";
const PUT_AWAY = "(put*|place*) {item} (in|into) [the|my|your]";
const LIST = "(dropdown|drop-down|selector|picker)";
const SORTS = "[special] characters|alphabets|letters|numbers|digits|data|value|text";
const TOLD_IN_FIELD = plainly(`<type> [a|an|the] [valid|invalid] (${SORTS}) (in|into) {field}`, "{field}");

/** In "Enter name Ada in the Name field", the field's name is no part of the value. */
const withoutFieldsName: Rewording = (tokens) => {
  const [rest = []] = after("<type> [the]", tokens);
  const into = rest.findLastIndex(({ text }) => /^in(to)?$/.test(text));
  const field = rest.slice(into + 1).map(({ word, text }) => word || text.toLowerCase());
  const end = rest.findIndex((token) => isCapitalised(token) || !field.includes(token.word));
  const [value = []] = end > 0 && end < into ? after("[as|:]", rest.slice(end, into)) : [];
  return isLiteral(value[0]) || isMarkedLiteral(value) ? [[...say("enter"), ...value, ...rest.slice(into)]] : [];
};

/** "Enter letters in the Phone field (abc)", "Enter data in the Name field: Ada". */
const withValueLast: Rewording = (tokens) => {
  const [, bracketed] = /^\((\S+)\)$/.exec(tokens.at(-1)?.text ?? "") ?? [];
  const last = bracketed ? tokenise(bracketed) : tokens.at(-2)?.word === ":" ? tokens.slice(-1) : [];
  const told = TOLD_IN_FIELD(tokens.slice(0, bracketed ? -1 : -2));
  return last.length === 1 && !tellsOfValue(last)
    ? told.map((field) => [...say("fill"), ...field, ...say("with"), quoteToken(written(last))])
    : [];
};

/** 'Enter "abc" (not a number) as the price': the line has given the value, and then says what is wrong with it. */
const withoutValuesFault: Rewording = (tokens) => {
  const [[value] = []] = after("<type>", tokens);
  const starts = (at: number): boolean =>
    /^(\((not?|too|already|invalid|wrong|missing|without)\b|, which is )/.test(wording(tokens.slice(at)));
  const start = tokens.findIndex((_, at) => at > 1 && starts(at));
  const end = tokens.findIndex(({ word }, at) => at >= start && (word.endsWith(")") || (at > start && word === ",")));
  const isGiven = value !== undefined && (isLiteral(value) || isMarkedLiteral([value]) || value.text.includes("@"));
  const remark = tokens.slice(start, end + 1);
  return isGiven && start > 0 && end > 0 && remark.length <= 9 && !remark.some(isLiteral)
    ? [tokens.toSpliced(start, remark.length)]
    : [];
};

export const ENTERING: Rewording[] = [
  plainly("(start*|begin*) typing {rest}", "type {rest}"),
  plainly("(put*|place*) {item} (in|into|on|onto) (the|my|your) {basket}", "add {item} to the {basket}"),
  plainly("(put*|place*) {item} (on|onto) (the|my|your) [{words}] list", "add {item} to the {words} list"),
  plainly(`${PUT_AWAY} ((trash|bin) [can|folder]|(recycle|recycling|trash) bin|wastebasket)`, "trash {item}"),
  plainly(`${PUT_AWAY} archive [folder]`, "archive {item}"),
  plainly("(<type> it again|(repeat*|retype*|re-enter*) it) (in|into|as) {rest}", "type the same value into {rest}"),
  plainly("{deed:clause} the second password (field|box)", "{deed} Confirm password"),
  plainly("fill* up {rest}", "fill {rest}"),
  plainly("use* {quote} (as|for) the {label}", "type {quote} as the {label}"),
  plainly("<type> (only|just) the {rest}", "enter the {rest}"),
  withoutValuesFault,
  withoutFieldsName,
  withValueLast,
  plainly(
    "<type> ([the] [search] (keyword|term|query)|special characters|alphabets) {word} (in|into) {field}",
    "type {word} into {field}",
  ),
  plainly("<type> (a|an) {label} of {literal}", "fill {label} with {literal}"),
  // A sheet's column of data is put after its step.
  plainly("(<type>|<fill>) {told:words} (in|into) {field} [:] {quote}", "fill {field} with {quote}"),

  plainly("(change*|set*) {field} value to {rest}", "set {field} to {rest}"),
  plainly(
    "(replace*|overwrite*) (whatever is|what is|what's|everything|the (text|value|contents|content|number|date|name)) in {field:clause} with {rest}",
    "fill {field} with {rest}",
  ),
  plainly(
    "(replace*|change*) the (search (text|term|query)|query) (with|to) {rest}",
    "fill the search box with {rest}",
  ),
  plainly("replace* [the] {label} (contents|content) with {rest}", "fill the {label} with {rest}"),
  plainly("(remove*|delete*) the {attribute}", "clear the {attribute}"),
  plainly(
    "(clear*|delete*|remove*) the (existing|current|old) (text|value|content|contents) {rest}",
    "clear the text {rest}",
  ),

  plainly(
    `do not (<type>|<fill>) (anything|any (data|value|values|details|field|fields))|${LEAVE} everything (empty|blank)`,
    "leave all fields empty",
  ),
  plainly(
    `${LEAVE} ((the rest|everything else) [empty|blank]|[all] [the] (other|remaining|optional) fields (empty|blank))`,
    "leave the defaults",
  ),
  plainly(
    `${LEAVE} (every|each|all [the]) (row|rows|box|boxes|checkbox|checkboxes) (unticked|unchecked)`,
    "leave the defaults",
  ),
  plainly(`(${LEAVE}|use*|accept*) the default {label}`, "leave the defaults"),
  plainly("(tab* (out of|away from)|leave*|blur*|<click> [anywhere] outside [of]) the (field|input|box)", "press Tab"),
  plainly("(press*|hit*) {words} key (from|on|in) [the] keyboard", "press {words} key"),
  plainly("submit* [the form|it] (as it is|unchanged)", "submit the form"),
];

export const CHOOSING: Rewording[] = [
  plainly("(<select>|<tick>) the (checkboxes|check boxes|boxes) (for|of|next to|beside) {rest}", "tick {rest}"),
  plainly("<select> {rest:clause} (with|using|by ticking) its checkbox", "tick the checkbox in {rest}"),
  plainly("check* on {rest}", "check {rest}"),

  plainly(`{deed:setting} (using|with|via) the [{words}] ${LIST} [at the (top|bottom)]`, "{deed}"),
  plainly(`<select> {label} as {rest:clause} (from|in) [the] (${LIST}|list)`, "select {label} as {rest}"),
  plainly(`<select> [the] {words} {quote} (from|in) the ${LIST} [list|menu]`, "select {quote} from the dropdown"),
  plainly("<select> {told:words} (in|from) {field} [:] {quote}", "select {quote} from {field}"),
  plainly("<select> {rest:clause} from the (suggestions|suggestion list|list of suggestions)", "select {rest}"),
  plainly("<select> {figure} (rows|items|entries|results|records) per page", "select {figure}"),
  plainly("<select> {label} (=|:) {rest}", "set {label} to {rest}"),
  plainly("<select> [the] {label} {date}", "fill {label} with {date}"),
  plainly("<select> [the] [date] {date} (in|for|as|from) {rest}", "fill {rest} with {date}"),
];
