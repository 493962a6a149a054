import { z } from "zod";

/** Why a line did not pass, in the words that reports show. */
export const Problem = z.object({
  reason: z.string(),
  expected: z.string().optional(),
  actual: z.string().optional(),
  candidates: z.array(z.string()).optional(),
  /** A wording that would work, or a remedy. */
  hint: z.string().optional(),
});
export type Problem = z.infer<typeof Problem>;

/** The page did not allow a step. Anything else that a step throws is an error of zibby or the set-up. */
export class Unmet extends Error {
  constructor(
    readonly status: "failed" | "undecided",
    readonly problem: Problem,
    /** `handOn`: another resolver may try. `final`: waiting longer cannot help. `seen`: what stands in the expected value's place. */
    readonly options: { handOn?: boolean; final?: boolean; nearest?: string; seen?: string } = {},
  ) {
    super(problem.reason);
  }
}

export function failed(reason: string, { seen, ...details }: Omit<Problem, "reason"> & { seen?: string } = {}): Unmet {
  return new Unmet("failed", { reason, ...details }, { seen });
}

export function undecided(reason: string, details: Omit<Problem, "reason"> = {}): Unmet {
  return new Unmet("undecided", { reason, ...details }, { handOn: true });
}

export function final({ status, problem, options }: Unmet): Unmet {
  return new Unmet(status, problem, { ...options, final: true });
}
