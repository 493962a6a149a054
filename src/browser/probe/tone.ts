// Whether some words stand in what a person would take for a success message.

import { KINDS } from "../../model/element-kinds";
import { wordsOf } from "../../model/name-key";
import { textPattern } from "../portable/text-pattern";
import { CONTROL } from "./controls";
import { closest, lineage, textOf } from "./dom";
import { anchorsOf } from "./shown-names";

const ERROR = /^(errors?|danger|failure|failed|invalid)$/;
const WARNING = /^(warn|warning)$/;
const SUCCESS = /^(success|successful|ok)$/;
const DENIAL = /\b(not|cannot|never|unable|failed|failure|error)\b|n['’]t\b/i;

/** The nearest mark decides. A class goes before an id, as one box often serves both outcomes. */
function markOf(holder: Element): "good" | "bad" | undefined {
  // A "confirmation" may also be a dialog's question, which is rightly a warning.
  const isInDialog = closest(holder, KINDS.dialog.css) !== undefined;
  for (const element of lineage(holder).slice(0, 3))
    for (const words of [wordsOf(element.classList.value), wordsOf(element.id)]) {
      if (words.some((word) => ERROR.test(word) || (WARNING.test(word) && !isInDialog))) return "bad";
      if (words.some((word) => SUCCESS.test(word))) return "good";
    }
}

/** Where the words stand, if that is no success message. `isAnnounced`: a notice has just had them. */
export function whyNoSuccess(text: string, isAnnounced: boolean): string | undefined {
  const pattern = textPattern(text, "part", "i");
  const holders = anchorsOf({ name: text, partial: true }, [document.documentElement]);
  const marks = holders.map(markOf);
  if (holders.length === 0 || marks.includes("good")) return;
  if (marks.includes("bad")) return "in a message that is marked as an error or a warning";
  const denial = holders
    .flatMap((holder) => textOf(holder).split(/(?<=[.!?])\s|\n/))
    .find((sentence) => pattern.test(sentence) && DENIAL.test(sentence.replace(pattern, " ")));
  if (denial) return `in "${denial}", which tells of no success`;
  const isListed = holders.every((holder) => closest(holder, `${KINDS.row.css}, ${CONTROL}`));
  return isListed && !isAnnounced ? "in a table or a control, not in a message" : undefined;
}
