// The slots of statements about what has happened: what it happened to, and the verb.

import { singularOf } from "../../../model/portable/singular-of";
import type { OutcomeSort } from "../../../model/steps/outcomes";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { ELEMENT_NOUNS } from "../nouns";
import { after, before, fits } from "../pattern";
import { isCapitalised, type Token, wording, written } from "../tokens";
import { basesOf, isParticiple } from "../verbs";
import { AUXILIARIES, isReserved, NUMBERS } from "../words";
import { listOf } from "./listed";
import { stated } from "./values";

/** What a line calls the thing that the test has worked on. The page must bear the noun out. */
export type DoneTo = {
  noun: string;
  name?: Value;
  isNone?: boolean;
  /** The line calls it "new" or "deleted", or a check before has said so. */
  was?: "made" | "deleted";
  /** The line calls it "invalid" or the like. */
  isBad?: boolean;
  /** Its noun may as well mean a part of the page, as "link" and "list" do. */
  isElement?: boolean;
};

/** These have checks of their own, or lie where no page can show what became of them. */
const NO_RECORD = new Set([
  ...ELEMENT_NOUNS.filter((noun) => !/^(row|record|item|entry|card|form|tile|input)$/.test(noun)),
  ..."email e-mail mail sms otp code token session cookie log error warning text page screen url title count counter total number balance".split(
    " ",
  ),
  ..."cart basket filter sort result login logout access system app application status state mode".split(" "),
]);
const MAY_BE_RECORD = /^(page|file|tag|link|list|image|label|table|section|menu|filter|title|e-?mail|address|message)$/;
const BAD = "invalid|duplicate|empty|blank|wrong|incorrect|weak|bad|malformed|incomplete";
const MADE = "[newly|just] (added|created|entered|saved|updated|edited|modified|changed|submitted)|new";

