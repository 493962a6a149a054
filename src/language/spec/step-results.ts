// A result that says after which step it holds is checked there.

import type { Line } from "../../model/test";
import { stemOf } from "../rules/verbs";
import type { Draft } from "./draft";
import { maskQuotes } from "./text";

const OF_STEP = /^(?:after|at|in|on|for) step #?(\d+)\s*[:,\-–—]?\s+(?=\S)/i;
// In "listed after alpha", the last word is a name, even if a step has clicked that.
const DEED =
  "(?:after|upon) (?:the |a |successful )*((?:log|sign)(?:g?ing)?[ -]?(?:in|out)|[a-z]+ing|submit|submission|save|cancel|reload|refresh|search|edit|update|delete|deletion|removal|creation)";
const FRONTED_DEED = new RegExp(`^${DEED}(?: it)?(?:[:,] +| +(?=the |an? |user |["“]))`, "i");
const CLOSING_DEED = new RegExp(String.raw`,? ${DEED}(?=\.?$)`);
const VERBS: Record<string, string> = {
  submission: "submit",
  deletion: "delete",
  removal: "remove",
  creation: "create",
};

/** "Logging in", "login" and "sign in" are one deed. */
function deedsIn(text: string): string[] {
  const joined = text.toLowerCase().replace(/\b(?:log|sign)(?:g?ing|s)?[ -]?(in|out)\b/g, "log$1");
  return (joined.match(/[a-z]+/g) ?? []).map((word) =>
    stemOf(Object.hasOwn(VERBS, word) ? (VERBS[word] as string) : word),
  );
}

/** The one step that a result follows, and the result's other words. */
function stepOf({ text }: Line, test: Draft): { step: Line; rest: string } | undefined {
  const [masked, steps] = [maskQuotes(text), test.lines.filter((line) => test.numbers.has(line))];
  const [marker, number] = OF_STEP.exec(text) ?? [];
  const isOneSentence = !/[.;] /.test(masked);
  const named = FRONTED_DEED.exec(masked) ?? (isOneSentence ? CLOSING_DEED.exec(masked) : null);
  const [deed] = deedsIn(named?.[1] ?? "");
  // A step does what its verb says, or what the control that it presses is called.
  const does = (line: Line): boolean =>
    line.section === "step" &&
    line.text
      .split(/,? (?:and|then) /)
      .some((clause) => deedsIn(clause.replace(/^(?:click|press|tap)s?(?: on)?(?: the)? /i, ""))[0] === deed);
  const [step, other] = steps.filter((line) =>
    marker ? test.numbers.get(line) === Number(number) : deed && does(line),
  );
  if (!step || other) return;
  if (marker) return { step, rest: text.slice(marker.length) };
  return named ? { step, rest: text.slice(0, named.index) + text.slice(named.index + named[0].length) } : undefined;
}

/** Moves each "After step 2: …" or "… after saving" to just before the next numbered step. */
export function placeResults(test: Draft): void {
  for (const result of [...test.lines]) {
    const { step, rest = "" } = (result.section === "expected" && stepOf(result, test)) || {};
    if (!step) continue;
    const isNext = (line: Line, at: number): boolean => at > test.lines.indexOf(step) && test.numbers.has(line);
    const [from, next] = [test.lines.indexOf(result), test.lines.findIndex(isNext)];
    if (from < test.lines.indexOf(step)) continue;
    const placed = { ...result, text: rest };
    test.lines =
      next < 0 || next > from
        ? test.lines.with(from, placed)
        : test.lines.toSpliced(from, 1).toSpliced(next, 0, placed);
  }
}
