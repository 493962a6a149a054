// The phrases that a spec may use, and what a line is by them: a call, two lines, or neither.
import { ZibbyError } from "../../base/errors";
import { isCheck } from "../../model/step";
import type { Line } from "../../model/test";
import { readLine } from "../rules/sentences";
import type { Arguments } from "./arguments";
import { argumentsFor, lackingIn, type Pattern, patternOf, spellingsOf } from "./phrase-match";
import type { Phrase } from "./phrases";
import { cutsOf, outsideQuotes } from "./pieces";
import { statesExpectation } from "./wording";

export type Call = { phrase: Phrase; ways: Arguments[] };

const JOIN = /(?:[,;.]\s+|\s+(?=(?:and|then|but)\s))(?:(?:and|then|but)\s+)*/gi;
/** These change what a line asks for, so a value holds them only in quotes. */
const QUALIFIER = /\b(?:not|never|cannot|if|unless|until|twice|thrice|\w+ times)\b|n['’]t\b/;
const STATE = /\b(?:am|is|are|was|were|has|have|exists?)\b|['’](?:m|s|re|ve)\b/i;

export const acts = (text: string): boolean => readLine(text)?.some((step) => !isCheck(step)) ?? false;

/** A phrase that calls itself a check may act in order to look. */
export function isWordedAsCheck({ wording }: Phrase): boolean {
  return statesExpectation(wording) || /^(?:then|check|confirm)\b|\bsees?\b/i.test(wording);
}

/** Whether a line says what must be so. "Then I sign out" does not, and "Then I am signed in" does. */
export function isResult({ text, section, keyword }: Line): boolean {
  const followsThen = keyword === "then" || /^then\b/i.test(text);
  const asks = statesExpectation(text) || /^(?:check|confirm|validate)\b/i.test(text);
  return (
    section === "expected" ||
    ((followsThen || asks) && STATE.test(outsideQuotes(text))) ||
    /\b(?:should|must)\b/i.test(outsideQuotes(text))
  );
}

export class KnownPhrases {
  static readonly #patterns = new WeakMap<Phrase, Pattern>();

  /** A `near` phrase outranks those that lie `further` away. */
  constructor(
    private readonly near: Phrase[],
    private readonly further: Phrase[],
  ) {}

  get wordings(): string[] {
    return [...new Set([...this.near, ...this.further].map(({ wording }) => wording))];
  }

  get #isEmpty(): boolean {
    return this.near.length + this.further.length === 0;
  }

  static #patternOf(phrase: Phrase): Pattern {
    const pattern = KnownPhrases.#patterns.get(phrase) ?? patternOf(phrase.wording);
    KnownPhrases.#patterns.set(phrase, pattern);
    return pattern;
  }

  /** The phrases that have the whole of this line's wording. */
  callsIn(text: string): Call[] {
    if (this.#isEmpty) return [];
    const line = spellingsOf(text);
    const among = (phrases: Phrase[]): Call[] =>
      phrases
        .map((phrase) => ({
          phrase,
          ways: argumentsFor(KnownPhrases.#patternOf(phrase), line, { isValue: this.#isValue }),
        }))
        .filter(({ ways }) => ways.length > 0);
    const near = among(this.near);
    return near.length > 0 ? near : among(this.further);
  }

  /** The two parts of a line such as 'I sign in as Bo and click "Save"', one of which holds a call. */
  split(text: string): [string, string] | undefined {
    if (this.#isEmpty) return;
    return cutsOf(text, JOIN).find(([left, right]) => {
      if (this.callsIn(left).length > 0) return this.#isClause(right, text);
      const steps = this.#holdsCall(right) ? readLine(left) : undefined;
      // In "Verify A and I am signed in", both are results.
      return steps !== undefined && !(steps.some(isCheck) && STATE.test(outsideQuotes(right)));
    });
  }

  /** Throws for a line that has a phrase's words, but no value for one of its parameters. */
  assertNoneLacking({ file, line, text }: Line): void {
    if (this.#isEmpty || readLine(text)) return;
    const spellings = spellingsOf(text);
    for (const phrase of [...this.near, ...this.further]) {
      const [name] = lackingIn(KnownPhrases.#patternOf(phrase), spellings, { isValue: this.#isValue });
      if (name)
        throw new ZibbyError(
          `${file}:${line}: this line gives no value for {${name}} of the phrase ${describePhrase(phrase)}.`,
          'Write the value in its place. An empty one is "".',
        );
    }
  }

  #holdsCall(text: string): boolean {
    const parts = [text, ...cutsOf(text, JOIN).flat()];
    return parts.some((part) => this.callsIn(part).length > 0);
  }

  /** `whole` is the text that it ends. "Salt and pepper" is one thing; "Bo and the page looks right" is not. */
  #isClause(text: string, whole: string): boolean {
    const followsAnd = /\b(?:and|then|but)\s+$/i.test(whole.slice(0, -text.length));
    const isLong = followsAnd && /^\p{Ll}|^I /u.test(text) && outsideQuotes(text).split(/\s+/).length > 2;
    return isLong || statesExpectation(text) || readLine(text) !== undefined || this.#startsWithCall(text);
  }

  /** A glance: asking whether its values are values in turn would take time that doubles with each "and". */
  #startsWithCall(text: string): boolean {
    const heads = [text, ...cutsOf(text, JOIN).map(([left]) => left)].map(spellingsOf);
    return [...this.near, ...this.further].some((phrase) =>
      heads.some((head) => argumentsFor(KnownPhrases.#patternOf(phrase), head, { isValue: () => true }).length > 0),
    );
  }

  readonly #isValue = (words: string): boolean =>
    !QUALIFIER.test(words) &&
    !statesExpectation(words) &&
    !cutsOf(words, JOIN).some(([, right]) => this.#isClause(right, words));
}

export function describePhrase({ wording, file, line }: Phrase): string {
  return `"${wording}" (${file}:${line})`;
}
