// Who does a deed, and in which tense, modal and voice: all come down to the imperative.
import { withoutIdioms } from "./idioms/idioms";
import { after, fits } from "./pattern";
import { rule } from "./rewording";
import { isCapitalised, say, type Token } from "./tokens";
import { basesOf, isGerund, isParticiple } from "./verbs";

/** What the words around a clause make of it: "when …" brings a deed, and "then …" its result. */
export type ClauseRole = "deed" | "result";

/** Only a person does these, so they are deeds whoever is named and however they are put. */
const BY_HAND =
  /^((double|right|left)-)?(click|tap|press|hit|type|enter|re-enter|fill|tick|untick|hover|scroll|drag|choose|pick|leave)$/;
const HANDLING =
  /^(select|check|uncheck|clear|upload|attach|submit|set|input|write|toggle|double|reload|refresh|wait)$/;
/** These may as well tell where the app has taken the user. */
const IS_TAKEN = /^(navigate|return|move)$/;
/** To try one of these is to do it. A button that one only tries to click may rightly be disabled. */
const ALWAYS_POSSIBLE =
  /^(go|open|visit|access|navigate|load|log|sign|login|search|upload|save|submit|create|add|register|enter|type|fill|rename|delete|remove|change|set|update)$/;

const ADVERB = "[now|then|also|first|next|finally|just|simply|again|manually|directly|quickly|already]";
const INTENDS =
  "will|shall|did|(need*|has|have|had|want*|proceed*|proceeded|decide*|(go*|went) on|(am|is|are) going|(make|be) sure|do not forget) to|(go*|went) ahead and";
const PRONOUN = "i|we|you|they|he|she";

/** The clause without who acts, for each way in which it may start with someone. The clause itself comes last. */
export function withoutActor(tokens: Token[]): Token[][] {
  const known = after("[<actor>]", tokens).filter(({ length }) => length > 0);
  // "The librarian clicks": the verb shows that the noun is a person.
  const [, noun, ...rest] = tokens;
  const isPerson =
    known.length === 1 &&
    fits("the|a|an", tokens.slice(0, 1)) &&
    /^[a-z]+$/.test(noun?.word ?? "") &&
    after("clicks|taps|types|presses|hovers|ticks|(logs|signs) (in|out)|sees|(should|can) [not] see", rest).length > 0;
  return isPerson ? [rest, ...known] : known;
}

function withBase([verb, ...rest]: Token[], isAllowed: (base: string) => boolean): Token[][] {
  return basesOf(verb?.word ?? "")
    .filter(isAllowed)
    .map((base) => [{ ...(verb as Token), word: base }, ...rest]);
}

const verbOf = ([verb]: Token[]): string => verb?.word ?? "";
const isOneOf = (verbs: RegExp, tokens: Token[]): boolean =>
  [verbOf(tokens), ...basesOf(verbOf(tokens))].some((base) => verbs.test(base));
const isManual = (base: string): boolean => BY_HAND.test(base) || HANDLING.test(base);

/** "Clicked", "has opened", "is typing". */
function fromInflected(predicate: Token[], actor: Token[], role?: ClauseRole): Token[][] {
  const any = (base: string): boolean => !IS_TAKEN.test(base) || role === "deed" || fits(PRONOUN, actor);
  const perfect = after(`(has|have|had|having) ${ADVERB}`, predicate).filter((rest) => isParticiple(verbOf(rest)));
  const progressive = after(`(am|is|are|was|were) ${ADVERB}`, predicate).filter((rest) => isGerund(verbOf(rest)));
  // "User logged in" and "Selected tab" are results with a word left out.
  const isTerse = role !== "deed" && !fits(`${PRONOUN}|the`, actor.slice(0, 1));
  const bare = /s$/.test(verbOf(predicate)) ? [] : [predicate];
  const isSure = (base: string): boolean =>
    isTerse ? BY_HAND.test(base) || (actor.length > 0 && /^(go|open|visit)$|^select$/.test(base)) : any(base);
  return role === "result"
    ? []
    : [
        ...[...perfect, ...progressive].flatMap((rest) => (actor.length > 0 || role ? withBase(rest, any) : [])),
        ...bare.flatMap((rest) => withBase(rest, isSure)),
      ];
}

function fromActive(said: Token[], actor: Token[], role?: ClauseRole): Token[][] {
  const isOutcome =
    role === "result" &&
    (after("(am|is|are) [now] (on|at)", said).length > 0 ||
      (actor.length > 0 && !fits("i|we|you", actor) && isOneOf(IS_TAKEN, said)));
  if (isOutcome) return [];
  const led = (lead: string): Token[][] => after(`${ADVERB} (${lead}) ${ADVERB}`, said).slice(0, 1);
  return [
    ...after(ADVERB, said).toReversed(),
    // "The user will go to /home" and "should log in" tell what is expected.
    ...led(INTENDS).filter(
      (rest) => fits("i|we", actor) || !fits("will|shall", said.slice(0, 1)) || isManual(verbOf(rest)),
    ),
    ...led("should|must").filter((rest) => actor.length > 0 && isManual(verbOf(rest))),
    ...led("(try*|tried|attempt*|attempted) (to|and)").filter((rest) => ALWAYS_POSSIBLE.test(verbOf(rest))),
    ...led("try*|attempt*").flatMap((rest) => withBase(rest, (base) => ALWAYS_POSSIBLE.test(base))),
    ...after(ADVERB, said).flatMap((rest) => fromInflected(rest, actor, role)),
  ];
}

const PASSIVE = rule("{object} (is|are|was|were|(has|have) been|gets) {verb} [{rest}]", "{verb} {object} {rest}", {
  verb: ([verb, more]) => !more && !isCapitalised(verb) && isParticiple(verb?.word),
});

/** '"A" is selected' is a check, unless it follows "when". Nothing stays "clicked". */
function fromPassive(tokens: Token[], role?: ClauseRole): Token[][] {
  const isDeed = (base: string): boolean =>
    role === "deed" ? isManual(base) && base !== "check" : role === undefined && /(click|tap)$/.test(base);
  return PASSIVE(tokens).flatMap((active) => withBase(active, isDeed));
}

/** Each imperative that a clause may come to, the plainest first. */
export function imperatives(tokens: Token[], role?: ClauseRole): Token[][] {
  const active = withoutActor(tokens).flatMap((said) =>
    fromActive(said, tokens.slice(0, tokens.length - said.length), role),
  );
  const reloads = role === "deed" && fits("[a|the] [page|browser] (reload|refresh)", tokens) ? [say("reload")] : [];
  return [...active, ...fromPassive(tokens, role), ...reloads].filter(({ length }) => length > 0).map(withoutIdioms);
}
