// Help for a line that the rules decline: the words that they did not understand, and wordings that they read.

import { isCheck, type Step } from "../../model/step";
import { withLimitedEffort } from "./effort";
import { ACTION_FORMS, CHECK_FORMS } from "./forms/all";
import { ELEMENT_NOUNS } from "./nouns";
import { readLine } from "./sentences";
import { isCapitalised, runsBetween, type Token, tokenise, wording, written } from "./tokens";
import { basesOf } from "./verbs";
import { AUXILIARIES, WORDS } from "./words";

const LONGEST_LINE = 30;
const LONGEST_GAP = 5;
/** The search for a gap gets the effort of so many hard sentences. */
const MOST_PASSES = 3;
const DENIAL =
  /^(not?|never|none|nor|neither|without|gone|removed|deleted|hidden|absent|missing|invisible|fails?|stops?|(disappear|vanish)\w*)$/;
const SHOWING = /^(show[ns]?|display(s|ed)?|visible|appears?|present|listed|sees?|says?|contains?)$/;
const CLAUSE_END = /^([.,;]|and|but|then|when|after|while|because|so|if|instead)$/;

const asWritten = (tokens: Token[]): string =>
  written(tokens.map((token) => (token.quote && token.quote !== "{" ? { ...token, text: `"${token.text}"` } : token)));

function clausesOf(tokens: Token[]): Token[][] {
  return runsBetween(CLAUSE_END, tokens).filter(({ length }) => length > 0);
}

/** Whether a line says that its first quote is shown. Undefined where its words leave a doubt. */
export function saysShown(tokens: Token[]): boolean | undefined {
  const clauses = clausesOf(tokens);
  const clause = clauses.find((one) => one.some(({ quote }) => quote)) ?? (clauses.length === 1 ? tokens : []);
  const [denials = 0, showings] = [DENIAL, SHOWING].map(
    (words) => clause.filter(({ word }) => words.test(word)).length,
  );
  if (denials === 0) return showings ? true : undefined;
  const text = wording(clause);
  const isPlain = showings
    ? /\b(not|never|no longer)( be)? \w+$|^(\w+ ){0,3}not (see|show|display|contain) /.test(text)
    : /" (is |has |should be )?(gone|removed|deleted|hidden|disappear|vanish)/.test(text);
  return denials === 1 && isPlain ? false : undefined;
}

/** The fewest words in a row without which the line is read. */
function gapIn(
  tokens: Token[],
  mayGo = ({ word }: Token): boolean => word !== "",
): { gap: Token[]; rest: string; steps: Step[] } | undefined {
  const longest = tokens.length > LONGEST_LINE ? 0 : Math.min(LONGEST_GAP, tokens.length - 2);
  for (let length = 1; length <= longest; length++)
    for (let at = tokens.length - length; at >= 0; at--) {
      const [gap, rest] = [tokens.slice(at, at + length), asWritten(tokens.toSpliced(at, length))];
      const steps = gap.every(mayGo) ? readLine(rest) : undefined;
      if (steps) return { gap, rest, steps };
    }
}

let vocabulary: Set<string> | undefined;

