import type { VNode } from "preact";
import { labelsOfRow } from "../../../suite/history/labels";
import type { ExecutionView, JobView } from "../../hub-views";
import type { LineDetail, NodeDetail, Row, Status } from "../../views";
import { capital } from "../format";
import { Icon, type IconName } from "./icon";

export type Tone = "good" | "bad" | "warn" | "info" | "plain";
export type AnyStatus = Status | LineDetail["status"] | NodeDetail["status"] | (ExecutionView | JobView)["status"];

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
  copied: ["plain", "copy"],
  outdated: ["plain", "dash"],
  inactive: ["plain", "dash"],
  unfinished: ["plain", "alert"],
  damaged: ["plain", "alert"],
  incomplete: ["warn", "alert"],
  "not run": ["plain", "ring"],
  queued: ["plain", "ring"],
  "timed-out": ["bad", "alert"],
  cancelled: ["plain", "dash"],
  interrupted: ["warn", "alert"],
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

export function Marks({ row }: { row: Row }): VNode {
  return (
    <>
      {labelsOfRow(row).map(([text, tone]) => (
        <span key={text} class={`tag ${tone}`}>
          {text}
        </span>
      ))}
    </>
  );
}
