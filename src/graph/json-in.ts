/** The text as JSON, else its last fenced block as JSON, else the text. */
export function jsonIn(text: string): unknown {
  const fenced = [...text.matchAll(/^```\w*[ \t]*\r?\n(.*?)^```/gms)].at(-1)?.[1];
  for (const candidate of [text, fenced ?? ""]) {
    try {
      return JSON.parse(candidate);
    } catch {
      // The schema will say what it expected in place of text.
    }
  }
  return text;
}
