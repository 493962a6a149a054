// Where one thing is drawn beside another.
import { isOneOf } from "../../../model/element-kinds";
import type { Step } from "../../../model/step";
import type { Target } from "../../../model/target";
import { variablesIn } from "../../../model/value";
import { cued, type Filled, type Form, form } from "../form";
import { isControl } from "../slots/targets";
import { flipped, holds, isDenied, modifiersOf, nameOf } from "./shared";

const isText = ({ kind, css }: Target): boolean => !css && (!kind || kind === "text");
const isFigure = (target: Target): boolean =>
  isText(target) && (variablesIn(target).length > 0 || !/\p{L}/u.test(nameOf(target)));
const isWindow = (target: Target): boolean => !target.quoted && /^(fold|viewport|window|view)$/.test(nameOf(target));

/** Other forms read these: text under a title or by a field, which may also be absent, and figures. */
function isOtherwiseMeant({ drawn: { target }, anchor: { target: other }, side }: Filled, not = false): boolean {
  const isTitle = isText(other) || other.kind === "heading" || holds(other);
  if (isFigure(other) || isWindow(other) || (side.isFiling && isTitle)) return true;
  if (isText(target) && isText(other) && !(target.quoted && other.quoted)) return true;
  if (side.side === "inside") return (not && holds(other)) || isText(other) || other.kind === "dropdown";
  if (!isText(target) || side.isDirect) return false;
  if (side.side === "beside") return other.kind === "field";
  return side.side === "below" && (isControl(other.kind) || (!not && isOneOf(other.kind, "heading", "section")));
}

function placed(slots: Filled): Step[] | false {
  const {
    drawn,
    anchor,
    side: { side, isDirect },
  } = slots;
  const modifiers = modifiersOf(slots);
  const step: Step = { kind: "position", target: drawn.target, side, other: anchor.target, isDirect, ...modifiers };
  return !isOtherwiseMeant(slots, modifiers.not) && [...drawn.also, ...anchor.also, step];
}

const LIES = "({be} [positioned|placed|located|situated|drawn|laid out]|[{aux}] (sit*|lie*|stand*|come*))";

/** These come after the forms for order and for figures, which use "above" and "below" too. */
export const POSITION_CHECKS: Record<string, Form[]> = {
  Positions: cued(
    /\b(above|below|beneath|under(neath)?|higher|lower|left|right|beside|next to|alongside|adjacent|side|inside|within|contained|outside)\b/,
    [
      form(
        [
          'The "Sign in" button is below the "Password" field',
          'The "Back" link is not to the right of the "Next" button',
          'The "Help" link is directly beside the "Save" button',
          'The "Close" button is inside the dialog',
        ],
        `{drawn} ${LIES} {side} {anchor:drawn}`,
        placed,
      ),
      form(
        'The "Pay" button is below the table and above the footer',
        `{drawn} (${LIES}|{be} <shown>|[{aux}] <appear>) {side} {anchor:drawn} and {nextSide:side} {nextAnchor:drawn}`,
        (slots) => {
          const [first, second] = [placed(slots), placed({ ...slots, side: slots.nextSide, anchor: slots.nextAnchor })];
          return !isDenied(slots) && first && second && [...first, ...second];
        },
      ),
      form(
        'The "Logo" image appears above the "Welcome" heading',
        ["{drawn} ({be} <shown>|[{aux}] <appear>) {side} {anchor:drawn}"],
        // What is "not shown below" something may not be there at all.
        (slots) => !isDenied(slots) && placed(slots),
      ),
      form(
        'The "Yes" button and the "No" button are side by side',
        "{drawn} and {anchor:drawn} ({be} [<shown>]|[{aux}] (<appear>|sit)) (side by side|(next to|beside) each other)",
        (slots) => placed({ ...slots, side: { side: "beside", isFiling: false } }),
      ),
      form('The "Help" link is outside the form', `{drawn} ${LIES} outside [of] {anchor:drawn}`, (slots) => {
        const { drawn, anchor } = slots;
        const step: Step = { kind: "position", target: drawn.target, side: "inside", other: anchor.target };
        const isClear = !isText(anchor.target) && !isDenied(slots);
        return isClear && [...drawn.also, ...anchor.also, { ...step, ...flipped(modifiersOf(slots)) }];
      }),
    ],
  ),
};
