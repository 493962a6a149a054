// The wordings of a suite that the rules cannot read, as phrases that have yet to be given their lines.
import { plainForm } from "../rules/plain-form";
import { tokenise } from "../rules/tokens";
import { type Piece, piecesOf } from "./pieces";
import { isAddress } from "./wording";

type Use = { spec: string; line: number; text: string };
export type MissingPhrase = { wording: string; uses: Use[] };

/** What a parameter in this piece's place would be called. Undefined for a word of the wording. */
function sortOf({ raw, quoted }: Piece): string | undefined {
  if (/^\d+(?:[.,]\d+)?$/.test(raw)) return "number";
  if (quoted !== undefined || /[{}]|\w@\w/.test(raw)) return "value";
  return raw.length > 1 && isAddress(raw) ? "address" : undefined;
}

function wordingOf(line: string): string {
  const text = line.replace(/^(?:given|when|and|but)\b,?\s+/i, "").replace(/[.:]$/, "");
  const counts = new Map<string, number>();
  const parts = piecesOf(text).map((piece, at, all) => {
    const [gap, sort] = [text.slice(all[at - 1]?.end ?? 0, piece.start), sortOf(piece)];
    if (!sort) return gap + piece.raw;
    const count = (counts.get(sort) ?? 0) + 1;
    counts.set(sort, count);
    return `${gap}{${sort}${count > 1 ? count : ""}}`;
  });
  return parts.join("");
}

/** The same for wordings that one phrase would match. */
function keyOf(wording: string): string {
  return plainForm(tokenise(wording.replace(/\{\w+\}/g, '""')))
    .map(({ word }) => word)
    .join(" ");
}

/** The most used come first. */
export function missingPhrases(unread: Use[]): MissingPhrase[] {
  const groups = Map.groupBy(unread, ({ text }) => keyOf(wordingOf(text)));
  return [...groups.values()]
    .map((uses) => ({ wording: wordingOf((uses[0] as Use).text), uses }))
    .sort((a, b) => b.uses.length - a.uses.length);
}
