// Where an agent's values come from: the spec, the page or its own invention.

import { anyOf } from "../../language/claims/cues";
import { literalsIn } from "../../language/claims/literals";
import { BASE_URL } from "../../model/address";
import { type Claim, isDeed, waysOf } from "../../model/claim";
import { fixedDateIn } from "../../model/fixed-date";
import { hasLetter, nameKey } from "../../model/name-key";
import { comparisonOf, enteredBy, enters, expectedOf, isCheck, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Line, Test } from "../../model/test";
import { parseValue, showValue, symbolise, type Value, variablesIn, WILDCARD } from "../../model/value";
import type { Variables } from "../../sessions/variables";
import { figureOf, holds } from "../judge/values";
import { allTextOf } from "./bounds";

const SEARCHES = anyOf("search\\p{L}*|filter\\p{L}*|find|look");
/** An order number, a time or an id. */
const PASSING = /(?<![\p{Sc}\d.,])(?!(19|20)\d\d\b(?!-))\d{4,}(?![.,]?\d)|\b\d\d?:\d\d|\b(?=[a-f]*\d)[\da-f]{8,}\b/iu;

const literalsOf = (value: Value): string[] =>
  value
    .flatMap((part) => (typeof part === "string" ? part.split(WILDCARD).map((piece) => piece.trim()) : []))
    .filter((piece) => /[\p{L}\p{N}]/u.test(piece));

const claimedBy = (check: Step): Value[] => [
  ...expectedOf(check),
  (traitsOf(check).reads === "presence" && targetsOf(check)[0]?.name) || [],
];

/** A page may show the 14:30 that was typed as 2:30 PM. */
const onTwelveHours = (text: string): string =>
  text.replace(/\b(\d\d?):(\d\d)/g, (_, hour, minute) => `${hour % 12 || 12}:${minute}`);

export class Provenance {
  readonly #spec: string;
  /** All that the agent has typed or put in an address. */
  readonly #entered: string[] = [];
  /** The options that it has chosen, and the figures that it was told may vary. */
  readonly #settled: string[] = [];

  constructor(
    private readonly test: Test,
    /** Undefined for a line whose claims are not known. */
    private readonly claimsAt: (index: number) => Claim[] | undefined,
    private readonly variables: Variables,
    private readonly fill: (value: Value) => string,
  ) {
    this.#spec = allTextOf(test);
  }

