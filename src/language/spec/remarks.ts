// What a spec says to its tester, and not of the app.

import { maskQuotes } from "./text";
import { literalsOf } from "./wording";

const MARK = String.raw`(?:note|n\.?b\.?|todo|fixme|tip|hint|fyi|p\.?s\.?)`;
const MARKED = new RegExp(String.raw`^\(?${MARK}(?::|\.|\s[-–—]) `, "i");
const TRAILING = new RegExp(String.raw`\s+(?:\(${MARK}:[^()]*\)|//\s.*)(?=\.?$)`, "i");
/** Whoever does only what the steps say keeps to it. */
const FORBIDS =
  /^(?:[\w -]{1,30}[,:;] )?(?:please )?(?:do not|don['’]t|no need to) (?:actually )?(?:submit|save|delete|change|modify|edit|register|send|confirm|create|run|touch|place|pay)\b[^,;.]*\.?$/i;
const OF_TEST =
  /^\(?(?:this (?:test|case|scenario|check)\b|this is an? (?:\w+ ){0,2}(?:test|case|check)\b|regression\b|(?:see|covers) (?:bug|issue|ticket)\b)/i;
const OF_DOCUMENT =
  /^this (?:document|(?:test )?suite|test plan) (?:contains|covers|describes|lists|outlines|provides)\b/i;
const CHECKS = /\b(?:verify|assert|ensure|make sure|check that|should|must)\b/i;

/** Whether a row that stands outside the list of steps is such a remark. */
export function isRemark(text: string): boolean {
  return (
    [FORBIDS, MARKED, OF_DOCUMENT].some((remark) => remark.test(text)) || (OF_TEST.test(text) && !CHECKS.test(text))
  );
}

/** Above the steps, "Verify that a user can sign in" says what they are for. */
export function isObjective(text: string): boolean {
  const isGeneral = literalsOf(text).length === 0 && !/\d|\b(?:logged|signed) (?:in|out)\b.*\bfirst\b/i.test(text);
  return (
    isGeneral &&
    /\b(?:can|cannot|can['’]t|able to|works?|this (?:test|case|scenario))\b/i.test(text) &&
    /^(?:an?|the|this|users?|we|verify|verifies|check|checks|ensure|make sure|test|to)\b/i.test(text)
  );
}

/** A line without the note at its end, and that note. One that asks for a check stays. */
export function splitOffNote(text: string): [line: string, remark?: string] {
  const { 0: found, index } = TRAILING.exec(maskQuotes(text)) ?? {};
  if (!found || index === undefined || CHECKS.test(found)) return [text];
  return [text.slice(0, index), text.slice(index).trim()];
}
