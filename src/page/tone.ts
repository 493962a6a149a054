// Whether some words stand in what a person would take for a success message.
import { textPattern } from "../portable/text-pattern";
import { CONTROL } from "./controls";
import { closest, lineage, textOf } from "./dom";
import { KINDS } from "./kinds";
import { wordsOf } from "./name-key";
import { anchorsOf } from "./shown-names";

const BAD = /^(errors?|danger|failure|failed|warn|warning|invalid)$/;
const GOOD = /^(success|successful|ok)$/;
const DENIAL = /\b(not|cannot|never|unable|failed|failure|error)\b|n['’]t\b/i;

/** The nearest mark decides. A class goes before an id, as one box often serves both outcomes. */
function markOf(holder: Element): "good" | "bad" | undefined {
  for (const element of lineage(holder).slice(0, 3))
    for (const words of [wordsOf(element.classList.value), wordsOf(element.id)]) {
      if (words.some((word) => BAD.test(word))) return "bad";
      if (words.some((word) => GOOD.test(word))) return "good";
    }
}

function flawOf(holder: Element, text: string, isAnnounced: boolean): string | undefined {
  const mark = markOf(holder);
  if (mark) return mark === "bad" ? "in a message that is marked as an error or a warning" : undefined;
  const pattern = textPattern(text, "part", "i");
  const sentence = textOf(holder)
    .split(/(?<=[.!?])\s|\n/)
    .find((one) => pattern.test(one));
  if (sentence && DENIAL.test(sentence.replace(pattern, " "))) return `in "${sentence}", which tells of no success`;
  const isListed = closest(holder, `${KINDS.row.css}, ${CONTROL}`) !== undefined;
  return isListed && !isAnnounced ? "in a table or a control, not in a message" : undefined;
}

/** Where the words stand, if no such place is a success message. `isAnnounced`: a notice has just had them. */
export function whyNoSuccess(text: string, isAnnounced: boolean): string | undefined {
  const holders = anchorsOf({ name: text, partial: true }, [document.documentElement]);
  const flaws = holders.map((holder) => flawOf(holder, text, isAnnounced));
  return flaws.every(Boolean) ? flaws[0] : undefined;
}
