// Which element has the focus.
import type { Step } from "../../../model/step";
import { cued, type Filled, form } from "../form";
import { flipped, modifiersOf } from "./shared";

const FOCUS = "[the] [keyboard|input] focus";
const focusing = (slots: Filled, saying = modifiersOf(slots)): Step => ({
  kind: "state",
  target: slots.target,
  state: "focused",
  ...saying,
});

export const FOCUS_FORMS = cued(/focus|cursor|caret|active element/, [
  form(
    ["Focus moves to the Search field", 'The cursor is in the "Name" field', 'The "Email" field has focus'],
    [
      `${FOCUS} ({be} [back|set|placed|moved|returned] (on|in|inside|within|to)|[{perfect}] (move*|moved|go*|went|return*|returned|jump*|shift*|land*) [back] (to|into|on)) {target}`,
      "[the] [text] (cursor|caret) {be} [placed] (in|inside) {target}",
      `{target} [{perfect}] (has|have|get*|got|receive*|received|gain*|gained|take*|regain*|hold*) ${FOCUS} [automatically|again]`,
      "{target} {be} (the (focused|active) element|autofocused|auto-focused|automatically focused|focused (automatically|again))",
      "the (focused|active) element {be} {target}",
    ],
    (slots) => focusing(slots),
  ),
  form(
    'The "Code" field keeps the focus',
    [`{target} [{aux}] (keep*|retain*) ${FOCUS}`, `${FOCUS} [{aux}] (stay*|remain*) (on|in|inside|within) {target}`],
    (slots) => focusing(slots, { ...modifiersOf(slots), still: true }),
  ),
  form('The "Code" field loses focus', `{target} [{perfect}] (lose*|lost) ${FOCUS}`, (slots) =>
    focusing(slots, { ...flipped(modifiersOf(slots)), still: true }),
  ),
]);
