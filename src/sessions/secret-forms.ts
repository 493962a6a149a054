/** A word touches no letter or digit. A value stands alone: in quotes, in a cell, after `=` or as the whole text. */
export type Edge = "word" | "value";
/** A text that gives a secret away, and what it must begin and end. */
export type Form = { text: string; starts?: Edge; ends?: Edge };

/** Anything shorter turns up by chance inside other words and numbers. */
export const SHORTEST_UNMISTAKABLE = 6;

/** The forms that recode a value as a whole. Escapes of single characters are undone while reading instead. */
export function formsOf(value: string, edge?: Edge): Form[] {
  // Forms send line ends as CRLF, and pages show white space collapsed.
  const texts = new Set([value, value.replace(/\r?\n/g, "\r\n"), value.trim().replace(/\s+/g, " ")]);
  return [...texts]
    .filter((text) => text.trim())
    .flatMap((text) => recodings(text, edge ?? ([...text].length < SHORTEST_UNMISTAKABLE ? "word" : undefined)));
}

function recodings(text: string, edge?: Edge): Form[] {
  const bytes = bytesOf(text);
  const whole = [text, ...bytes.flatMap(hex), ...bytes.flatMap((each) => base64(each, 0, "last"))];
  if (!edge) return [...new Set([...whole, ...bytes.flatMap(base64Anywhere)])].map((text) => ({ text }));
  // In an HTTP login, base64 of "user:password", the password is a whole word though its encoding is not.
  const logins = text.length < 3 ? [] : [0, 1, 2].flatMap((shift) => base64(Buffer.from(`:${text}`), shift, "last"));
  return [
    ...[...new Set(whole)].map((text) => ({ text, starts: edge, ends: edge })),
    ...[...new Set(logins)].map((text): Form => ({ text, ends: "word" })),
  ];
}

/** What a page may hand to an encoder: the text, the text inside JSON or a URL, or Latin-1 as `btoa` takes it. */
function bytesOf(text: string): Buffer[] {
  const texts = new Set([text, JSON.stringify(text).slice(1, -1), encodeURIComponent(text.toWellFormed())]);
  return [...[...texts].map((each) => Buffer.from(each)), Buffer.from(text, "latin1")];
}

function hex(bytes: Buffer): string[] {
  return [bytes.toString("hex"), bytes.toString("hex").toUpperCase()];
}

function base64Anywhere(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((shift) => [...base64(bytes, shift, "inside"), ...base64(bytes, shift, "last")]);
}

/** The characters that `bytes` alone decide when `shift` other bytes come before them in a group of three. */
function base64(bytes: Buffer, shift: number, place: "inside" | "last"): string[] {
  const shifted = Buffer.concat([Buffer.alloc(shift), bytes]);
  const start = Math.ceil((shift * 4) / 3);
  const end = place === "inside" ? Math.floor((shifted.length * 4) / 3) : undefined;
  const padded = shifted.toString("base64").slice(start, end);
  return [padded, padded.replace(/=+$/, ""), shifted.toString("base64url").slice(start, end)];
}
