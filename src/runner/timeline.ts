// events.json: every step and every tool call, in the order of time and in one shape.
import type { CallRecord } from "../base/mcp/tool";
import type { Event } from "../model/event";
import { isCheck, traitsOf } from "../model/step";

type Entry = CallRecord & { node: string } & Partial<Event>;

export function timelineOf(events: Event[], calls: CallRecord[], node: string): Entry[] {
  const callFor = ({ by, timestamp }: Event): CallRecord | undefined =>
    calls.findLast(
      (call) =>
        by === "agent" &&
        call.tool !== "finish_line" &&
        call.timestamp <= timestamp &&
        timestamp <= call.timestamp + call.duration,
    );
  const steps = events.map((event): Entry => {
    const { kind, ...rest } = event.step;
    // The tool that an agent would call for a step that the rules made.
    const own = {
      tool: `browser_${isCheck(event.step) ? "check" : (traitsOf(event.step).tool ?? kind)}`,
      arguments: rest,
    };
    const { tool, arguments: args } = callFor(event) ?? own;
    return { ...event, node, tool, arguments: args, result: event.problem?.reason ?? event.description };
  });
  const used = new Set(events.map(callFor));
  const others = calls.filter((call) => !used.has(call)).map((call) => ({ ...call, node }));
  return [...steps, ...others].sort((a, b) => a.timestamp - b.timestamp);
}
