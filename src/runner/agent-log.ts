import type { CallRecord } from "../base/mcp/tool";
import type { AgentWork } from "../model/agent-work";
import { sumUsage } from "../model/usage";

/** A test file starts an agent for each step that needs one. A result tells of them as one. */
export class AgentLog {
  readonly calls: CallRecord[] = [];
  readonly #works: AgentWork[] = [];

  /** All that the agent of a test file's `step` said is about that step. */
  add({ work, calls = [] }: { work?: AgentWork; calls?: CallRecord[] } = {}, step?: number): void {
    if (work) this.#works.push(step === undefined ? work : { ...work, reasoningLines: work.reasoning.map(() => step) });
    this.calls.push(...calls);
  }

  get work(): AgentWork | undefined {
    const all = this.#works;
    return (
      all[0] && {
        ...all[0],
        calls: all.reduce((sum, { calls }) => sum + calls, 0),
        tokens: sumUsage(all.map(({ tokens }) => tokens)),
        reasoning: all.flatMap(({ reasoning }) => reasoning),
        reasoningLines: all.flatMap(({ reasoningLines = [] }) => reasoningLines),
      }
    );
  }
}
