// A step that an agent had performed, in the terms in which it is held against its line.
import { KINDS } from "../../model/element-kinds";
import type { Words } from "../../model/query";
import { expectedOf, isCheck, isDenial, type Step, targetsOf, traitsOf } from "../../model/step";
import { scopesOf, type Target } from "../../model/target";
import type { Value } from "../../model/value";

export type StepFacts = {
  step: Step;
  isCheck: boolean;
  /** It checks that something is not there. */
  denies: boolean;
  /** What it enters or expects. */
  texts: string[];
  /** The names of the elements that it is about, and of the regions that those are in. */
  names: string[];
  regions: string[];
  words: Words[];
  /** For a denial: the page's text, to tell whether its scope only leaves the value out. */
  pageText?: string;
  /** The page's address afterwards. */
  url?: string;
};

/** An action that at most moves the pointer or the view. */
export function onlyLooks(step: Step): boolean {
  return /^(nothing|pointer)$/.test(traitsOf(step).changes ?? "");
}

/** The element of a check that says no more than whether it is there. */
export function subjectOf(step: Step): Target | undefined {
  return traitsOf(step).reads === "presence" ? targetsOf(step)[0] : undefined;
}

export function factsOf(step: Step, words: (Words | undefined)[], fill: (value: Value) => string): StepFacts {
  const own = targetsOf(step);
  const texts = expectedOf(step).map(fill);
  const named = (targets: Target[]): string[] => targets.flatMap(({ name }) => (name ? [fill(name)] : []));
  return {
    step,
    isCheck: isCheck(step),
    denies: isDenial(step, texts),
    texts,
    names: named(own),
    regions: named([
      ...own.filter(({ kind, partial }) => partial || KINDS[kind ?? "text"].holds),
      ...own.flatMap(scopesOf),
    ]),
    words: words.filter((one) => one !== undefined),
  };
}
