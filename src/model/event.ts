import { z } from "zod";
import { SeenBox } from "../browser/steps/box-tracker";
import { Performed } from "./performed";
import { Step } from "./step";
import { Problem } from "./unmet";

export const Verdict = z.enum(["passed", "failed", "undecided", "error"]);
export type Verdict = z.infer<typeof Verdict>;

export const WORST_FIRST: Verdict[] = ["failed", "error", "undecided", "passed"];

/** A test file is inactive where one of its requirements is unmet. It has then neither passed nor failed. */
export const TestStatus = z.enum([...Verdict.options, "inactive"]);
export type TestStatus = z.infer<typeof TestStatus>;

export const By = z.enum(["recording", "rules", "memory", "agent"]);
export type By = z.infer<typeof By>;

/** What happened when a step ran. */
export const Event = z.object({
  timestamp: z.number(),
  /** Milliseconds on the video's clock. */
  at: z.number(),
  duration: z.number(),
  /** The position of the line in its test. */
  index: z.number().int(),
  file: z.string(),
  line: z.number().int(),
  by: By,
  step: Step,
  description: z.string(),
  status: Verdict,
  /** The page that it ran on. */
  url: z.string().optional(),
  /** The control that it found. `isOn` is whether that was ticked or unfolded beforehand. */
  control: z.object({ role: z.string(), isOn: z.boolean().optional() }).optional(),
  box: SeenBox.optional(),
  /** Its page or an element's name holds something like a secret, so memory learns nothing from it. */
  echoesSecret: z.boolean().optional(),
  performed: Performed.optional(),
  problem: Problem.optional(),
  /** Expected values that an agent took from the page, not from the spec. */
  observed: z.array(z.string()).optional(),
  /** With `--update`, the user accepted a new observed value for this check. */
  isUpdate: z.boolean().optional(),
  /** For a check: whether it already held before the action that it follows. */
  heldBefore: z.boolean().optional(),
  /** It did not hold, but its line was then settled in another way. */
  superseded: z.boolean().optional(),
});
export type Event = z.infer<typeof Event>;
