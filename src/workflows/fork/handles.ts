import { ZibbyError } from "../../base/errors";
import type { BrowserResult } from "../../model/results";

/** What a custom node gets as `handles` under `zibby test --workflow`. */
export type TestHandles = {
  /** Has the built-in recipe run the whole test, with its recording, rules, memory and agent. */
  runRecipe(): Promise<BrowserResult>;
  /** Ends the test, and gives the runner's result. */
  verdict(): Promise<BrowserResult>;
};

/** For a fork that is run like any other workflow. */
export function withoutTest(workflow: string): TestHandles {
  const refuse = (): Promise<never> =>
    Promise.reject(new ZibbyError("There is no test to run.", `Give it one: zibby test <spec> --workflow ${workflow}`));
  return { runRecipe: refuse, verdict: refuse };
}
