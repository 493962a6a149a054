// The one vocabulary of steps, and what can be asked of any step.
import { z } from "zod";
import { ACTIONS } from "./steps/actions";
import { CHECKS } from "./steps/checks";
import { either } from "./steps/either";
import { goal } from "./steps/goals";
import { type ActionTraits, type CheckTraits, Comparison, type Fields, type Input } from "./steps/kind";
import { repeat } from "./steps/repeating";
import type { Target } from "./target";
import type { Value } from "./value";

// Annotated, since the inferred types are too long for the compiler to write into declarations.
export const STEP_KINDS: (
  | (typeof ACTIONS)[number]
  | (typeof CHECKS)[number]
  | typeof either
  | typeof goal
  | typeof repeat
)[] = [...ACTIONS, ...CHECKS, either, goal, repeat];
type Schema = (typeof STEP_KINDS)[number]["schema"];

/** An interface, so that the declarations of schemas that hold a step name it and do not spell it out. */
export interface StepSchema extends z.ZodDiscriminatedUnion<[Schema, ...Schema[]], "kind"> {}

export const Step: StepSchema = z.discriminatedUnion(
  "kind",
  STEP_KINDS.map(({ schema }) => schema) as [Schema, ...Schema[]],
);
export type Step = z.infer<typeof Step>;
export type StepOf<Kind extends Step["kind"]> = Extract<Step, { kind: Kind }>;

type Traits = Fields & ActionTraits<Step> & Partial<CheckTraits<Step>>;
const TRAITS = new Map(STEP_KINDS.map((kind) => [kind.name, kind as Traits]));

export const traitsOf = ({ kind }: Step): Traits => TRAITS.get(kind) as Traits;
/** Set for the step that stands for several readings. */
export const readingsIn = (step: Step): Step[][] | undefined =>
  "readings" in step ? (step.readings as Step[][]) : undefined;
export const isCheck = (step: Step): boolean =>
  readingsIn(step)?.flat().every(isCheck) ?? traitsOf(step).reads !== undefined;
export const isGoal = (step: Step): step is StepOf<"goal"> => step.kind === goal.name;
export const isLastResort = (step: Step): boolean => traitsOf(step).isLastResort ?? false;
export const needsPage = (step: Step): boolean => traitsOf(step).needsPage?.(step) ?? false;
export const changesPage = (step: Step): boolean => !isCheck(step) && traitsOf(step).changes !== "nothing";
export const describeStep = (step: Step): string => traitsOf(step).describe(step);
export const isNegated = (step: Step): boolean => "not" in step && step.not === true;

/** Whether a check says itself that something is "still" so. */
export function saysStill(step: Step): boolean {
  return "still" in step && Boolean(step.still);
}

/** The elements that a step names, its own first. */
export function targetsOf(step: Step): Target[] {
  const { targets, targetFields } = traitsOf(step);
  return targets?.(step) ?? targetFields.flatMap((field) => Reflect.get(step, field) ?? []);
}

/** The same step on another element. */
export function withTarget(step: Step, target: Target): Step {
  const [field] = traitsOf(step).targetFields;
  return field ? { ...step, [field]: target } : step;
}

/** What a step enters, opens or expects. */
export function expectedOf(step: Step): Value[] {
  const { values, valueFields } = traitsOf(step);
  const listed = (held?: Value | Value[]): Value[] => (Array.isArray(held?.[0]) ? held : held ? [held] : []) as Value[];
  return values?.(step) ?? valueFields.flatMap((field) => listed(Reflect.get(step, field)));
}

export function enters(step: Step, ...inputs: Input[]): boolean {
  return inputs.some((input) => input === traitsOf(step).enters);
}

/** A step's values, if they are of one of these sorts. */
export function enteredBy(step: Step, ...inputs: Input[]): Value[] {
  return enters(step, ...inputs) ? expectedOf(step) : [];
}

export function rememberedBy(step: Step): string[] {
  return [traitsOf(step).remembers?.(step) ?? []].flat();
}

/** Set for a check that compares numbers. */
export function comparisonOf(step: Step): Comparison | undefined {
  return Comparison.safeParse(Reflect.get(step, "how")).data;
}

/** Whether a check says that something is not there. `values` are its own, filled in. */
export function isDenial(step: Step, values: string[] = []): boolean {
  return traitsOf(step).denies?.(step, values) ?? isNegated(step);
}

/** What keeps the steps of a line from running, as they are written. */
export function flawIn(steps: Step[] = []): string | undefined {
  return steps.map((step) => traitsOf(step).flaw?.(step)).find(Boolean);
}

/** The same for steps that are the same. */
export const keyOfSteps = (steps?: Step | Step[]): string => JSON.stringify(steps);
