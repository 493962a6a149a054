import { isUtf8 } from "node:buffer";
import { decodeHTMLStrict } from "entities";

/** One way to read the text at some place: the character meant, and where its spelling ends. */
export type Reading = { char: string; end: number };

export const ESCAPE_START = /[\\%&+]/;
/** A page's HTML in a JSON body in a trace's JSON line is escaped three times over. */
const LAYERS = 3;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };

const CODE_UNIT = /u[\da-f]{4}|x[\da-f]{2}/iy;
const BYTE = /[\da-f]{2}/iy;
const ENTITY_NAME = /[\da-z]{1,32}/iy;

/** Every character that may be spelt at `at`: `%2541` begins with "%", with "%" escaped, or with "A" escaped twice. */
export function readings(text: string, at: number, layers: number = LAYERS): Reading[] {
  const char = text[at];
  if (char === undefined) return [];
  if (layers === 0 || !ESCAPE_START.test(char)) return [{ char, end: at + 1 }];
  const found = readings(text, at, layers - 1);
  for (const start of found.slice()) {
    for (const reading of ESCAPE_START.test(start.char) ? escapesAfter(start, text, layers - 1) : []) {
      if (!found.some(({ char, end }) => char === reading.char && end === reading.end)) found.push(reading);
    }
  }
  return found;
}

/** The escapes that begin with this character. Their own punctuation may be escaped by the layers that are left. */
function escapesAfter({ char, end }: Reading, text: string, layers: number): Reading[] {
  const past = (mark: string, at: number): number[] =>
    readings(text, at, layers).flatMap((reading) => (reading.char === mark ? [reading.end] : []));
  const codeUnit = (): Reading[] =>
    read(CODE_UNIT, text, end).map((unit) => ({ char: fromHex(unit.slice(1)), end: end + unit.length }));
  const entity = (prefix: string, at: number): Reading[] =>
    read(ENTITY_NAME, text, at).flatMap((name) =>
      past(";", at + name.length).map((end) => ({ char: decodeHTMLStrict(`&${prefix}${name};`), end })),
    );
  const utf8 = (digits: string, at: number): Reading[] =>
    read(BYTE, text, at).flatMap((byte) => {
      const bytes = Buffer.from(digits + byte, "hex");
      if (isUtf8(bytes)) return [{ char: bytes.toString(), end: at + 2 }];
      return bytes.length < 4 ? past("%", at + 2).flatMap((next) => utf8(digits + byte, next)) : [];
    });

  switch (char) {
    case "+":
      return [{ char: " ", end }];
    case "&":
      return [...entity("", end), ...past("#", end).flatMap((at) => entity("#", at))];
    case "%": {
      const bytes = read(BYTE, text, end).map((byte) => ({ char: fromHex(byte), end: end + 2 }));
      return [...bytes, ...(bytes.some(({ char }) => char >= "\xc2") ? utf8("", end) : []), ...codeUnit()];
    }
    case "\\":
      return [...codeUnit(), ...readings(text, end, layers).flatMap(afterBackslash)];
    default:
      return [];
  }
}

function read(sticky: RegExp, text: string, at: number): string[] {
  sticky.lastIndex = at;
  return sticky.exec(text) ?? [];
}

function afterBackslash({ char, end }: Reading): Reading[] {
  const meant = /\w/.test(char) ? CONTROLS[char] : char;
  return meant ? [{ char: meant, end }] : [];
}

function fromHex(digits: string): string {
  return String.fromCharCode(Number.parseInt(digits, 16));
}
