// A step that an agent had performed, in the terms in which it is held against its line.
import { KINDS } from "../../model/element-kinds";
import type { Words } from "../../model/query";
import { isCheck, type Step } from "../../model/step";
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

/** What a step enters, opens or expects. */
export function expectedOf(step: Step): Value[] {
  if (step.kind === "order") return step.texts;
  if (step.kind === "upload") return [step.file, ...(step.others ?? [])];
  if (step.kind === "press") return [[step.key]];
  if (step.kind === "remember") return [[{ variable: step.as }]];
  const fields = step as Partial<
    Record<"value" | "text" | "option" | "address" | "number" | "name" | "contains" | "with", unknown>
  >;
  const { value, text, option, address, number, name, contains } = fields;
  return [value, text, option, address, number, name, contains, fields.with].filter((one): one is Value =>
    Array.isArray(one),
  );
}

export function targetsOf(step: Step): Target[] {
  if (step.kind === "if") return step.clicks.map(({ target }) => target);
  const { target, scope, from, column, to } = step as Partial<
    Record<"target" | "scope" | "from" | "column" | "to", Target>
  >;
  return [target, scope, from, column, step.kind === "drag" ? to : undefined].filter((one) => one !== undefined);
}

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
