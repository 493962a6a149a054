import type { ComponentChildren, VNode } from "preact";
import type { Refusal } from "../../client";
import { to } from "../route";
import type { Tone } from "./status";

type Titled = { title?: string; children?: ComponentChildren };

export function Empty({ title, children, level = 2 }: Titled & { level?: 1 | 2 }): VNode {
  const Heading = `h${level}` as const;
  return (
    <div class="empty">
      <Heading>{title}</Heading>
      <p>{children}</p>
    </div>
  );
}

export function Callout({ tone, title, children }: Titled & { tone: Tone }): VNode {
  return (
    <div class={`callout ${tone}`}>
      {title && <strong>{title} </strong>}
      {children}
    </div>
  );
}

export function Refused({ refusal }: { refusal?: Refusal }): VNode | undefined {
  return (
    refusal && (
      <div role="alert">
        <Callout tone="bad" title={refusal.message}>
          {refusal.hint}
        </Callout>
      </div>
    )
  );
}

/** In place of a view that has no data yet, or will get none. */
export function Waiting({ refusal }: { refusal?: Refusal }): VNode {
  if (!refusal)
    return (
      <p class="loading" role="status">
        Loading…
      </p>
    );
  return (
    <Empty title={refusal.message} level={1}>
      {refusal.hint} <a href={to.runs()}>See all runs</a>
    </Empty>
  );
}
