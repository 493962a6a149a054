// A workflow's run, for a person.

import { oneLine } from "../base/screen";
import { describeUsage } from "../model/usage";
import type { NodeRecord } from "../sessions/graph-record";
import type { Session } from "../sessions/session";
import type { Reporter } from "../suite/reporter";
import { seconds } from "../suite/test-rows";
import type { NodeListener } from "./graph-log";

const COLOURS = { pending: "gray", running: "cyan", done: "green", failed: "red", stopped: "yellow" } as const;

export function progressOf({ screen }: Reporter, name: string, session: Session): NodeListener {
  const running = new Set<string>();
  let hasHeading = false;
  const showRunning = (): void => screen.show(running.size > 0 ? () => [...running].join(", ") : undefined);
  return {
    nodeStarted(node) {
      if (!hasHeading)
        screen.print([`${screen.paint("bold", oneLine(name))}  ${screen.paint("gray", `Session ${session.id}`)}`]);
      hasHeading = true;
      running.add(node.name);
      showRunning();
    },
    nodeEnded(node) {
      running.delete(node.name);
      showRunning();
      const status = screen.paint(COLOURS[node.status], node.status.padEnd(9));
      screen.print([`  ${status} ${oneLine(node.name)}  ${screen.paint("gray", oneLine(factsOf(node)))}`]);
    },
  };
}

function factsOf({ durationMs = 0, visits, agent, tokens }: NodeRecord): string {
  return [seconds(durationMs), visits > 1 && `visit ${visits}`, agent, tokens && describeUsage(tokens)]
    .filter(Boolean)
    .join(", ");
}
