// A line with its values masked, such as `search for <quote1> in <name2>`, and the lines that it stands for.
import { isCapitalised, tokenise } from "../../language/rules/tokens";

export type Piece = { text: string; form: "quote" | "address" | "figure" | "name" | "word" };
/** The values of a line, by the names that steps know them by. */
export type Slots = Map<string, string>;

/** These describe a value or join others, so none is typed as it stands. */
const NO_VALUE =
  /^((some|any|no)(thing|one|body)?|blank|empty|random|(in)?valid|(in)?correct|wrong|long|short|text|to(day|morrow)|yesterday|now|an?|the|my|your|and|or|then|in|into|on|to|for|with|as|of|\P{L}+)$/u;

export const slotName = (number: number | string): string => `#${number}`;

export function piecesOf(line: string): Piece[] {
  const pieces: Piece[] = [];
  for (const [index, token] of tokenise(line.replace(/[.!]\s*$/, "")).entries()) {
    const { text, quote } = token;
    const last = pieces.at(-1);
    if (quote || /\{\{|\S@\S/.test(text)) pieces.push({ text, form: "quote" });
    else if (/^(https?:)?\/./.test(text)) pieces.push({ text, form: "address" });
    else if (/\d/.test(text)) pieces.push({ text, form: "figure" });
    else if (index === 0 || text === "I" || !isCapitalised(token)) pieces.push({ text, form: "word" });
    else if (last?.form === "name") last.text += ` ${text}`;
    else pieces.push({ text, form: "name" });
  }
  return pieces;
}

const spelled = ({ text, form }: Piece): string => (form === "quote" ? JSON.stringify(text) : text.toLowerCase());

/** A value that comes twice has one slot. */
export function slotsOf(pieces: Piece[]): Slots {
  return new Map([...new Set(pieces.map(({ text }) => text))].map((text, index) => [slotName(index + 1), text]));
}

export function wordingOf(pieces: Piece[], slots: Slots): string {
  const numbers = new Map([...slots].map(([name, text]) => [text, name.slice(1)]));
  return pieces
    .map((piece) => (numbers.has(piece.text) ? `<${piece.form}${numbers.get(piece.text)}>` : spelled(piece)))
    .join(" ");
}

/** The line's values, if it has this wording. */
export function slotsFrom(line: string, wording: string): Slots | undefined {
  const slots: Slots = new Map();
  let rest = `${wording} `;
  for (const piece of piecesOf(line)) {
    const [mask, form, number = ""] = /^<([a-z]+)(\d+)> /.exec(rest) ?? [];
    const { text } = piece;
    const fits = mask
      ? form === piece.form &&
        text.trim() !== "" &&
        (form !== "word" || !NO_VALUE.test(text.toLowerCase())) &&
        (slots.get(slotName(number)) ?? text) === text
      : rest.startsWith(`${spelled(piece)} `);
    if (!fits) return;
    if (mask) slots.set(slotName(number), text);
    rest = rest.slice((mask ?? `${spelled(piece)} `).length);
  }
  return rest ? undefined : slots;
}
