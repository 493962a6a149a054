// A step that an agent had performed, in the terms in which it is held against its line.
import { KINDS } from "../../model/element-kinds";
import type { Words } from "../../model/query";
import { expectedOf, isCheck, type Step, targetsOf } from "../../model/step";
import type { Target } from "../../model/target";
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

function outerOf({ within, near }: Target): Target[] {
  return [within, near?.of].flatMap((outer) => (outer ? [outer, ...outerOf(outer)] : []));
}

export function factsOf(step: Step, words: (Words | undefined)[], fill: (value: Value) => string): StepFacts {
  const own = targetsOf(step);
  const texts = expectedOf(step).map(fill);
  const named = (targets: Target[]): string[] => targets.flatMap(({ name }) => (name ? [fill(name)] : []));
  const isNone = step.kind === "count" && step.how === "exactly" && texts[0] === "0";
  return {
    step,
    isCheck: isCheck(step),
    denies: isNone || ("not" in step && step.not === true && step.kind !== "state"),
    texts,
    names: named(own),
    regions: named([
      ...own.filter(({ kind, partial }) => partial || KINDS[kind ?? "text"].holds),
      ...own.flatMap(outerOf),
    ]),
    words: words.filter((one) => one !== undefined),
  };
}
