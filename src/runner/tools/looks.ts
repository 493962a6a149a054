import { readColour, readPosition } from "../../language/rules/slots/looks";

/** The fields of a check whose `expected` is English that the rules read. */
export function lookFields({ that, expected = "" }: { that: string; expected?: string }): object | undefined {
  const need = (example: string): never => {
    throw new Error(`A check of ${that} needs expected such as: ${example}`);
  };
  if (that === "colour") return readColour(expected) ?? need("dark blue, red border, white text or #1f6feb");
  if (that === "position") return readPosition(expected) ?? need('below the "Email" field, or inside the dialog');
}
