// The result of a typing step, as a table of steps and results gives it: "The entry is displayed in the field".
import { nameKey } from "../../../model/name-key";
import type { Step, StepOf } from "../../../model/step";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import { nameOf } from "./shared";

const ENTRY = "[the] [entered|typed] (entry|input|value|text|characters|{words})";
const FIELD = "[the|that] [same] (field|input [field|box]|[text] box|textbox)";

/** The step just before, if it typed what the line speaks of. Once a form is sent, an "entry" may be a row of a list. */
function entryMeant({ words, be, aux }: Filled, { done }: Context): StepOf<"fill"> | undefined {
  const last = done?.at(-1);
  if (last?.kind !== "fill" || (be ?? aux)?.not) return;
  return !words || nameKey(words) === nameKey(nameOf(last.target)) ? last : undefined;
}

function isHeld(slots: Filled, context: Context): Step | false {
  const entry = entryMeant(slots, context);
  return entry !== undefined && { kind: "value", target: entry.target, how: "is", value: entry.value };
}

function isMasked(slots: Filled, context: Context): Step | false {
  // The field that was just typed into still has the focus, which tells it from other passwords.
  const target = { css: "input[type=password]:focus", called: "the field that masks the entry" };
  return entryMeant(slots, context) !== undefined && { kind: "presence", target };
}

export const ENTRY_CHECKS: Record<string, Form[]> = {
  "What was just typed": cued(/field|box|input|enter|typed|filled|masked|obscured|dots|asterisks|bullets/, [
    form(
      [],
      [
        `${ENTRY} ({be} (<shown>|entered|filled [in]|populated)|[{aux}] appear*) in ${FIELD}`,
        `${ENTRY} {be} (entered|typed|filled in) [successfully|correctly]`,
        `${FIELD} [{aux}] (show*|display*|contain*|hold*|accept*) ${ENTRY}`,
      ],
      isHeld,
    ),
    form([], `${ENTRY} {be} (masked|obscured|<shown> as (dots|asterisks|bullets))`, isMasked),
  ]),
};
