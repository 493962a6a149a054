import type { VNode } from "preact";
import type { LineDetail, NodeDetail, Row, Status } from "../../views";
import { capital } from "../format";
import { Icon, type IconName } from "./icon";

export type Tone = "good" | "bad" | "warn" | "info" | "plain";
export type AnyStatus = Status | LineDetail["status"] | NodeDetail["status"];

/** Each has a shape as well as a colour. */
const LOOKS: Record<AnyStatus, [Tone, IconName]> = {
  passed: ["good", "tick"],
  done: ["good", "tick"],
  failed: ["bad", "cross"],
  error: ["bad", "alert"],
  undecided: ["warn", "question"],
  warning: ["warn", "alert"],
  running: ["info", "spinner"],
  pending: ["plain", "ring"],
  skipped: ["plain", "dash"],
  inactive: ["plain", "dash"],
  unfinished: ["plain", "alert"],
  damaged: ["plain", "alert"],
};

export const toneOf = (status: AnyStatus): Tone => LOOKS[status][0];

export function StatusIcon({ status }: { status: AnyStatus }): VNode {
  return (
    <span class={`status ${toneOf(status)}`} role="img" aria-label={capital(status)} title={capital(status)}>
      <Icon name={LOOKS[status][1]} />
    </span>
  );
}

export function StatusLabel({ status }: { status: AnyStatus }): VNode {
  return (
    <span class={`status ${toneOf(status)}`}>
      <Icon name={LOOKS[status][1]} />
      {capital(status)}
    </span>
  );
}

/** What sets a session apart from a plain run of a spec. */
export function Marks({ row }: { row: Row }): VNode {
  const { kind, status, attempt, isHealed, failsStrict, isReplaced, parent } = row;
  return (
    <>
      {kind !== "spec" && <span class="tag">{kind === "file" ? "test file" : kind}</span>}
      {attempt > 1 && <span class="tag warn">{status === "passed" ? "flaky" : `attempt ${attempt}`}</span>}
      {isHealed && <span class="tag info">healed</span>}
      {failsStrict && <span class="tag bad">fails --strict</span>}
      {isReplaced && <span class="tag">replaced by a re-run</span>}
      {parent && <span class="tag info">{parent.isEdited ? "edited prompt" : "re-executed"}</span>}
    </>
  );
}
