// Whether a step begins the next line, for an agent that does not say when it ends one.
// In doubt it does not: a step too many must never pass for the work of a line that nobody did.
import { enters } from "../../model/step";
import type { Value } from "../../model/value";
import type { Assignment } from "./assignment";
import { covers, holds, sharesWord } from "./coverage";
import type { StepFacts } from "./deeds";
import { type Demands, filledIn } from "./demands";
import { isLike } from "./likeness";
import { isSameAction } from "./permission";

export type NextLine = { text: string; demands: Demands };

function isOfItsSort({ isCheck, step }: StepFacts, { actions, mayAct, mayTick, read }: Demands): boolean {
  if (isCheck) return actions === 0;
  return read?.some((action) => isSameAction(action, step)) ?? (mayAct || Boolean(mayTick));
}

/** The line in hand has no more use for a step of this sort. */
function isLeftOver({ isCheck, step }: StepFacts, { demands, actionsMade }: Assignment): boolean {
  if (isCheck) return !demands.mustCheck;
  // The runner opens a test's first page, and an agent often opens it again.
  return (
    !enters(step, "address") && (!demands.mayAct || actionsMade >= (demands.read?.length ?? Number.POSITIVE_INFINITY))
  );
}

export function begins(next: NextLine, deed: StepFacts, inHand: Assignment, fill: (value: Value) => string): boolean {
  if (inHand.objections.length > 0) return false;
  const demands = filledIn(next.demands, fill);
  const said = [...deed.texts, ...deed.names, ...deed.words.flatMap(({ own }) => own)];
  const isValued = demands.values.some(({ isLoose }) => !isLoose);
  const isNamed =
    demands.values.some((value) => covers(value, deed, next.text) || said.some((text) => holds(text, value))) ||
    (!isValued && sharesWord(next.text, "", said.join(" ")));
  if (!isOfItsSort(deed, demands)) {
    // A list may have to be opened before its option can be chosen. The line's values still have to be met.
    return !deed.isCheck && demands.mayAct && isValued && isLeftOver(deed, inHand);
  }
  if (isNamed || (deed.isCheck && demands.alike.some((like) => isLike(like, deed, fill)))) return true;
  return isLeftOver(deed, inHand) && !(deed.isCheck && isValued);
}
