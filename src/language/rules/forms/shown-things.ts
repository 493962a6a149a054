// The steps which check that some things are shown, or are not.
import { KINDS } from "../../../model/element-kinds";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { List } from "../slots/listed";
import { inside, isControl } from "../slots/targets";
import type { Showing, Thing } from "../slots/things";

/** An absence is checked only for stated text, or an element that is named with its role. */
function canBeAbsent({ kind, name, quoted, css, isPage, ordinal, whole }: Target): boolean {
  if (css) return true;
  if (!kind || isPage || ordinal || whole || !KINDS[kind].roles) return false;
  const isDescription =
    /^(section|image|cell|menu|toolbar)$/.test(kind) ||
    (/^(row|card|item|toast)$/.test(kind) && /^\p{Ll}/u.test(String(name?.[0])));
  return name
    ? quoted === true || !isDescription
    : /^(dialog|popup|table|tooltip|spinner|button|link|checkbox|field|image|row)$/.test(kind);
}

/** What is not in the section under something may still be below it, so "below" cannot be read as "in". */
function stepBelow(item: Thing, { below: kind, ...section }: Target, showing: Showing): Step | undefined {
  if (!isControl(kind) || "message" in item) return showing.not ? undefined : stepFor(item, showing, section);
  const control = { ...section, kind };
  if ("element" in item)
    return stepFor({ element: { ...item.element, near: { side: "below", of: control } } }, showing);
  const step = stepFor(item, showing);
  return step?.kind === "text" && !step.scope ? { ...step, below: control } : undefined;
}

function stepFor(item: Thing, { fades, ...modifiers }: Showing, scope?: Target): Step | undefined {
  if (scope?.below) return stepBelow(item, scope, { fades, ...modifiers });
  const own = "element" in item ? item.element.within : "in" in item ? item.in : undefined;
  if (own?.below) {
    const unplaced =
      "element" in item ? { element: { ...item.element, within: undefined } } : { ...item, in: undefined };
    return stepFor(unplaced, { fades, ...modifiers }, inside(own, scope));
  }
  if ("element" in item) {
    const { near, ...plain } = item.element;
    if (!modifiers.not) return { kind: "presence", target: inside(item.element, scope), ...modifiers };
    // The row must be there for "no Delete button for Lamp" to mean anything.
    const element = near
      ? near.side === "for" &&
        near.of.name && { ...plain, within: { ...near.of, kind: "item" as const, within: plain.within } }
      : plain;
    return element && canBeAbsent(element)
      ? { kind: "presence", target: inside(element, scope), ...modifiers }
      : undefined;
  }
  if ("message" in item) {
    if (scope || modifiers.still || (item.message === "message" && modifiers.not)) return;
    const { message, ...said } = item;
    if (!fades) return { kind: "message", as: message, ...said, ...modifiers };
    return item.text
      ? stepFor({ text: item.text }, { fades, ...modifiers })
      : item.message === "toast"
        ? { kind: "presence", target: { kind: "toast" }, ...modifiers }
        : undefined;
  }
  const list = item.in ?? scope;
  if (list?.kind === "dropdown") return { kind: "value", target: list, how: "offers", value: item.text, ...modifiers };
  // "The cart" may turn out to be a badge, from which everything is absent.
  if (modifiers.not && list && !list.kind && !list.quoted && !list.css) return;
  // The text of a tooltip or dialog that must be absent is absent from the page.
  const holder =
    modifiers.not && !item.in?.name && /^(tooltip|dialog|popup)$/.test(item.in?.kind ?? "") ? undefined : item.in;
  return {
    kind: "text",
    text: item.text,
    tone: item.tone,
    scope: holder ? inside(holder, scope) : scope,
    ...modifiers,
    ...(modifiers.not && (fades || modifiers.patient) && { fades: true }),
  };
}

export function stepsShowing({ items, isEither }: List<Thing>, modifiers: Showing, scope?: Target): Step[] | undefined {
  const steps = items.map((item) => stepFor(item, modifiers, scope));
  return (modifiers.not || !isEither) && steps.every((step) => step !== undefined) ? steps : undefined;
}
