import { type Formula, termsOfFormula } from "../../../model/formula";
import type { Step } from "../../../model/step";
import { OPPOSITE_BOUNDS } from "../../../model/steps/collections";
import type { Comparison } from "../../../model/steps/kind";
import type { Target } from "../../../model/target";
import { variablesIn } from "../../../model/value";
import { cued, type Form, form } from "../form";
import { MIRRORED } from "../slots/bounds";
import type { Showing } from "../slots/things";
import { plain } from "./shared";

/** The step for two sides of a comparison, one of which must be a single figure. */
function comparing(left: Formula, relation: Comparison, right: Formula, modifiers: Showing = {}): Step | undefined {
  const { not, ...rest } = plain(modifiers);
  const how = not ? OPPOSITE_BOUNDS[relation] : relation;
  if (!how) return;
  if ("figure" in left)
    return "stated" in right
      ? { kind: "amount", target: left.figure, how, number: right.stated, ...rest }
      : { kind: "formula", target: left.figure, how, formula: right, ...rest };
  if ("stated" in left) return;
  if ("figure" in right) return { kind: "formula", target: right.figure, how: MIRRORED[how], formula: left, ...rest };
  if ("stated" in right && !("fold" in left && left.fold === "number"))
    return { kind: "formula", number: right.stated, how: MIRRORED[how], formula: left, ...rest };
}

/** "3 - 1" may be a score, and "Home / Shop" a text. */
function isArithmetic(formula: Formula): boolean {
  if ("figure" in formula || "stated" in formula) return false;
  const isText = termsOfFormula(formula).every((term) =>
    "figure" in term ? isBareName(term.figure) : "stated" in term && variablesIn(term).length === 0,
  );
  return (
    !isText ||
    ("op" in formula && /^(plus|times)$/.test(formula.op) && termsOfFormula(formula).some((term) => "figure" in term))
  );
}

const isBareName = ({ name = [], quoted }: Target): boolean => !quoted && /^\p{Lu}/u.test(String(name[0]));

const SAME =
  "({be} [always] [exactly] [equal to|the same as|calculated as]|[{aux}] (equal*|match*|show*|display*|(come*|amount*) to)|=)";
const ADDS_UP = "[together] [{aux}] ((add*|sum*) [up] to|total*|make* [up])";

const OF_FIGURES =
  /\b(plus|minus|less|add|times|multipl|divid|sum|totals\b|(should|must|and \S+|together) total|combin|average|mean|max|min|\w+est\b|differ|twice|double|triple|half|make|of|off|than|or|at|over|under|above|below|between|range|exceed|same|equal|match)|[%≥≤(]| [-+−–x×*/÷] /;

export const FIGURE_CHECKS: Record<string, Form[]> = {
  Figures: cued(OF_FIGURES, [
    form(
      [
        '"Total" equals "Subtotal" plus "Tax"',
        '"Subtotal" is the sum of the "Amount" column',
        '"Tax" is 8% of "Subtotal"',
        '"Price" times "Quantity" equals "Line total"',
        '"Due" is the difference between "Total" and "Paid"',
        '"Rating" is the average of the "Stars" column',
        '"Results" equals the number of rows',
      ],
      `{left:formula} ${SAME} {formula}`,
      ({ left, formula, be, aux }) =>
        [left, formula].some(isArithmetic) && comparing(left, "exactly", formula, be ?? aux),
    ),
    form(
      '"Charged" equals the value of "Total"',
      "{figure} ({be} (equal to|the same as)|[{aux}] (equal*|match*)) the [(value|amount|figure) (of|in)] {other:figure}",
      ({ figure, other, be, aux }) => other.quoted && comparing({ figure }, "exactly", { figure: other }, be ?? aux),
    ),
    form(
      ['The "Amount" column adds up to "Subtotal"', '"Paid" and "Due" add up to $100'],
      [
        `{left:summed} ${ADDS_UP} {formula}`,
        `{left:summed} (added together|combined) ${SAME} {formula}`,
        `{formula} ${SAME} {left:summed} (added (up|together)|combined)`,
      ],
      ({ left, formula, be, aux }) => comparing(left, "exactly", formula, be ?? aux),
    ),
    form(
      ['"Total" is more than $50', '"Stock" is at least 1', '"Paid" does not exceed "Total"'],
      ["{left:formula} {be} {bound} {formula}", "{left:formula} [{aux}] exceed* {formula}"],
      ({ left, bound = { how: "more than" }, formula, be, aux }) =>
        // '"Total" is below "Tax"' is a position.
        (!bound.mayBePlace || "stated" in formula) && comparing(left, bound.how, formula, be ?? aux),
    ),
    ...(
      [
        ['"Seats" is 2 or more', "more|greater|higher|above|over", "at least"],
        ['"Errors" is 3 or fewer', "less|fewer|lower|below|under", "at most"],
      ] as const
    ).map(([example, words, how]) =>
      form(example, `{left:formula} {be} {sum} or (${words})`, ({ left, sum, be }) =>
        comparing(left, how, { stated: sum }, be),
      ),
    ),
    form(
      '"Total" is between $10 and $20',
      [
        "{left:formula} ({be}|[{aux}] (lie*|fall*)) between {sum} and {second:sum} [[,] inclusive]",
        "{left:formula} {be} (in|within) the range [of|from] {sum} to {second:sum} [[,] inclusive]",
      ],
      ({ left, sum, second, be, aux }) => {
        const ends = [
          comparing(left, "at least", { stated: sum }, be ?? aux),
          comparing(left, "at most", { stated: second }, be ?? aux),
        ];
        return !(be ?? aux)?.not && ends.every((end) => end !== undefined) && ends;
      },
    ),
  ]),
};
