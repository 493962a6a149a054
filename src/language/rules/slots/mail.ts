// How lines describe a message, and a link or a code in one.
import type { Step, StepOf } from "../../../model/step";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { ADDRESS } from "../mail-so-far";
import { after, before, fits } from "../pattern";
import { isCapitalised, type Token, toValue, wording } from "../tokens";
import { isReserved, NUMBERS } from "../words";
import { TOTP_READERS } from "./totp";
import { stated, value } from "./values";

export type Details = Omit<StepOf<"mail">, "kind" | "not" | "patient" | "still">;
export type Message = { details: Details; article: "a" | "the" | "no" | "only one" };
/** A link or a code, and the steps that get its message. */
export type Taken = Pick<StepOf<"followLink">, "named" | "about"> & { waits: Step[] };

const NOUNS = "(email*|e-mail*|mail*) [message*|notification*]";

function recipient(tokens: Token[], context: Context): Value | undefined {
  if (tokens.length === 1 && ADDRESS.test(tokens[0]?.text ?? "")) return toValue(tokens);
  const [only, other] = context.mail?.addresses ?? [];
  const isTyped = fits("(that|this|the same|my) ([email|e-mail] address|email|e-mail)|me", tokens);
  const known = tokens[0]?.quote && !tokens[0].text.includes("{{") ? undefined : stated(tokens, context);
  return known ?? (isTyped && !other ? only : undefined);
}

type Detail = [lead: string, read: (tokens: Token[], context: Context) => Details | undefined];

const detail = (lead: string, field: keyof Details, read: typeof stated, more?: Details): Detail => [
  lead,
  (tokens, context) => {
    const found = read(tokens, context);
    return found && { [field]: found, ...more };
  },
];

const DETAILS = [
  detail("[[that (was|is)] (sent|addressed|delivered)] (to|for|at)|in the (inbox|mailbox) (of|for)", "to", recipient),
  detail("[sent] from", "from", (tokens, context) => recipient(tokens, context) ?? stated(tokens, context)),
  detail(
    "(with [the|a]|whose|having the|[the]) subject [line] (containing|contains|that contains|including)",
    "subject",
    stated,
    { isPart: true },
  ),
  detail("(with [the|a]|whose|having the|[the]) subject [line] [is|of|:]|titled|entitled|called", "subject", stated),
  detail("containing|saying|mentioning|(that|which) (contains|says|mentions)|with the text", "containing", stated),
];

/** 'To ada@example.com with the subject "Welcome"', in any order. */
function mailDetails(all: Token[], context: Context): Details | undefined {
  if (all.length === 0) return {};
  const [tokens = all] = after("[,] [and]", all);
  for (const [lead, read] of DETAILS)
    for (const rest of after(lead, tokens))
      for (let end = 1; end <= Math.min(rest.length, 6); end++) {
        const own = read(rest.slice(0, end), context);
        const both = own && joined(own, mailDetails(rest.slice(end), context));
        if (both) return both;
      }
}

/** Undefined where one would overrule the other. */
export function joined(one: Details, other?: Details): Details | undefined {
  return other && !Object.keys(other).some((field) => field in one) ? { ...one, ...other } : undefined;
}

/** Up to three words that say which sort of thing is meant, as "password reset" does. */
function description(tokens: Token[]): { about?: string } | undefined {
  const isPlain = ({ word }: Token): boolean =>
    /^(\p{L}[\p{L}\d-]*|2fa|\d-digit)$/u.test(word) &&
    !/^(an?|the|more|many|few|latest|old)$/.test(word) &&
    !NUMBERS.includes(word) &&
    !isReserved(word);
  if (tokens.length > 3 || !tokens.every(isPlain)) return;
  return tokens.length > 0 ? { about: wording(tokens) } : {};
}

const ARTICLES: [words: string, article: Message["article"], isAnother?: true][] = [
  ["no (other|more|further|new|second|additional)", "no", true],
  ["no", "no"],
  ["another|a (new|second)|one more|the (new|next)|any (more|other|further|new)", "a", true],
  ["(exactly|only|just) one|a single", "only one"],
  ["the [latest|received]|that|this|my", "the"],
  ["[a|an|any]", "a"],
];

