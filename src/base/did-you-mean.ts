import { distance } from "fastest-levenshtein";

/** The choice that `word` begins, or is a slip of the finger for. Nothing for a word that resembles none. */
export function nearestTo(word: string, choices: readonly string[]): string | undefined {
  const gap = (choice: string): number => distance(word.toLowerCase(), choice.toLowerCase());
  const nearestFirst = choices.toSorted((a, b) => gap(a) - gap(b));
  const begun = word.length > 2 ? nearestFirst.find((choice) => choice.startsWith(word)) : undefined;
  return begun ?? nearestFirst.find((choice) => gap(choice) <= Math.max(2, word.length / 3));
}

/** The start of a hint, or nothing. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const nearest = nearestTo(word, choices);
  return nearest ? `Did you mean ${nearest}? ` : "";
}
