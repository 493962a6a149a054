// What `zibby step` and the test that runs it say to each other.
import { z } from "zod";
import type { StepOutcome } from "./outcome";

/** The environment variable that holds the address of the test's browser, with its token. */
export const STEP_URL = "ZIBBY_STEP_URL";

export const LineRequest = z.object({ text: z.string(), env: z.record(z.string(), z.string()) });
export type LineRequest = z.infer<typeof LineRequest>;

/** `remembered` holds what the line read from the page. */
export type LineReply = StepOutcome & { text: string; remembered?: Record<string, string> };
