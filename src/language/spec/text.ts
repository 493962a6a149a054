const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
// Inside an emoji or a Persian word a joiner is spelling, so it goes only beside ASCII.
const STRAY_JOINER = /(?<!\P{ASCII})[\u200c\u200d]|[\u200c\u200d](?!\P{ASCII})/gu;
/** A quote with others of the same mark inside it: 'Page 'News' was saved'. Spaces tell which marks open. */
export const NESTED_QUOTES = ['"', "'"].map((mark) => {
  const [text, closing] = [`[^${mark}]*`, String.raw`(?<!\s)${mark}(?![\p{L}\p{N}])`];
  return String.raw`(?<![\p{L}\p{N}])${mark}((?:${text}\s${mark}[\p{L}\p{N}]${text}${closing})+${text})${closing}`;
});
const PLAIN_QUOTE = /"[^"]*"|[“„][^“”]*[”“]|«[^»]*»|`[^`]*`|(?<![\p{L}\p{N}])['‘].*?['’](?![\p{L}\p{N}])/u;
export const QUOTED = new RegExp([...NESTED_QUOTES, PLAIN_QUOTE.source].join("|"), "gu");

/** Removes the differences that an editor makes and a reader cannot see. */
export function normalise(text: string): string {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/\p{Zs}/gu, " ")
    .replace(INVISIBLE, "")
    .replace(STRAY_JOINER, "")
    .normalize("NFC");
}

/** The words of a label in lower case, without punctuation or decoration. */
export function keyOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []).join(" ");
}

export function quotedParts(text: string): string[] {
  return (text.match(QUOTED) ?? []).map((part) => part.slice(1, -1));
}

/** Blanks out quoted text and keeps every position, so that structure is never found inside a value. */
export function maskQuotes(text: string): string {
  return text.replace(QUOTED, (part) => "_".repeat(part.length));
}

/** Splits at each match of a global pattern that lies outside quotes. */
export function splitOutsideQuotes(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const match of maskQuotes(text).matchAll(separator)) {
    parts.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return [...parts, text.slice(start)];
}

export function unquote(value: string): string {
  const plain = value.trim().replace(/^\*\*([^*]+)\*\*$/, "$1");
  const [inner] = quotedParts(plain);
  return inner?.length === plain.length - 2 ? inner : plain;
}

export function quote(value: string): string {
  const mark = ['"', "`", "'"].find((candidate) => !value.includes(candidate));
  return mark ? `${mark}${value}${mark}` : `“${value}”`;
}

export function countLineBreaks(text: string): number {
  return text.split("\n").length - 1;
}
