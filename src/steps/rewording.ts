import { wordsOf } from "../page/name-key";

const MOST_ADDED = 3;
/** Negations, quantifiers and opposing verbs. A name with one of these more is another name. */
const REVERSING =
  /^(no|not|never|don|dont|without|un|all|every|everything|each|any|both|other|others|another|selected|only|cancel|delete|remove|undo|discard|clear|reset|revoke|reject|decline|disable|deactivate|stop|skip|close|draft|later|repeat|\d+)$/;

export function reverses(name: string, other: string): boolean {
  return wordsOf(other).some((word) => REVERSING.test(word) && !wordsOf(name).includes(word));
}

/** "Place your order" may be "Place order" reworded. "Cancel order" and "Place all orders" may not. */
export function isRewording(name: string, other: string): boolean {
  const [words, others] = [wordsOf(name), wordsOf(other)];
  const kept = others.reduce((count, word) => count + Number(word === words[count]), 0);
  return words.length > 0 && kept === words.length && others.length - kept <= MOST_ADDED && !reverses(name, other);
}
