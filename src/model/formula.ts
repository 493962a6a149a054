// Arithmetic over a page's figures, as data.
import { z } from "zod";
import { describeTarget, Target } from "./target";
import { showValue, Value } from "./value";

/** One figure from all the items of a collection: the sum of a column, or the number of rows. */
export const Fold = z.object({
  fold: z.enum(["sum", "average", "highest", "lowest", "number"]),
  /** A column's header, or a label in each item. Left out for the item itself. */
  part: z.string().optional(),
  /** A second part, by which the first is multiplied in each item. */
  times: z.string().optional(),
  /** The line's word for the items. */
  noun: z.string().optional(),
  within: Target.optional(),
});
export type Fold = z.infer<typeof Fold>;

const Operator = z.enum(["plus", "minus", "times", "divided by", "difference", "average", "highest", "lowest"]);
export type Operator = z.infer<typeof Operator>;

export type Term = { figure: Target } | { stated: Value } | Fold;
export type Formula = Term | { op: Operator; of: Formula[] };
export const Formula: z.ZodType<Formula> = z.lazy(() =>
  z.union([
    z.object({ figure: Target }),
    z.object({ stated: Value }),
    Fold,
    z.object({ op: Operator, of: z.array(Formula).min(2) }),
  ]),
);

export function termsOfFormula(formula: Formula): Term[] {
  return "op" in formula ? formula.of.flatMap(termsOfFormula) : [formula];
}

function describeFold({ fold, part, times, noun, within }: Fold): string {
  const parts = [part, times].flatMap((name) => (name ? `"${name}"` : [])).join(" times ");
  const things = fold === "number" ? `${noun}s` : [parts, `each ${noun ?? "row"}`].filter(Boolean).join(" of ");
  return `the ${fold} of ${things}${within ? ` in ${describeTarget(within)}` : ""}`;
}

export function describeFormula(formula: Formula): string {
  if ("figure" in formula) return describeTarget(formula.figure);
  if ("stated" in formula) return showValue(formula.stated);
  if ("fold" in formula) return describeFold(formula);
  const { op, of } = formula;
  const parts = of.map((part) => ("op" in part ? `(${describeFormula(part)})` : describeFormula(part)));
  return /^(plus|minus|times|divided by)$/.test(op) ? parts.join(` ${op} `) : `the ${op} of ${parts.join(" and ")}`;
}
