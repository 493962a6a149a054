// From the arithmetic that an agent writes, with refs for figures, to a formula that can be kept.
import { formula as readFormula } from "../../language/rules/slots/formulas";
import { tokenise } from "../../language/rules/tokens";
import { type Formula, termsOfFormula } from "../../model/formula";
import { showValue } from "../../model/value";
import type { ToolDriver } from "./driver";
import { Aiming } from "./targets";

const REF = /^e\d+$/;

export async function formulaFor(expected = "", driver: ToolDriver): Promise<Formula> {
  // A column goes by its header.
  const named = expected.replace(/(?<=\b(?:sum|average|highest|lowest)(?: of (?:the )?|\())e\d+(?!\d|,| and)/g, (ref) =>
    JSON.stringify(driver.view.shownAs(ref)?.name ?? ref),
  );
  const read = readFormula(tokenise(named), { data: {}, remembered: [] });
  if (!read || termsOfFormula(read).every((term) => "stated" in term && typeof term.stated[0] === "string"))
    throw new Error(
      'Give expected as arithmetic over the page\'s figures, such as: e5 + e7, 8% of "Net" or sum of "Amount".',
    );
  const aiming = new Aiming(driver);
  const aimed = async (part: Formula): Promise<Formula> => {
    if ("op" in part) {
      const of: Formula[] = [];
      for (const one of part.of) of.push(await aimed(one));
      return { op: part.op, of };
    }
    const name = "figure" in part && !part.figure.quoted ? showValue(part.figure.name ?? []) : "";
    return REF.test(name) ? { figure: (await aiming.at({ ref: name }, "read")).target } : part;
  };
  return JSON.parse(JSON.stringify(await aimed(read)));
}
