/** The lines of a text that have a word in them. */
export function wordedLines(text: string): string[] {
  return text.split("\n").filter((line) => /\p{L}{2}/u.test(line));
}