  /** An agent copies a unique or remembered value from the page, where the next run will have another. */
  symbolic(step: Step): Step {
    const copy = structuredClone(step);
    const inUse = this.variables
      .recognisable()
      .filter(([name, value]) => name !== BASE_URL && !this.#spec.includes(value));
    for (const value of expectedOf(copy))
      value.splice(
        0,
        Infinity,
        ...value.flatMap((part) => (typeof part === "string" ? symbolise(part, new Map(inUse)) : [part])),
      );
    return copy;
  }

  /** The expected values of a check that the spec does not state. */
  observedIn(step: Step, claims: Claim[]): string[] {
    const stated = claims.flatMap(waysOf).flatMap(({ expected }) => (expected ? this.fill(parseValue(expected)) : []));
    const isStated = (text: string): boolean =>
      stated.some((value) => (hasLetter(text) ? nameKey(text) === nameKey(value) : holds(text, value)));
    const isKnown = (text: string): boolean =>
      isStated(text) || (hasLetter(text) && holds([this.#spec, ...this.#entered].join("\n"), text));
    return isCheck(step)
      ? claimedBy(step).flatMap((value) => (literalsOf(value).every(isKnown) ? [] : showValue(value)))
      : [];
  }

  /** Throws where a step would forge a later check's evidence, or would not hold in the next run. */
  admit(
    step: Step,
    index: number,
    { pageText, isFixed, isPassword }: { pageText: string; isFixed?: boolean; isPassword?: boolean },
  ): void {
    if (isCheck(step)) {
      const known = onTwelveHours([this.#spec, ...this.#entered, ...this.#settled].join("\n"));
      const passing = claimedBy(step)
        .flatMap(literalsOf)
        .map((text) => PASSING.exec(text)?.[0])
        .find((part) => part && !holds(known, onTwelveHours(part)));
      if (!passing || comparisonOf(step)) return;
      this.#settled.push(passing);
      throw new Error(
        `${passing} is not in the spec and may differ in the next run. Write {{any.number}} or {{any.word}} in its place or, if it is always the same, make this check again.`,
      );
    }
    this.#settled.push(...enteredBy(step, "option").map(this.fill));
    const text = this.#enteredBy(step);
    if (text === undefined) return;
    if (enters(step, "text", "answer") && WILDCARD.test(text)) throw new Error("A pattern cannot be typed.");
    const isSearch = SEARCHES.test(this.test.lines[index]?.text ?? "");
    const forges = (value: string): boolean => {
      // No page shows a password, and a search may be for its own result.
      if (isPassword || (isSearch && holds(text, value) && !holds(text, value, { isExact: true }))) return false;
      if (enters(step, "address") && !/^[/#]/.test(value)) return holds(text.replace(/^[^?#]*/, ""), value);
      return /^\d\d?$/.test(value)
        ? variablesIn(step).length === 0 && figureOf(text) === Number(value)
        : this.#forges(text, value);
    };
    const forged = this.#awaited(index).find(forges);
    if (forged)
      throw new Error(
        `"${forged}" is what a check expects the app to show, and no line says to enter it. Enter something else, or report the line as undecided.`,
      );
    const [date] = enteredBy(step, "text", "answer").map((value) =>
      fixedDateIn(showValue(value), this.#spec, this.variables.calendar),
    );
    if (date && !isFixed)
      throw new Error(
        `${date.written} will be another distance from today when this replays. Write ${date.instead}, or pass fixed: true if only that day will do.`,
      );
    const isInvented =
      enters(step, "text", "answer") &&
      variablesIn(expectedOf(step)).length === 0 &&
      !`${this.#spec}\n${pageText}`.toLowerCase().includes(text.toLowerCase());
    if (isInvented && !isFixed && /\S@\S+\.\S|\p{L}{2,}\s+\p{L}{2,}/u.test(text))
      throw new Error(
        `Invented text must be new in every run. Use {{unique.email}} or {{unique.name}}, or add {{unique}} to "${text}". Pass fixed: true only if the app takes nothing else.`,
      );
    this.#entered.push(text);
  }

  /** Variables are left out: the test gives them, and not the agent. */
  #enteredBy(step: Step): string | undefined {
    const [key] = enteredBy(step, "key").map(showValue);
    if (key) return /^(Shift\+)?(Key|Digit)?(.)$/u.exec(key.replace("Space", " "))?.[3];
    if (!enters(step, "text", "answer", "address", "request")) return;
    const text = expectedOf(step)
      .map((value) => this.fill(value.filter((part) => typeof part === "string")))
      .join("");
    // An address is followed by its query, which a page may echo.
    return enters(step, "address")
      ? (new URLSearchParams(`q=${text.replace(/^\w+:\/\/[^/]*/, "").replaceAll("&", " ")}`).get("q") ?? text)
      : text;
  }

  /** The stated values that checks from this line on expect to see, and that no deed so far has mentioned. */
  #awaited(index: number): string[] {
    const filled = (text: string): string => this.fill(parseValue(text));
    const deedsOf = ({ text }: Line, at: number): string[] =>
      this.claimsAt(at)
        ?.filter(isDeed)
        .map(({ words }) => words) ?? [text];
    const bidden = filled(
      [...this.test.lines.slice(0, index + 1).flatMap(deedsOf), ...Object.values(this.test.data)].join("\n"),
    );
    const expectedIn = ({ text }: Line, at: number): string[] =>
      this.claimsAt(index + at)
        ?.flatMap(waysOf)
        .flatMap(({ expected, not, that }) =>
          expected && !not && that !== "count" && holds(text, expected) ? expected : [],
        ) ?? literalsIn(text).map((literal) => literal.text);
    return this.test.lines
      .slice(index)
      .flatMap(expectedIn)
      .map(filled)
      .filter((value) => !holds(bidden, value) && !(hasLetter(value) && nameKey(bidden).includes(nameKey(value))));
  }

  /** A value may be entered in pieces. */
  #forges(text: string, value: string): boolean {
    const before = this.#entered.join("");
    const keys = this.#entered.slice(this.#entered.findLastIndex((piece) => piece.length > 1) + 1).join("");
    const isCompleted =
      nameKey(value).length > 3 &&
      nameKey(before + text).includes(nameKey(value)) &&
      !nameKey(before).includes(nameKey(value));
    return holds(text, value) || holds(keys + text, value) || isCompleted;
  }
}
