// The values that a call gives, and how they get into the lines that it runs. A value stays one value, whatever it holds.
import { looseName } from "../../model/name-key";
import { parseValue } from "../../model/value";
import { readLine } from "../rules/sentences";
import { type Piece, piecesOf } from "./pieces";

export type Argument = { text: string; isQuoted: boolean };
/** By the loose name of the parameter. */
export type Arguments = Map<string, Argument>;

const PLACEHOLDER = /(?<!\\)\{\{\s*([^{}]+?)\s*\}\}|(?<![{\\])\{([\p{L}\p{N}_ -]+)\}/gu;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
/** What could end a quote, or be taken for a placeholder. */
const UNQUOTABLE = /["“”„«»`\\{}]|\*\*/;
/** "The remembered total" and "a unique name" are for the rules to read. */
const DESCRIBED = /^(?:the|an?|my|that) (?:same|remembered|stored|noted|captured|unique|random)\b/;

export function argumentOf(written: string): Argument {
  const [first, other] = piecesOf(written);
  const quoted = other ? undefined : first?.quoted;
  return { text: quoted ?? written.trim(), isQuoted: quoted !== undefined };
}

/** The loose names of all that a text may be given. */
export function placeholdersIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].map(([, double, single]) => looseName(double ?? single ?? ""));
}

/** Text that no quote can hold goes into the test's data, and a variable stands for it. */
function asQuotable(name: string, { text }: Argument, data: Map<string, string>, mark = ""): string {
  const isQuotable = (part: string): boolean => !UNQUOTABLE.test(part) && !(/['‘]/.test(mark) && /['‘’]/.test(part));
  const parts = parseValue(text).map((part) => {
    if (typeof part !== "string") return `{{${part.variable}}}`;
    if (isQuotable(part.replace(/\{\{any\.\w+\}\}/g, ""))) return part;
    const label = `${name.replace(/^(?=\d)/, "_")}_${Bun.hash.crc32(part).toString(16).slice(0, 6)}`;
    data.set(label, part);
    return `{{${label}}}`;
  });
  return parts.join("");
}

function filledPiece(
  piece: Piece,
  args: Arguments,
  data: Map<string, string>,
  isBare: (text: string) => boolean,
): string {
  const mark = piece.quoted === undefined ? "" : piece.raw.charAt(0);
  // The marks of JSON are no part of the value beside them.
  const isWhole = !mark && /^:?[[\]{}(),]*$/.test(piece.raw.replace(PLACEHOLDER, ","));
  const text = piece.raw.replace(PLACEHOLDER, (placeholder, double, single) => {
    const name = looseName(double ?? single);
    const argument = args.get(name);
    if (!argument) return placeholder;
    const value = asQuotable(name, argument, data, mark);
    const isDescribed = !argument.isQuoted && DESCRIBED.test(value);
    return isWhole && !isDescribed && !isBare(value) ? `"${value}"` : value;
  });
  // As a part of an address or a name.
  const isPart = !mark && !isWhole && text !== piece.raw;
  return isPart && /\s|[.,;:]$/.test(text) ? `"${text}"` : text;
}

/** Puts each value in quotes, unless the line reads only without them, as a count or a key may. */
export function withArguments(text: string, args: Arguments, data: Map<string, string>): string {
  if (!placeholdersIn(text).some((name) => args.has(name))) return text;
  const pieces = piecesOf(text);
  const filled = (isBare: (text: string) => boolean): string =>
    pieces
      .map((piece, at) => text.slice(pieces[at - 1]?.end ?? 0, piece.start) + filledPiece(piece, args, data, isBare))
      .join("");
  const usual = filled((value) => NUMBER.test(value));
  const ways = new Set([usual, filled(() => false), filled((value) => /^[\p{L}\p{N}+]+$/u.test(value))]);
  return [...ways].find((way) => readLine(way)) ?? usual;
}
