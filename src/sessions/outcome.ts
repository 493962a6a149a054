import { join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../base/write-whole";
import { TestStatus } from "../model/event";
import { Problem } from "../model/unmet";
import { Usage } from "../model/usage";
import { FILES } from "./session";

/** How a session ended, with what its nodes cannot know: a hook's objection, or the tokens of an agent that crashed. */
export const Outcome = z.object({
  kind: z.enum(["test", "login", "workflow"]),
  attempt: z.int(),
  status: TestStatus,
  /** It did not fail, but its run does because of it. */
  failsStrict: z.literal(true).optional(),
  /** Why it is inactive. */
  reason: z.string().optional(),
  /** Why it did not pass. */
  failure: Problem.optional(),
  durationMs: z.number(),
  tokens: Usage,
  /** Left out where none was started. */
  agent: z.string().optional(),
});
export type Outcome = z.infer<typeof Outcome>;

export function saveOutcome(folder: string, outcome: Outcome): void {
  writeWhole(join(folder, FILES.outcome), `${JSON.stringify(Outcome.parse(outcome), null, 2)}\n`);
}
