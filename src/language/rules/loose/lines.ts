// A line that its words alone do not settle is read again, with unquoted names and values taken freely.

import { oneOf, plainSteps, readingsOf } from "../../../model/readings";
import { enteredBy, expectedOf, isNegated, type Step, targetsOf, traitsOf } from "../../../model/step";
import { scopesOf } from "../../../model/target";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { isRecordKind } from "../nouns";
import { readLine } from "../sentences";
import { tokenise } from "../tokens";

/** A longer line has too many ways to be split, and is declined unless its words alone settle it. */
const LONGEST_LOOSE_LINE = 60;

/** The texts that some steps enter, look for or tell a record by. The name of a control is none. */
export function textsOf(steps: Step[]): string[] {
  const ofStep = (step: Step): string[] => {
    const isSeen = traitsOf(step).reads === "text" && !isNegated(step) && !("bare" in step && step.bare !== "stated");
    const records = targetsOf(step)
      .flatMap((target) => [target.near?.of, ...[target, ...scopesOf(target)].filter(({ kind }) => isRecordKind(kind))])
      .flatMap((record) =>
        record?.name && (record.quoted || /^\p{Lu}/u.test(showValue(record.name))) ? [record.name] : [],
      );
    return [...enteredBy(step, "text", "option", "answer"), ...(isSeen ? expectedOf(step) : []), ...records].map(
      showValue,
    );
  };
  const [first = [], ...others] = readingsOf(steps).map((reading) => plainSteps(reading).flatMap(ofStep));
  return [...new Set([...first, ...others.flat()])].filter(Boolean);
}

/** "And" may join clauses or be part of a name. Only where it can be neither is it part of a value. */
export function readLineLoosely(
  text: string,
  context: Context,
  isExpected: boolean,
  known: string[],
): Step[] | undefined {
  const tokens = tokenise(text);
  if (tokens.length > LONGEST_LOOSE_LINE) return;
  const read = (joins: Omit<NonNullable<Context["loose"]>, "known">): Step[][] =>
    [readLine(text, { ...context, loose: { known, ...joins } }, isExpected)].filter((steps) => steps !== undefined);
  if (!tokens.some(({ word }) => /^(and|or|but|then|,)$/.test(word))) return oneOf(read({}));
  return oneOf([...read({}), ...read({ joinsNames: true })]) ?? oneOf(read({ joinsNames: true, joinsValues: true }));
}