function nounIn(tokens: Token[], longest = 3): string | undefined {
  const isOwn = ({ word }: Token): boolean =>
    /^[a-z][a-z-]*$/.test(word) &&
    !isReserved(word) &&
    !AUXILIARIES.has(word) &&
    !NUMBERS.includes(word) &&
    !/^(an?|the|never|none|nothing|neither|nobody|there|i|we|you|more|\w{4,}ly)$/.test(word);
  const plain = tokens.map((token) => ({ ...token, word: token.word.replace(/'s$/, "") }));
  return tokens.length > 0 && tokens.length <= longest && plain.every(isOwn) ? wording(plain) : undefined;
}

/** What a check before has said of the thing of that noun. */
export function lastSubject({ happened }: Context): DoneTo | undefined {
  if (!happened || happened.not) return;
  const was = /^(deleted|removed)$/.test(happened.is) ? "deleted" : /^(saved|added|sent)$/.test(happened.is) && "made";
  return was ? { noun: happened.noun, was } : undefined;
}

function doneTo(all: Token[], context: Context): DoneTo | undefined {
  const last = lastSubject(context);
  if (fits("it|they", all)) return last ?? (context.last?.kind && !context.wasPressed ? undefined : { noun: "item" });
  const isNone = fits("no", all.slice(0, 1));
  const [bare = all] = after("no|the|a|an|my|your|his|her|their|this|that", all);
  const [[made], [deleted], [bad]] = [after(MADE, bare), after("deleted|removed", bare), after(BAD, bare)];
  const [tokens = bare] = [made, deleted, bad, ...after("selected|chosen", bare)].filter((rest) => rest?.length);
  const at = tokens.findIndex(({ quote }) => quote);
  const name = at < 0 ? undefined : stated(tokens.slice(at, at + 1), context);
  const words =
    at < 0 ? tokens : (before("named|called|titled", tokens.toSpliced(at, 1))[0] ?? tokens.toSpliced(at, 1));
  // A capital in mid-line marks a record's own name.
  const isProper = isCapitalised(words[0]) && all.length === words.length;
  const noun = name && words.length === 0 ? "item" : nounIn(words);
  const head = words.at(-1)?.word ?? "";
  const isOther =
    !bad &&
    (NO_RECORD.has(head) ||
      NO_RECORD.has(singularOf(head)) ||
      /(error|success|validation|confirmation) message/.test(noun ?? ""));
  const isElement =
    (isOther || head === "message") &&
    MAY_BE_RECORD.test(singularOf(head)) &&
    !/(error|success|validation|confirmation) /.test(noun ?? "");
  if (!noun || isProper || (isOther && !isElement) || (at >= 0 && !name)) return;
  const was =
    made?.length && head !== "form" ? "made" : deleted?.length ? "deleted" : last?.noun === noun ? last.was : undefined;
  return { noun, name, isNone, was, isElement, isBad: Boolean(bad?.length) };
}

const ATTEMPTS: [OutcomeSort, string][] = [
  ["saved", "creation|update|save|saving|edit|change|modification"],
  ["deleted", "deletion|removal|delete"],
  ["sent", "submission|submit|operation|action|request"],
];
const NAMED_ATTEMPTS =
  "registration|signup|sign-up|sign up|checkout|payment|purchase|order|booking|transfer|import|upload|subscription";

/** "Account creation", "the payment". */
function attempt(all: Token[]): (DoneTo & { is: OutcomeSort }) | undefined {
  const [tokens = all] = after("the", all);
  if (fits(`[user] (${NAMED_ATTEMPTS})`, tokens)) return { noun: wording(tokens), is: "sent" };
  for (const [is, words] of ATTEMPTS) {
    const [rest] = before(words, tokens);
    const noun = rest && (rest.length > 0 ? nounIn(rest, 2) : "action");
    if (noun) return { noun, is };
  }
}

const ONLY_VERB = ([verb, more]: Token[]): string => (more || isCapitalised(verb) ? "" : (verb?.word ?? ""));

function participleOf(word: string): string | undefined {
  const base = /s$/.test(word) ? basesOf(word)[0] : word;
  const IRREGULAR: Record<string, string> = {
    send: "sent",
    submit: "submitted",
    modify: "modified",
    deny: "denied",
    cancel: "cancelled",
  };
  return base && /^[a-z]+$/.test(base) ? (IRREGULAR[base] ?? base.replace(/e?$/, "ed")) : undefined;
}

const FORM = "(form|dialog|modal|popup|pop-up) [box|window]";

/** "The edit user form", "a form for adding a task". */
function formName(all: Token[]): string | undefined {
  const [tokens = all] = after("the|a|an", all);
  const at = tokens.findLastIndex((token) => fits(FORM, [token]));
  const [rest] = at < 0 ? [] : after(FORM, tokens.slice(at));
  const [purpose] = rest?.length ? after("to|for", rest) : [rest];
  if (!purpose) return;
  const words = [...tokens.slice(0, at), ...purpose]
    .filter(
      ({ word }, index, all) =>
        !/^(an?|the)$/.test(word) &&
        !(word === "new" && all.slice(0, index).some((one) => /^(add|creat)/.test(one.word))),
    )
    .map((token) => ({
      ...token,
      word: token.word.replace(/^(new|adding|creating)$/, "add").replace(/^(editing|updating)$/, "edit"),
    }));
  const name = words.length > 0 ? nounIn(words, 4) : "";
  return name === undefined ? undefined : `${name} ${tokens[at]?.word}`.trim();
}

export const OUTCOME_READERS = {
  doneTo,
  /** With no verb, "Invoice March added" is more likely what the page says. */
  kindOfThing: (tokens: Token[], context: Context) =>
    tokens.some(isCapitalised) ? undefined : doneTo(tokens, context),
  /** A word that starts a line may be a record's own name. */
  theThing: (tokens: Token[], context: Context) =>
    [doneTo(tokens, context)].find((subject) => subject && (subject.was || subject.noun !== wording(tokens))),
  attempt,
  formName,
  listNoun: (tokens: Token[]) => nounIn(tokens, 2),
  /** "Is save" is a slip for "is saved". */
  participle: (tokens: Token[]) =>
    fits("save|create|update|delete|add|submit|remove|reject|cancel|register", tokens)
      ? participleOf(ONLY_VERB(tokens))
      : [ONLY_VERB(tokens)].find(isParticiple),
  past: (tokens: Token[]) => [ONLY_VERB(tokens)].find(isParticiple),
  /** "Title, description and price". */
  fieldNames(tokens: Token[]) {
    const list = listOf(tokens, (part) => nounIn(part, 2));
    return list && !list.isEither ? list.items.join(", ") : undefined;
  },
  /** A login name, which is the same in every run. */
  userName(tokens: Token[]) {
    const isName =
      tokens.length === 1
        ? tokens[0]?.quote || /[@\d]/.test(wording(tokens)) || nounIn(tokens)
        : tokens.every(isCapitalised);
    return isName && tokens.length <= 3 && /^[\p{L}\p{N}][^{]*$/u.test(written(tokens)) ? written(tokens) : undefined;
  },
  /** A verb in the present, as its participle. */
  doing: (tokens: Token[]) => participleOf(ONLY_VERB(tokens)),
  /** What follows "without". */
  unsaving: (tokens: Token[]) =>
    fits("saving [[the|any] changes|anything]", tokens)
      ? "saved"
      : fits("deleting [it|anything]", tokens)
        ? "deleted"
        : undefined,
  /** Those verbs that a thing may do by itself. */
  saving: (tokens: Token[]) => (fits("save*|submit*", tokens) ? participleOf(ONLY_VERB(tokens)) : undefined),
};