/** "A welcome e-mail to ada@example.com", "that email", "no more mail". */
function mail(tokens: Token[], context: Context): Message | undefined {
  if (context.mail?.isTopic && fits("it", tokens)) return { details: {}, article: "the" };
  for (const [words, article, isAnother] of ARTICLES)
    for (const rest of after(words, tokens))
      for (let at = 0; at <= 3 && at < rest.length; at++) {
        const [tail] = after(NOUNS, rest.slice(at));
        // "Emails" are several, and "the Email" is a field.
        const isPlural = tail && /s$/.test(rest.at(-tail.length - 1)?.word ?? "");
        if (!tail || (isPlural && !/^(no|any)$/.test(tokens[0]?.word ?? "")) || isCapitalised(rest[at])) continue;
        const head =
          at === 1 && rest[0]?.quote ? { subject: toValue(rest.slice(0, 1)) } : description(rest.slice(0, at));
        const details = head && joined({ ...head, ...(isAnother && { isAnother }) }, mailDetails(tail, context));
        if (details) return { details, article };
      }
}

/** The steps after which a message that a line speaks of is in hand. */
export function waitsFor({ details, article }: Message, { mail }: Context): Step[] | undefined {
  if (article === "no" || (article !== "the" && !details.isAnother)) return;
  if (mail?.hasMessage && Object.keys(details).every((field) => field === "about" && details.about === mail.about))
    return [];
  return [{ kind: "mail", ...details }];
}

/** 'The "Confirm" link in that email', "the code from the e-mail", "the emailed code". */
const takenFromMail = (bare: string, nouns: string, naming: string) =>
  function read(tokens: Token[], context: Context): Taken | undefined {
    const choiceIn = (words: Token[]): Omit<Taken, "waits"> | undefined => {
      const [rest = []] = after("the|that|its|this", words);
      const [label] = after(`${nouns} [${naming}]`, rest).filter(({ length }) => length === 1);
      const [head] = before(nouns, rest);
      const named = [label, head].map((part) => part?.[0]?.quote && stated(part, context)).find(Boolean);
      return named ? { named } : head && description(head);
    };
    for (let at = 2; at < tokens.length; at++) {
      const [source] = after(
        "[(that|which) (is|was)] [received|sent|contained|given] (in|from|inside|of)",
        tokens.slice(at),
      );
      const isMessage = source && context.mail?.hasMessage && fits("it|(the|that) message", source);
      const message = isMessage ? { details: {}, article: "the" as const } : source && mail(source, context);
      const isByMail = fits("[(that|which) was|i] (sent|received) (by|via) (email|e-mail|mail)", tokens.slice(at));
      const waits = isByMail ? inHand(context) : message && waitsFor(message, context);
      const choice = waits && choiceIn(tokens.slice(0, at));
      if (choice) return { ...choice, waits };
    }
    if (context.mail?.isTopic && fits(`(the|that|its) ${bare}`, tokens) && !value(tokens, context))
      return { waits: [] };
    const [emailed] = after("the (emailed|e-mailed|mailed|email's|e-mail's)", tokens);
    const choice = emailed && choiceIn([...tokens.slice(0, 1), ...emailed]);
    return choice && { ...choice, waits: inHand(context) };
  };

const inHand = (context: Context): Step[] => (context.mail?.hasMessage ? [] : [{ kind: "mail" }]);

export const MAIL_READERS = {
  mail,
  /** "Its", where that is the message's. */
  itsMail: (tokens: Token[], { mail }: Context) => (mail?.isTopic && fits("its", tokens)) || undefined,
  mailDetails,
  recipient,
  mailLink: takenFromMail("link", "(link|button|url)", "to|containing|named|called|labelled|labeled|with [the] text"),
  mailCode: takenFromMail("code", "(code|pin|otp|passcode|token)", "after|labelled|labeled"),
  ...TOTP_READERS,
};
