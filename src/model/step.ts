// The one vocabulary. A new kind of step is a new entry in KINDS.
import { z } from "zod";
import { select, tick } from "../browser/steps/actions/choosing";
import { answer } from "../browser/steps/actions/dialogs";
import { fill, press, type } from "../browser/steps/actions/keyboard";
import { history, open } from "../browser/steps/actions/navigation";
import { pause } from "../browser/steps/actions/pause";
import { click, drag, expand, hover, scroll } from "../browser/steps/actions/pointer";
import { remember } from "../browser/steps/actions/remember";
import { closeTab, openTab, resize, switchTab } from "../browser/steps/actions/tabs";
import { upload } from "../browser/steps/actions/upload";
import { amount } from "../browser/steps/checks/amount";
import { count, presence } from "../browser/steps/checks/elements";
import { title, url } from "../browser/steps/checks/location";
import { download, message, newTab } from "../browser/steps/checks/messages";
import { order, sorted } from "../browser/steps/checks/order";
import { state } from "../browser/steps/checks/state";
import { text } from "../browser/steps/checks/text";
import { value } from "../browser/steps/checks/value";
import type { StepKind } from "../browser/steps/kind";

const KINDS = {
  ...{ open, history, click, hover, expand, drag, scroll, fill, type, press, select, tick, upload, answer },
  ...{ switchTab, openTab, closeTab, resize, pause, remember },
  ...{ text, message, presence, count, amount, value, state, order, sorted, url, title, download, newTab },
};
type Schema = (typeof KINDS)[keyof typeof KINDS]["schema"];

export const PlainStep = z.discriminatedUnion(
  "kind",
  Object.values(KINDS).map(({ schema }) => schema) as [Schema, ...Schema[]],
);
export type PlainStep = z.infer<typeof PlainStep>;

/** "If X appears, click Y": the click is made only if the condition holds by the time the page has settled. */
export const Conditional = z.object({
  kind: z.literal("if"),
  condition: z.discriminatedUnion("kind", [text.schema, presence.schema]),
  clicks: z.array(click.schema).min(1),
});
export type Conditional = z.infer<typeof Conditional>;

export const Step = z.union([PlainStep, Conditional]);
export type Step = z.infer<typeof Step>;
export type StepOf<Kind extends Step["kind"]> = Extract<Step, { kind: Kind }>;

export function kindOf(step: PlainStep): StepKind<z.ZodType<PlainStep>> {
  return KINDS[step.kind] as StepKind<z.ZodType<PlainStep>>;
}

export function isCheck(step: Step): boolean {
  return step.kind !== "if" && kindOf(step).is === "check";
}

export function describeStep(step: Step): string {
  if (step.kind === "if") return `if ${describeStep(step.condition)}, ${step.clicks.map(describeStep).join(", ")}`;
  return kindOf(step).describe(step);
}
