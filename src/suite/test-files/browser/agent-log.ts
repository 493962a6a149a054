import type { CallRecord } from "../../../base/mcp/tool";
import type { AgentWork } from "../../../model/agent-work";
import { sumUsage } from "../../../model/usage";

/** A test file starts an agent for each step that needs one. Its result tells of them as one. */
export class AgentLog {
  readonly calls: CallRecord[] = [];
  readonly #turns: { step: number; work: AgentWork }[] = [];

  add(step: number, work: AgentWork | undefined, calls: CallRecord[] = []): void {
    if (work) this.#turns.push({ step, work });
    this.calls.push(...calls);
  }

  get work(): AgentWork | undefined {
    const all = this.#turns.map(({ work }) => work);
    return (
      all[0] && {
        ...all[0],
        calls: all.reduce((sum, { calls }) => sum + calls, 0),
        tokens: sumUsage(all.map(({ tokens }) => tokens)),
        reasoning: all.flatMap(({ reasoning }) => reasoning),
        reasoningLines: this.#turns.flatMap(({ step, work }) => work.reasoning.map(() => step)),
      }
    );
  }
}
