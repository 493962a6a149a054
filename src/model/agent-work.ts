import { z } from "zod";
import { Usage } from "./usage";

/** What an agent did for one node. */
export const AgentWork = z.object({
  name: z.string(),
  /** Left out for the agent's own default. */
  model: z.string().optional(),
  calls: z.number(),
  tokens: Usage,
  reasoning: z.array(z.string()),
  /** For each of those, the position of the line that was in hand. */
  reasoningLines: z.array(z.int().nullable()).optional(),
});
export type AgentWork = z.infer<typeof AgentWork>;
