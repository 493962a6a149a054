import type { BrowserResult } from "../recipe/schemas";

/** What a custom node gets as `handles` under `zibby test --workflow`. */
export type TestHandles = {
  /** Has the built-in recipe run the whole test, with its recording, rules, memory and agent. */
  runRecipe(): Promise<BrowserResult>;
  /** Ends the test, and gives the runner's result. */
  verdict(): Promise<BrowserResult>;
};
