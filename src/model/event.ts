import { z } from "zod";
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

/** `at` is in milliseconds: since the epoch in the log, and on the video's clock in a session. */
export const PageError = z.object({ kind: z.enum(["console", "network"]), text: z.string(), at: z.number() });
export type PageError = z.infer<typeof PageError>;

/** Where a step's element was at `timestamp`, in shares of the viewport. */
export const SeenBox = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  timestamp: z.number(),
});
export type SeenBox = z.infer<typeof SeenBox>;

/** A screenshot in a session, and where a step's element is on it. */
export const Picture = z.object({ path: z.string(), box: SeenBox.omit({ timestamp: true }).optional() });
export type Picture = z.infer<typeof Picture>;

/** A text that went past the page, such as a response or an e-mail. It is for a reader, and may be cut short. */
export const Transcript = z.object({ label: z.string(), text: z.string() });
export type Transcript = z.infer<typeof Transcript>;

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
  /** Whose browser it ran in, from 0. Left out for the first. */
  browser: z.number().int().optional(),
  by: By,
  step: Step,
  description: z.string(),
  status: Verdict,
  /** The page that it ran on. */
  url: z.string().optional(),
  /** The control that it found. `isOn` is whether that was ticked or unfolded beforehand. */
  control: z.object({ role: z.string(), isOn: z.boolean().optional() }).optional(),
  box: SeenBox.optional(),
  /** For a heal: the page just before the step used what it had found. */
  picture: Picture.optional(),
  transcripts: z.array(Transcript).optional(),
  /** Its page or an element's name holds something like a secret, so memory learns nothing from it. */
  echoesSecret: z.boolean().optional(),
  performed: Performed.optional(),
  problem: Problem.optional(),
  /** Expected values that an agent took from the page, not from the spec. */
  observed: z.array(z.string()).optional(),
  /** The step as its line has it, where the page settled what that means. */
  said: z.string().optional(),
  /** With `--update`, the user accepted a new observed value for this check. */
  isUpdate: z.boolean().optional(),
  /** For a check: whether it already held before the action that it follows. */
  heldBefore: z.boolean().optional(),
  /** It did not hold, but its line was then settled in another way. */
  superseded: z.boolean().optional(),
});
export type Event = z.infer<typeof Event>;
