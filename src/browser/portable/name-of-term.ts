import type { SaidTerm } from "./find-term";

/** A term's likeliest words, for a message. */
export function nameOfTerm({ ways }: SaidTerm): string {
  return `"${ways[0]?.text}"`;
}
