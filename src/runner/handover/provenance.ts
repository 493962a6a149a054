// Where an agent's values come from: the spec, the page or its own invention.

import { BASE_URL } from "../../model/address";
import { hasLetter, nameKey } from "../../model/name-key";
import { comparisonOf, enteredBy, enters, expectedOf, isCheck, type Step } from "../../model/step";
import type { Test } from "../../model/test";
import { parseValue, showValue, symbolise, type Value, variablesIn, WILDCARD } from "../../model/value";
import type { Variables } from "../../sessions/variables";
import { textOf } from "./bounds";
import { holds } from "./coverage";
import { subjectOf } from "./deeds";
import type { Demands } from "./demands";
import { SEARCHES, SIGNS_IN } from "./lexicon";
import type { Stated } from "./stated";

/** An order number, a time or an id. */
const PASSING = /(?<![\p{Sc}\d.,])(?!(19|20)\d\d\b(?!-))\d{4,}(?![.,]?\d)|\d:\d\d|\b(?=[a-f]*\d)[\da-f]{8,}\b/iu;

const literalsOf = (value: Value): string[] =>
  value
    .flatMap((part) => (typeof part === "string" ? part.split(WILDCARD).map((piece) => piece.trim()) : []))
    .filter((piece) => /[\p{L}\p{N}]/u.test(piece));

const claimedBy = (check: Step): Value[] => [...expectedOf(check), subjectOf(check)?.name ?? []];

export class Provenance {
  readonly #spec: string;
  /** All that the agent has typed or put in an address. */
  readonly #entered: string[] = [];

  constructor(
    private readonly test: Test,
    private readonly demands: Demands[],
    private readonly variables: Variables,
    private readonly fill: (value: Value) => string,
  ) {
    this.#spec = textOf(test);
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
  observedIn(step: Step, { values }: Demands): string[] {
    const isStated = (text: string): boolean =>
      values.some((value) => holds(text, value) && (!hasLetter(text) || nameKey(text) === nameKey(value.text)));
    const isKnown = (text: string): boolean =>
      isStated(text) || (hasLetter(text) && holds([this.#spec, ...this.#entered].join("\n"), { text, form: "name" }));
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
      const known = [this.#spec, ...this.#entered].join("\n");
      const passing = claimedBy(step)
        .flatMap(literalsOf)
        .map((text) => PASSING.exec(text)?.[0])
        .find((part) => part && !holds(known, { text: part, form: /^\d+$/.test(part) ? "number" : "name" }));
      if (passing && !comparisonOf(step))
        throw new Error(
          `${passing} is not in the spec and may differ in the next run. Write {{any.number}} or {{any.word}} in its place, or leave it out.`,
        );
      return;
    }
    const text = this.#enteredBy(step, index);
    if (text === undefined) return;
    if (enters(step, "text", "answer") && WILDCARD.test(text)) throw new Error("A pattern cannot be typed.");
    const isSearch = SEARCHES.test(this.test.lines[index]?.text ?? "");
    const forges = (value: Stated): boolean => {
      // No page shows a password, a path is only ever checked as an address, and a search may be for its own result.
      if (isPassword || (isSearch && value.form === "quote" && holds(text, value) && !holds(text, value, "")))
        return false;
      if (enters(step, "address") && !/^[/#]/.test(value.text)) return holds(text.replace(/^[^?#]*/, ""), value);
      return value.form === "number" && value.text.length < 3
        ? variablesIn(step).length === 0 && new RegExp(`^${value.text}\\b`).test(text)
        : this.#forges(text, value);
    };
    const forged = this.#awaited(index).find(forges);
    if (forged)
      throw new Error(
        `"${forged.text}" is what a check expects the app to show, and no line says to enter it. Enter something else, or report the line as undecided.`,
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

  /** Variables that could reach the page in no other way are left out. */
  #enteredBy(step: Step, index: number): string | undefined {
    const [key] = enteredBy(step, "key").map(showValue);
    if (key) return /^(Shift\+)?(Key|Digit)?(.)$/u.exec(key.replace("Space", " "))?.[3];
    if (!enters(step, "text", "answer", "address")) return;
    const isLogin = SIGNS_IN.test(this.test.lines[index]?.text ?? "");
    const isOwn = (part: Value[number]): boolean =>
      typeof part === "string" || !(isLogin || part.variable.startsWith("unique") || part.variable === BASE_URL);
    const text = expectedOf(step)
      .map((value) => this.fill(value.filter(isOwn)))
      .join("");
    // An address is followed by its query, which a page may echo.
    return enters(step, "address")
      ? (new URLSearchParams(`q=${text.replace(/^\w+:\/\/[^/]*/, "").replaceAll("&", " ")}`).get("q") ?? text)
      : text;
  }

  /** The values that checks from this line on expect to see, and that no action so far has mentioned. */
  #awaited(index: number): Stated[] {
    const bidden = this.fill(
      parseValue(
        [...this.demands.slice(0, index + 1).map(({ bidding }) => bidding), ...Object.values(this.test.data)].join(
          "\n",
        ),
      ),
    );
    return this.demands
      .slice(index)
      .flatMap(({ values }) => values.filter(({ role, isLoose }) => role === "shown" && !isLoose))
      .map((value) => ({ ...value, text: this.fill(parseValue(value.text)) }))
      .filter(
        (value) => !holds(bidden, value) && !(hasLetter(value.text) && nameKey(bidden).includes(nameKey(value.text))),
      );
  }

  /** A value may be entered in pieces. */
  #forges(text: string, value: Stated): boolean {
    const before = this.#entered.join("");
    const keys = this.#entered.slice(this.#entered.findLastIndex((piece) => piece.length > 1) + 1).join("");
    const isCompleted =
      nameKey(value.text).length > 3 &&
      nameKey(before + text).includes(nameKey(value.text)) &&
      !nameKey(before).includes(nameKey(value.text));
    return holds(text, value) || holds(keys + text, value) || isCompleted;
  }
}
