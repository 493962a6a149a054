// Whether a check of a formula, a change or a date has the value that its claim states.
import { day } from "../../language/rules/slots/days";
import { formula as readFormula } from "../../language/rules/slots/formulas";
import { tokenise } from "../../language/rules/tokens";
import { type Claim, sortOf } from "../../model/claim";
import { describeFormula, type Formula, type Term, termsOfFormula } from "../../model/formula";
import { nameKey } from "../../model/name-key";
import { relativeDate } from "../../model/portable/relative-date";
import { comparisonOf } from "../../model/step";
import { scopesOf } from "../../model/target";
import { fillValue, parseValue, showValue, type Value } from "../../model/value";
import { type Fill, namesOf, type Observation, textsOf } from "./observation";
import { figureOf, holds } from "./values";

type Match = (wanted: Term, made: Term) => boolean;

/** "A + (B + C)" is "A + B + C". */
function operands(op: string, formula: Formula): Formula[] {
  if (!("op" in formula) || formula.op !== op) return [formula];
  return /^(plus|times)$/.test(op) ? formula.of.flatMap((part) => operands(op, part)) : formula.of;
}

function isSameFormula(wanted: Formula, made: Formula, match: Match): boolean {
  if (!("op" in wanted) || !("op" in made)) return !("op" in wanted) && !("op" in made) && match(wanted, made);
  const isOrdered = /^(minus|divided by)$/.test(wanted.op);
  const pairUp = ([first, ...rest]: Formula[], others: Formula[]): boolean =>
    first
      ? (isOrdered ? others.slice(0, 1) : others).some(
          (other, index) => isSameFormula(first, other, match) && pairUp(rest, others.toSpliced(index, 1)),
        )
      : others.length === 0;
  return wanted.op === made.op && pairUp(operands(wanted.op, wanted), operands(made.op, made));
}

const formulaIn = ({ expected = "" }: Claim): Formula | undefined =>
  readFormula(tokenise(expected), { data: {}, remembered: [] });

/** What a claim must add, since any formula or any day would serve it otherwise. */
export function lackInFigures(claim: Claim): string | false {
  const { that, expected, words } = claim;
  if (that === "date") return !expected && `«${words}» needs expected, such as {{today+7}}`;
  return (
    that === "formula" &&
    !formulaIn(claim) &&
    `«${words}» needs expected as arithmetic, such as: "Net" + "Tax", or: sum of "Amount"`
  );
}

function flawInFormula(claim: Claim, made: Formula, { sight }: Observation, fill: Fill): string | false {
  const wanted = claim.step && "formula" in claim.step ? claim.step.formula : formulaIn(claim);
  if (!wanted) return "the claim states no formula";
  const names = (term: Term): string[] =>
    "figure" in term ? namesOf([term.figure, ...scopesOf(term.figure)], fill) : "fold" in term ? [term.part ?? ""] : [];
  // A claim is made before the page is seen, so the page may have another word for a figure.
  const isGuess = (name: string): boolean =>
    !claim.words.includes(`"${name}"`) && !(sight && holds(sight.pageText, name));
  const share = (value: Value): number => figureOf(fill(value)) / (fill(value).endsWith("%") ? 100 : 1);
  const match: Match = (one, other) => {
    if ("stated" in one)
      return (
        "stated" in other && (fill(one.stated) === fill(other.stated) || share(one.stated) === share(other.stated))
      );
    if ("stated" in other || Reflect.get(one, "fold") !== Reflect.get(other, "fold")) return false;
    const [name = ""] = names(one);
    return !name || names(other).some((own) => holds(own, name) || nameKey(own) === nameKey(name)) || isGuess(name);
  };
  const distinct = (formula: Formula): number => new Set(termsOfFormula(formula).map(describeFormula)).size;
  const isSame = isSameFormula(wanted, made, match) && distinct(made) >= distinct(wanted);
  return !isSame && `its formula is not ${describeFormula(wanted)}`;
}

/** False where the value is right. Undefined where this has nothing to say, so that the usual rules decide. */
export function flawInFigures(claim: Claim, check: Observation, fill: Fill): string | false | undefined {
  const { step } = check;
  const { expected, how = "exactly" } = claim;
  const [said = ""] = textsOf(check, fill);
  if ("trend" in step) {
    const isOtherUnit = expected !== undefined && expected.includes("%") !== said.includes("%");
    return isOtherUnit ? `its value is not ${JSON.stringify(expected)}` : undefined;
  }
  if (sortOf(step) !== claim.that || !("formula" in step || "day" in step)) return;
  if (comparisonOf(step) !== how) return `it does not compare by "${how}"`;
  if ("formula" in step) return flawInFormula(claim, step.formula, check, fill);
  if (expected === undefined) return false;
  const wanted = day(tokenise(expected.toLowerCase())) ?? parseValue(expected);
  // On any one day, "{{today+2w}}" is "{{today+14:MMM d}}", and no date that is written out.
  const plain = (value: Value): string =>
    fillValue(value, (name) => relativeDate(name.replace(/ ?:.*/, ""), { now: 0, timezoneId: "UTC" }) ?? name);
  return plain(wanted) !== plain(step.day) && `its day is not ${showValue(wanted)}`;
}