/** A capital in mid-line marks the app's own word. */
function isKnown(token: Token, at: number): boolean {
  const { word } = token;
  const patterns = (): string[] =>
    Object.values({ ...ACTION_FORMS, ...CHECK_FORMS }).flatMap((forms) => forms.flatMap((one) => one.patterns));
  vocabulary ??= new Set(
    [...patterns(), ...Object.values(WORDS), ...ELEMENT_NOUNS, ...AUXILIARIES]
      .join(" ")
      .replace(/\{[^}]*\}|<\w+>/g, "")
      .match(/[a-z'-]+/g),
  );
  return (
    !/^\p{L}+$/u.test(word) ||
    (at > 0 && isCapitalised(token)) ||
    [word, word.replace(/s$/, ""), ...basesOf(word)].some((one) => vocabulary?.has(one))
  );
}

/** What stands in the way of reading a line: a few words, else a clause, else the words that no wording has. */
export function unreadWords(line: string): string | undefined {
  // It lacks something that its test must give, such as an account.
  if (readLine(line)) return;
  const tokens = tokenise(line);
  const gap = withLimitedEffort(() => gapIn(tokens), MOST_PASSES)?.gap;
  if (gap) return written(gap);
  const clauses = tokens.length > LONGEST_LINE * 2 ? [] : clausesOf(tokens);
  const unread = clauses.filter((clause) => !readLine(asWritten(clause)));
  if (unread[0] && unread.length < clauses.length) return asWritten(unread[0]);
  return (
    [...new Set(tokens.filter((token, at) => !isKnown(token, at)).map(({ text }) => text))].slice(0, 6).join(", ") ||
    undefined
  );
}

/** A deed without the word for its manner. Any other words may narrow or reverse what a line says. */
function withoutManner(tokens: Token[]): string | undefined {
  const { rest, steps = [] } = gapIn(tokens, ({ word }) => /[a-z]{3}ly$/.test(word)) ?? {};
  return steps.some(isCheck) ? undefined : rest;
}

const verb = (words: string): RegExp => new RegExp(String.raw`^(?:(?:i|we|the|user|then) ){0,3}(${words})(e?s)?\b`);

/** By what a line seems to be about, the first that fits. `$1` and `$2` are its own quotes, and `$not` its denial. */
const WORDINGS: [about: RegExp, ...wordings: string[]][] = [
  [/^(?:\w+ )?(do not|never)\b|\bif\b.*\bnot\b/, 'Click "…"', 'Verify "…" is not shown'],
  [/\bif\b/, 'If "…" appears, click "…"'],
  [
    /^(?:\S+ ){0,3}(logs?|signs?|logged|signed) ?(in|on)\b(?! (page|screen|form|button|link|is))/,
    'Log in as "$1" with password {{PASSWORD}}',
  ],
  [verb("upload|attach"), 'Upload "fixtures/file.pdf" to "$2"'],
  [verb("drag|move"), 'Drag "$1" to the "$2" column'],
  [verb("search|find"), 'Search for "$1"'],
  [verb("sort"), 'Sort by "$1"'],
  [verb("filter"), 'Filter by "$1"'],
  [verb("navigate|go|visit|open"), "Open /path", 'Go to the "$1" page'],
  [verb("type|enter|fill|input|write|set|change|update"), 'Type "…" into "…"'],
  [verb("select|choose|pick"), 'Select "$1" from "$2"'],
  [verb("untick|uncheck|deselect|disable"), 'Untick "$1"'],
  [verb("tick|enable"), 'Tick "$1"'],
  [
    verb("click|tap|press|submit|add|delete|remove|create|save|edit|close|send"),
    'Click "…"',
    'Click "…" in the row for "…"',
  ],
  [/^wait/, 'Wait until "$1" is $not shown'],
  [/\b(redirect|url\b|taken to)/, 'Verify the URL does $not contain "/path"', 'Verify the "$1" page is $not shown'],
  [/\b(?<state>enabled|disabled|checked|selected)\b/, 'Verify "$1" is $not $state'],
  [/\b(\d+|one|two|three|all) \w+s\b/, "Verify the table has … rows"],
  [/\b(before|sorted|ordered)\b/, 'Verify "…" comes before "…"'],
  [/\b(row|column)\b/, 'Verify the row for "…" does $not show "…"'],
  [/"/, 'Verify "$1" is $not shown'],
  [/\b(error|warning|validation)\b/, 'Verify the error "…" is $not shown'],
  [/\b(is|are|should|verify|must|appears?)\b/, 'Verify "…" is $not shown'],
  [/(?:)/, 'Verify "…" is $not shown', 'Click "…"'],
];

/** Wordings of the same sort, each of which the rules read. Where it is unclear what a line expects, it gets both. */
export function suggestWording(line: string): string {
  const tokens = tokenise(line);
  const [words, quotes] = [wording(tokens), tokens.filter(({ quote }) => quote).map(({ text }) => text)];
  const [about, ...templates] = WORDINGS.find(([about]) => about.test(words)) ?? [];
  const state = about?.exec(words)?.groups?.state;
  const isDenied = tokens.some(({ word }) => DENIAL.test(word));
  const isShown = saysShown(tokens) ?? (isDenied || (quotes.length > 0 && !state) ? undefined : true);
  const senses = isShown === undefined ? ["", "not "] : [isShown ? "" : "not "];
  const filled = (own: string[]): string[] =>
    templates.flatMap((template) =>
      senses.map((not) =>
        template
          .replace(/does \$not (\w+)/, not ? "does not $1" : "$1s")
          .replace("$not ", not)
          .replace("$state", state ?? "")
          .replace(/\$(\d)/g, (_, number) => own[number - 1] ?? "…"),
      ),
    );
  const readable = (all: string[]): string[] => [...new Set(all)].filter((one) => readLine(one.replace(" … ", " 2 ")));
  const own = withoutManner(tokens);
  const choices = [own ? [own] : [], readable(filled(quotes)), readable(filled([]))];
  return choices.find(({ length }) => length > 0)?.join(", or: ") ?? 'Click "…"';
}
