// Whether a step answers for a value that its line states.

import { numberIn } from "../../browser/portable/number-in";
import { textPattern } from "../../browser/portable/text-pattern";
import { NUMBERS } from "../../language/rules/words";
import { hasLetter, nameKey, wordsOf } from "../../model/name-key";
import { reverses } from "../../model/rewording";
import { comparisonOf, enters, targetsOf, traitsOf } from "../../model/step";
import { describeTarget } from "../../model/target";
import { isEnglish } from "./clauses";
import { type StepFacts, subjectOf } from "./deeds";
import { UNLESS_MOOT } from "./demands";
import { DENIES, FADES, SPEAKS_OF_FIELD, SPEAKS_OF_PAGE } from "./lexicon";
import type { Stated } from "./stated";

const FILLER =
  /^(verify|check|that|the|not|longer|any|more|shown|shows?|does|should|there|and|for|has|been|was|are|from|page)$/;

/** Whether a text holds a value. A number is the same however it is written. */
export function holds(text: string, { text: value, form }: Pick<Stated, "text" | "form">, flags = "i"): boolean {
  if (form === "address") return text.includes(value.replace(/\/$/, ""));
  if (form !== "number" && form !== "amount")
    return textPattern(value, "part", form === "quote" ? flags : "i").test(text);
  const numbers = text.match(/(?<![\p{L}\d])[-−]?\p{Sc}?\d+(?:[.,]\d+)*/gu) ?? [];
  return (
    numbers.some((number) => numberIn(number) === numberIn(value)) ||
    wordsOf(text).includes(NUMBERS[numberIn(value)] ?? "")
  );
}

export function sharesWord(line: string, value: string, text: string): boolean {
  const stems = (words: string[]): string[] =>
    words.filter((word) => word.length > 2 && !FILLER.test(word)).map((word) => word.slice(0, 4));
  const own = stems(wordsOf(line).filter((word) => !wordsOf(value).includes(word)));
  return stems(wordsOf(text)).some((stem) => own.includes(stem));
}

export const aroundOf = ({ words, regions, names, url = "" }: StepFacts): string[] => [
  ...regions,
  ...names,
  ...words.flatMap(({ own, beside, places }) => [...own, beside, places]),
  url,
];

function actsOn(value: Stated, deed: StepFacts): boolean {
  const has = (texts: string[]): boolean => texts.some((text) => holds(text, value));
  if (value.role === "entered") return has(deed.texts);
  if (value.role !== "pressed") return has(deed.texts) || has(aroundOf(deed));
  // "Cancel order" never stands in for "Place order", but an icon may be what the line calls by a name.
  const own = [...deed.names, ...deed.words.flatMap(({ own }) => own)];
  if (
    own.some((name) => holds(name, value) && reverses(value.text, name)) &&
    !own.some((name) => nameKey(name) === nameKey(value.text))
  )
    return false;
  const isIcon = deed.words.some(
    ({ own, isContainer }) => !isContainer && (!own.some(hasLetter) || !/[\p{L}\p{N}]/u.test(value.text)),
  );
  const isNative = enters(deed.step, "answer") && /^(ok|cancel|yes|no)$/i.test(value.text);
  const isChosen = enters(deed.step, "option", "key") && has(deed.texts);
  const isOnElement = traitsOf(deed.step).targetFields.length > 0 || enters(deed.step, "answer");
  return isOnElement && (has(own) || has(deed.words.map(({ beside }) => beside)) || isIcon || isNative || isChosen);
}

/** A check on the address, the title or a field says nothing of what the page shows, unless the line is about those. */
function isToThePoint(value: Stated, { step, words }: StepFacts, line: string): boolean {
  const wording = line.replaceAll(value.text, "");
  const { reads } = traitsOf(step);
  if (value.form === "address") return true;
  if (!isEnglish(line)) return !(value.form === "quote" && reads === "address" && !/[/=]/.test(value.text));
  if (reads === "address" || reads === "title")
    return SPEAKS_OF_PAGE.test(
      wording.replace(/\b(on|in) the (page|screen)\b|\bpage (shows|does|displays|contains|says)\b/g, ""),
    );
  const field = reads === "value" && words.find(({ isField }) => isField);
  return !field || SPEAKS_OF_FIELD.test(wording) || sharesWord(line, "", [...field.own, field.beside].join(" "));
}

