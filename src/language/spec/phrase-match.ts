// Whether a line says what a phrase's wording says, in any person and tense, and with which values.
import { looseName } from "../../model/name-key";
import { plainForm } from "../rules/plain-form";
import { type Token, tokenise } from "../rules/tokens";
import { isGerund, stemOf } from "../rules/verbs";
import { type Arguments, argumentOf } from "./arguments";
import { type Piece, piecesOf } from "./pieces";

export const PARAMETER = /\{\{?\s*(\p{L}[\p{L}\p{N}_ -]*?)\s*\}\}?/gu;
/** Stands for a parameter while a wording is cut into tokens. */
const GAP = "\ue000";

type Said = Token & { piece: Piece };
/** A text as it is written, and in the spelling that all persons and tenses share. */
export type Spellings = { text: string; written: Said[]; plain: Said[] };
export type Pattern = Spellings & { names: string[] };

export function spellingsOf(text: string): Spellings {
  const all = piecesOf(text).flatMap((piece) => tokenise(piece.raw).map((token) => ({ ...token, piece })));
  // "Given that" has lost its first word by now.
  const opened = all[0]?.text === "that" ? all.slice(1) : all;
  const written = opened.at(-1)?.word === "." ? opened.slice(0, -1) : opened;
  return { text, written, plain: plainForm(written) as Said[] };
}

export function patternOf(wording: string): Pattern {
  const names = [...wording.matchAll(PARAMETER)].map(([, name = ""]) => name);
  return { ...spellingsOf(wording.replace(PARAMETER, GAP)), names };
}

/** The values in one token, for a word of the wording such as `#{number}`. It has none if it is a plain word. */
function valuesInToken(wanted: Said, said: Said, followsValue: boolean): string[] | undefined {
  if (wanted.text.includes(GAP)) {
    const pattern = new RegExp(`^${wanted.text.split(GAP).map(RegExp.escape).join("(.+?)")}$`, "is");
    return pattern.exec(said.text)?.slice(1);
  }
  if (wanted.quote || said.quote) return wanted.text.toLowerCase() === said.text.toLowerCase() ? [] : undefined;
  // "Bo signs in" and "Bo signed in"; "1 item" and "2 items".
  const isSame = wanted.word === said.word || (followsValue && stemOf(wanted.word) === stemOf(said.word));
  return isSame ? [] : undefined;
}

type Rules = {
  /** Whether words with no quotes round them can be one value. */
  isValue(words: string): boolean;
  mayLack?: boolean;
};

/** Every way to share out the line among the wording's parameters, as written. */
function waysOf(wanted: Said[], said: Said[], text: string, rules: Rules): string[][] {
  const from = (at: number, position: number): string[][] => {
    const [part, token] = [wanted[at], said[position]];
    if (!part) return token ? [] : [[]];
    if (part.text !== GAP) {
      const values = token && valuesInToken(part, token, wanted[at - 1]?.text === GAP);
      return values ? from(at + 1, position + 1).map((rest) => [...values, ...rest]) : [];
    }
    const ways = rules.mayLack ? from(at + 1, position).map((rest) => ["", ...rest]) : [];
    for (let end = position + 1; token && end <= said.length; end++) {
      const last = said[end - 1] as Said;
      if (end > position + 1 && (token.quote || last.quote)) break;
      // The plain form may have left out a value's first word, as the "Will" of "Will Smith".
      const value = text.slice(said[position - 1]?.piece.end ?? token.piece.start, last.piece.end).trim();
      const rests = value ? from(at + 1, end) : [];
      if (rests.length > 0 && (token.quote || rules.isValue(value)))
        ways.push(...rests.map((rest) => [token.quote ? token.piece.raw : value, ...rest]));
      // Two are as bad as any number.
      if (ways.length > 1) break;
    }
    return ways;
  };
  return from(0, 0);
}

/** More than one where it is open which words belong to which parameter. */
export function argumentsFor(pattern: Pattern, line: Spellings, rules: Rules): Arguments[] {
  // "Signing in" is a title.
  const first = line.written[0]?.word ?? "";
  const isOwnWord = [...pattern.written, ...pattern.plain].some(({ word }) => word === first);
  if (isGerund(first) && !isOwnWord && pattern.written[0]?.text !== GAP) return [];
  const asWritten = waysOf(pattern.written, line.written, line.text, rules);
  const plain = waysOf(pattern.plain, line.plain, line.text, rules);
  // As written, "Then Bo signs in" would make "Then Bo" a name.
  const ways = plain.length > 0 ? plain : asWritten;
  return ways.map(
    (values) => new Map(pattern.names.map((name, at) => [looseName(name), argumentOf(values[at] ?? "")])),
  );
}

/** The parameters for which a line that has the wording's words gives nothing. */
export function lackingIn(pattern: Pattern, line: Spellings, { isValue }: Rules): string[] {
  const [args] = argumentsFor(pattern, line, { isValue, mayLack: true });
  return pattern.names.filter((name) => {
    const argument = args?.get(looseName(name));
    return argument?.text === "" && !argument.isQuoted;
  });
}
