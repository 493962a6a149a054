// Cuts a line into clauses, and tells for each whether it acts or checks. In doubt it is "unclear".

import { after } from "../../language/rules/pattern";
import { isCapitalised, type Token, tokenise, wording } from "../../language/rules/tokens";
import { KINDS } from "../../model/element-kinds";
import {
  ABROAD,
  ACTS,
  ENGLISH,
  FOREIGN,
  GESTURES,
  GIVES_EXAMPLE,
  HAPPENS,
  JOINS,
  MODAL,
  STATES,
  SUBORDINATES,
  UPON,
  VERIFY,
} from "./lexicon";

export type Sort = "action" | "check" | "unclear";
/** `hasVerb` is false where it only continues the clause before. */
export type Clause = { tokens: Token[]; sort: Sort; hasVerb?: boolean };

const NOUNS = new Set([
  ...Object.values(KINDS).flatMap(({ nouns }) => nouns),
  "message",
  "banner",
  "greeting",
  "error",
  "title",
  "status",
  "total",
]);
const DETERMINER = /^(the|an?|no|all|every|each|only|there|it|its|this|that|my|your|some|"|\d.*)( |$)/;

const startsWith = (pattern: RegExp, words: string): boolean => words.search(pattern) === 0;

/** `Sort` is undefined for a clause with no verb of its own, such as the rest of a list. */
function sortOf(all: Token[], isEnglish: boolean): Sort | undefined {
  const [lead = all] = after("[<filler>] [<filler>] [,]", all);
  const [deed = lead] = after("<actor>", lead);
  const tokens = deed.length ? deed : lead;
  const words = wording(tokens);
  // The verb that counts comes before a relative clause or, in Japanese and Korean, last.
  const isOrderAbroad =
    startsWith(ABROAD.acts, words) || new RegExp(`(${ABROAD.acts.source})(する|します|한다)$`, "iu").test(words);
  if (!isEnglish && ABROAD.checks.test(words.split(/ (?:qui|que|che) /)[0] ?? "") && !isOrderAbroad) return "check";
  if (!isEnglish && ABROAD.acts.test(words)) return "action";
  if (startsWith(VERIFY, words)) return "check";
  if (/^(have|take) a look\b/.test(words)) return "action";

  // 'Click the row that is selected' states nothing, and "Updates" may be a name.
  const main = wording(tokens.filter((token) => !isCapitalised(token))).split(SUBORDINATES)[0] ?? "";
  const rest = words.replace(/^\S+ ?/, "");
  const isOrder =
    startsWith(ACTS, words) && !/^(note|confirm) /.test(words) && (tokens !== lead || DETERMINER.test(rest));
  if (/^(if|when|unless) /.test(words)) return "unclear";
  // "The form is filled in" may tell of something to do.
  if (/\b(is|are) (entered|filled|typed|clicked|pressed|submitted)\b/.test(main)) return "unclear";
  if ((STATES.test(main) && !(isOrder && !MODAL.test(main))) || (HAPPENS.test(main) && !isOrder)) return "check";
  if (startsWith(ACTS, words)) return "action";
  if (/^checks?( |$)/.test(words)) return "check";
  const noun = tokens[tokens[2]?.quote ? 1 : 0]?.word ?? "";
  if (NOUNS.has(noun) && !/^(the|an?) /.test(rest) && !/^(the|an?|in|on|for|from) /.test(words)) return "check";
  // "Deactivate the user": a word before an article or a quote is a verb.
  if (
    isEnglish &&
    !DETERMINER.test(words) &&
    /^(the|an?|all|")( |$)/.test(rest) &&
    !/^(in|on|for|with|from|at|to|as|not|of|or|under|after|before)\b/.test(words)
  )
    return "action";
}

export function isEnglish(text: string): boolean {
  const words = wording(tokenise(text));
  return (
    ENGLISH.test(words) ||
    !(ABROAD.checks.test(words) || ABROAD.acts.test(words) || FOREIGN.test(words) || /[\p{L}--\p{ASCII}]/v.test(words))
  );
}

export function clausesOf(text: string): Clause[] {
  const spaced = text
    .replace(/[「『»‹]([^」』«›]*)[」』«›]/g, ' "$1" ')
    .replace(/[、，]|して|然后|并/g, " , ")
    .replace(/。/g, " . ")
    .replace(/ \(([^()"]*\b(?:should|must)\b[^()]*)\)/g, " , $1");
  const english = isEnglish(text);
  const runs: Token[][] = [[]];
  let startsSentence = true;
  for (const token of tokenise(/«.*»/.test(text) ? text : spaced)) {
    const isStop = /^[.;]$/.test(token.word) && !GIVES_EXAMPLE.test(runs.at(-1)?.at(-1)?.word ?? "");
    if (isStop || JOINS.test(token.word)) runs.push([]);
    if (!isStop) runs.at(-1)?.push(startsSentence ? { ...token, startsLine: true } : token);
    // A capital after a label such as "assert:" says nothing either.
    startsSentence =
      isStop ||
      (token.word === ":" && runs.length === 2 && runs[0]?.length === 1 && !NOUNS.has(runs[0][0]?.word ?? ""));
  }
  const clauses: Clause[] = [];
  for (const tokens of runs.filter((run) => run.some(({ word }) => !JOINS.test(word)))) {
    const own = JOINS.test(tokens[0]?.word ?? "") ? tokens.slice(1) : tokens;
    const isNew = tokens[0]?.startsLine || tokens[0]?.word === "then";
    const statement =
      english && tokens[0]?.startsLine && DETERMINER.test(wording(own)) && after("<actor>", own).length === 0;
    const inherited = statement ? "check" : isNew ? "unclear" : (clauses.at(-1)?.sort ?? "unclear");
    // "The form should close and return to the list" is one statement.
    const before = clauses.at(-1);
    const goesOn =
      !isNew && before?.sort === "check" && MODAL.test(wording(before.tokens)) && !startsWith(GESTURES, wording(own));
    const sort = goesOn ? "check" : sortOf(own, english);
    // "After reloading, …" is something to do first.
    const isUpon = !sort && startsWith(UPON, wording(own)) && !startsWith(/that|whether|by/, wording(own));
    clauses.push({ tokens, sort: isUpon ? "action" : (sort ?? inherited), hasVerb: isUpon || sort !== undefined });
  }
  // 'In the dialog, click "OK"': a place that comes first belongs to what follows it.
  for (const [index, clause] of [...clauses.entries()].reverse())
    if (
      clause.sort === "unclear" &&
      /^((in|on|for|from|under|within|at|if|when|unless|after|before|once|by) |\S+$)/.test(wording(clause.tokens))
    )
      clause.sort = clauses[index + 1]?.sort ?? "unclear";
  // "The bug is fixed, so move its card": what comes before is a reason, and nothing to check.
  const conclusion = clauses.findIndex(({ tokens, sort }) => tokens[0]?.word === "so" && sort === "action");
  const isReason = ({ tokens, sort }: Clause): boolean =>
    sort === "check" && !VERIFY.test(wording(tokens)) && !MODAL.test(wording(tokens));
  return clauses.filter((clause, index) => !(index < conclusion && isReason(clause)));
}
