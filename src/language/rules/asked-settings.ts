// Whether the words of a deed ask for a step that an agent may not make of its own accord.
import { type Step, traitsOf } from "../../model/step";
import { SURROUNDING_READERS } from "./slots/surroundings";
import { type Token, tokenise } from "./tokens";

const LONGEST_VALUE = 8;

/** What a reader finds in the words, taking the longest run at each place. */
function stated<Found>(words: string, read: (tokens: Token[]) => Found | undefined): Found[] {
  const [tokens, found] = [tokenise(words), [] as Found[]];
  for (let start = 0; start < tokens.length; start++) {
    for (let end = Math.min(tokens.length, start + LONGEST_VALUE); end > start; end--) {
      const value = read(tokens.slice(start, end));
      if (value === undefined) continue;
      found.push(value);
      start = end - 1;
      break;
    }
  }
  return found;
}

/** Where the words give a span, a moment or a place, the step must have that one. */
export function isAskedFor(step: Step, words: string): boolean {
  const { askedBy } = traitsOf(step);
  if (!askedBy) return true;
  if (!askedBy.test(words)) return false;
  const agrees = <Found>(read: (tokens: Token[]) => Found | undefined, own: Found): boolean => {
    const all = stated(words, read);
    return all.length === 0 || all.some((one) => Bun.deepEquals(one, own));
  };
  const { span, moment, coordinates } = SURROUNDING_READERS;
  if (step.kind === "advanceClock") return agrees(span, step.ms);
  if (step.kind === "setClock") return agrees(moment, step.to);
  return step.kind !== "locate" || agrees(coordinates, { latitude: step.latitude, longitude: step.longitude });
}
