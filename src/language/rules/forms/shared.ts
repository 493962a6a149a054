import { KINDS } from "../../../model/element-kinds";
import type { Step, StepOf } from "../../../model/step";
import type { Target } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import type { Filled } from "../form";
import type { Showing } from "../slots/things";

export const nameOf = ({ name = [] }: Target): string => showValue(name);
export const plain = ({ fades: _, ...modifiers }: Showing = {}): Showing => modifiers;
/** What the clause's verb group says, whichever slot holds it. */
export const groupOf = ({ be, aux, perfect }: Filled): Showing | undefined => be ?? aux ?? perfect;
export const modifiersOf = (slots: Filled): Showing => plain(groupOf(slots));
export const isDenied = (slots: Filled): boolean => Boolean(groupOf(slots)?.not);
export const flipped = (modifiers: Showing = {}): Showing => ({ ...modifiers, not: modifiers.not ? undefined : true });
export const holds = ({ kind, css }: Target): boolean =>
  css !== undefined || (kind !== undefined && KINDS[kind].holds === true);
export const isToast = ({ kind, name }: Target): boolean => kind === "toast" && !name;

export function valueCheck(
  target: Target,
  how: StepOf<"value">["how"],
  value: Value,
  modifiers: Showing | undefined,
  context: Context,
): Step | false {
  if (isToast(target)) return { kind: "message", as: "toast", text: value, ...plain(modifiers) };
  // A region is never just one text, so that would hold whatever it shows.
  if (
    how === "is" &&
    modifiers?.not &&
    value.length > 0 &&
    /^(header|footer|sidebar|navigation|main|table|list|form|dialog)$/.test(target.kind ?? "")
  )
    return false;
  // A button that was pressed may have a new name, so "it" could not be found by the old one.
  if (target === context.last && context.wasPressed) return false;
  return { kind: "value", target, how, value, ...plain(modifiers) };
}

export const WHERE = "[<onPage>|{place}]";
export const EQUALS = "({be} [equal to|exactly]|[{aux}] (equal*|read*))";
export const CONTAINS = "[{aux}] (contain*|include*|has|have)";

export const CART = "[the|my|their|your] [shopping] (cart|basket)";
