// What the runner asks of a project's memory. No call throws: a fault in memory costs only a warning.
import type { CallRecord, Tool } from "../base/mcp/tool";
import type { Recollection } from "../browser/steps/healer";
import type { StepContext } from "../browser/steps/step-driver";
import type { Insight, Recalled } from "../model/memory-use";
import type { Step } from "../model/step";
import type { Target } from "../model/target";
import type { Test } from "../model/test";
import type { Handles } from "./handles";
import type { Resolver } from "./resolvers";

export type MemoryPlugin = {
  /** Resolves once what the team knows has come, or cannot. */
  ready(): Promise<void>;
  forTest(test: Test, context: StepContext, handles: Handles): TestMemory;
  /** Takes in a finished session. */
  learn(sessionPath: string): void;
};

/** Memory's part in one test, once its page is open. */
export type TestMemory = {
  recall: {
    resolver(): Resolver;
    /** What an agent has once chosen for this recorded target, which is lost. */
    healFor(lost: Target, index: number): Promise<Recollection | undefined>;
    /** Is told of each step before it is performed. */
    notice(step: Step): void;
    /** What an agent should know of the page in front. */
    digest(): Promise<string>;
    uses: Recalled[];
  };
  /** For the agent's prompt. */
  rules: string;
  tools(record: (call: CallRecord) => void): Tool[];
  /** What the agent is still asked for when the test is over. */
  reminder(): { text: string; heeded: Promise<void> } | undefined;
  insights: Insight[];
};
