// Which lines and steps mean the same in every spec. It is asked when a line is learned, and again when it is recalled.

import { tokenise, wording } from "../../language/rules/tokens";
import { ORDINALS } from "../../language/rules/words";
import { nameKey } from "../../model/name-key";
import { enters, type Step, targetsOf, traitsOf } from "../../model/step";
import { scopesOf, type Target } from "../../model/target";
import type { Line, Test } from "../../model/test";
import { showValue, variablesIn } from "../../model/value";
import { clausesOf, isEnglish } from "../../runner/handover/clauses";
import { sharesWord } from "../../runner/handover/coverage";
import { CONDITION, DENIES, SIGNS_IN } from "../../runner/handover/lexicon";
import { demandsAt } from "../../runner/handover/ruled-demands";
import { typedBy } from "./privacy";
import { sourcesOf } from "./slots";
import { piecesOf } from "./wording";

const anyOf = (words: string): RegExp => new RegExp(String.raw`(?<![\p{L}'])(?:${words})(?![\p{L}'])`, "iu");

const REFERS_BACK = anyOf(
  "it|its|them|their|they|he|she|him|his|her|that|this|these|those|there|here|again|repeat|same|other|others|another|one|ones|" +
    "too|also|likewise|instead|back|just|previous(ly)?|earlier|before|above|former|latter|such|the (new|old)|" +
    "chosen|selected|created|added|entered|mentioned|current|corresponding|matching|more",
);
const REFERS_BACK_ABROAD = new RegExp(
  `${anyOf("es|ihn|ihm|dies\\p{L}*|ander\\p{L}*|(der|die|das|den)selbe\\p{L}*|noch ?(ein)?mal|erneut|wieder|dort|da(rauf|von|mit)|ce|cet|cette|ces|cel(a|ui|le)|ça|autre|même|encore|à nouveau|-l[ea]s?|es[aeo]|est[aeo]|otr[ao]|outr[ao]|mism[ao]|mesm[ao]|de n(ue|o|uo)vo|quest[ao]|quell[ao]|altr[ao]|ancora|dit|dat|deze|opnieuw|ponownie|это\\p{L}*|его|её|их|друг\\p{L}+|снова|ещё").source}|その|それ|この|もう一|再|它|另|那个|这个|다시|그것`,
  "iu",
);
/** What these pick depends on the app's data at the time, or takes a look at the page. */
const DEPENDS_ON_STATE = anyOf(
  String.raw`${ORDINALS.join("|")}|\d+(st|nd|rd|th)|\p{L}+iest|to(day|night|morrow)('s)?|yesterday('s)?|` +
    "last|next|top|bottom|all|every\\p{L}*|each|both|remaining|rest|most|least|best|worst|" +
    "(cheap|new|old|lat|earli|high|low|bigg|larg|small|fast|slow|long|short|near|clos|dear)est|cheaper|" +
    "until|while|when|which(ever)?|whatever|where|wait|so|successfully|except|but|or|avoid|refrain",
);

export const RECORD = /^(row|item|card|cell)$/;

/** Quoted text is left out: it says nothing of the line. */
export function standsAlone(text: string): boolean {
  const words = wording(tokenise(text));
  if ([REFERS_BACK, DEPENDS_ON_STATE, DENIES, CONDITION].some((pattern) => pattern.test(words))) return false;
  // Not every language's pronouns are known, so there the line must quote what it is about.
  return isEnglish(text) || (words.includes('"') && !REFERS_BACK_ABROAD.test(words));
}

export function isSelfContainedAction(test: Test, index: number, steps: Step[]): boolean {
  const { text } = test.lines[index] as Line;
  const { mayAct, mustCheck, mayTick, isUnclear, actions } = demandsAt(test, index);
  const clauses = clausesOf(text);
  if (!mayAct || mustCheck || mayTick || !standsAlone(text)) return false;
  // A first step with no element goes to the focus, or to a dialog that an earlier line opened.
  if (!steps[0] || targetsOf(steps[0]).length === 0) return false;
  // With a verb that zibby does not know, the line is still an action where it gives something to type.
  if (isUnclear) return steps.flatMap(typedBy).some((value) => value.length > 0 && text.includes(showValue(value)));
  // Of the states that a precondition may name, only a login is reached in the same way from any start.
  if (actions === 0) return SIGNS_IN.test(text) && clauses.length === 1;
  return clauses.every(({ sort }) => sort === "action");
}

/** Whether a step with slots holds nothing that was typed, and nothing that an address or a check could forge. */
export function isStorable(step: Step): boolean {
  const isOwnText = (part: unknown): boolean => typeof part === "string" && /[^\s.,/-]/.test(part);
  return (
    traitsOf(step).isStorable?.(step) === true &&
    !typedBy(step).flat().some(isOwnText) &&
    variablesIn(targetsOf(step)).every((name) => name.startsWith("#"))
  );
}

/** Whether the step's elements are those that the line leads to, and not a position or a record that the test was about. */
export function followsFrom(step: Step, line: string, { lines, data }: Test, index: number): boolean {
  const said = [line, ...Object.values(data)].join(" ");
  const isSaid = (text: string): boolean => nameKey(said).includes(nameKey(text));
  const topics = lines
    .slice(0, index)
    .flatMap(({ text }) => piecesOf(text))
    .filter(({ form, text }) => /quote|name/.test(form) && text.length > 2 && !isSaid(text));
  return targetsOf(step).every((target) => {
    const scopes = scopesOf(target);
    const isOwn = ({ name = [], called, kind }: Target): boolean => {
      const text = called ?? showValue(name);
      return text ? isSaid(text) || sharesWord(said, "", text) : !RECORD.test(kind ?? "");
    };
    return (
      ![target, ...scopes].some(({ ordinal, css = "" }) => ordinal || css.includes(":nth-")) &&
      scopes.every(isOwn) &&
      (enters(step, "text", "option") || !topics.some(({ text }) => showValue(target.name ?? []).includes(text)))
    );
  });
}

/** The labels of the test data that an agent may have drawn on for this line. */
export function dataBearingOn(steps: Step[], said: string, { data }: Test): string[] {
  const drawsOnMore = sourcesOf(steps).length > 0;
  return Object.keys(data)
    .filter((label) => drawsOnMore || sharesWord(said, "", label))
    .map((label) => label.toLowerCase())
    .sort();
}