function shows(value: Stated, deed: StepFacts): boolean {
  const { step, texts, names, regions } = deed;
  const { bound, subject, form } = value;
  const has = (all: string[], wanted = value): boolean => all.some((text) => holds(text, wanted));
  if (subject && !has([...texts, ...aroundOf(deed)], { ...value, text: subject, form: "name" })) return false;
  const how = comparisonOf(step);
  if (how && has(texts)) return bound === "any" || how === bound || (how === "exactly" && !bound?.endsWith("than"));
  if (deed.denies) return false;
  const isNamed = names.some((name) => nameKey(name) === nameKey(value.text)) || has(regions);
  const isNear = form === "name" && has(aroundOf(deed).slice(0, -1));
  const isFigure = form === "number" || form === "amount";
  // A bare figure is somewhere on many a page, and "Not Paid" does not show that something is "Paid".
  const says = (text: string): boolean =>
    holds(text, value, "") &&
    (isFigure
      ? !bound?.endsWith("than") && (hasLetter(text) || targetsOf(step).length > 0)
      : !DENIES.test(text.replace(value.text, "").slice(0, text.indexOf(value.text)).split(" ").at(-2) ?? ""));
  return texts.some(says) || isNamed || isNear;
}

const seeksElements = ({ step }: StepFacts): boolean => /^(presence|count)$/.test(traitsOf(step).reads ?? "");

/** Anything is absent from some corner. Where the page does show the value, the corner must be one that the line names. */
function isFairScope(value: Stated, deed: StepFacts, line: string): boolean {
  const scopes = targetsOf(deed.step).flatMap((target) => (seeksElements(deed) ? (target.within ?? []) : target));
  if (scopes.length === 0 || !holds(deed.pageText ?? "", value)) return true;
  const isRegion = deed.words.every(({ isContainer, isField }) => isContainer || isField) || value.role === "denied";
  const about = [...scopes.map(describeTarget), ...deed.words.flatMap(({ own, places }) => [...own, places])];
  return isRegion && sharesWord(line, value.text, about.join(" "));
}

function denies(value: Stated, deed: StepFacts, line: string): boolean {
  // More words than the value's would be absent even where the value is not.
  const isSame = (text: string): boolean =>
    value.form === "number" || value.form === "amount"
      ? holds(text, value) && !hasLetter(text)
      : textPattern(value.text, "all", value.form === "quote" ? "" : "i").test(text);
  const isSubject = seeksElements(deed) && deed.names.some((name) => nameKey(name) === nameKey(value.text));
  const isQuoted = deed.texts.some(
    (text) => isSame(text) || (holds(text, value) && textPattern(text, "part", "i").test(line)),
  );
  // Waiting until it has gone would pass on an error that did show.
  const isWaitedOut = "fades" in deed.step && deed.step.fades && isEnglish(line) && !FADES.test(line);
  const isNarrow = subjectOf(deed.step)?.kind === "toast" && holds(deed.pageText ?? "", value);
  return deed.denies && !isWaitedOut && !isNarrow && (isQuoted || isSubject) && isFairScope(value, deed, line);
}

/** `value.text` has its variables filled in. */
export function covers(value: Stated, deed: StepFacts, line: string): boolean {
  const { role } = value;
  if (!deed.isCheck) return /^(entered|pressed|used|either)$/.test(role) && actsOn(value, deed);
  if (role === "place") return [...deed.texts, ...aroundOf(deed)].some((text) => holds(text, value));
  if (!isToThePoint(value, deed, line)) return false;
  if (role === "shown") return shows(value, deed);
  if (role === "either") return shows(value, deed) || (value.choice === UNLESS_MOOT && denies(value, deed, line));
  if (role === "absent") return denies(value, deed, line);
  // 'The "Lamp" row has no discount' denies something about the value, not the value.
  const isAbout = !subjectOf(deed.step) && [...deed.names, ...deed.regions].some((name) => holds(name, value));
  return (
    role === "denied" && (denies(value, deed, line) || (isAbout && !deed.texts.some((text) => holds(text, value))))
  );
}
