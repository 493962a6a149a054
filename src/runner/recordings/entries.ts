// From the events of a run to the entries of its recording.

import { BASE_URL, type BaseUrls } from "../../model/address";
import type { Event } from "../../model/event";
import { type Entry, type RecordedStep, sealed } from "../../model/recording";
import type { LineResult } from "../../model/results";
import { describeStep } from "../../model/step";
import type { Test } from "../../model/test";
import { type Value, valuesIn } from "../../model/value";
import { basePattern, type Key } from "./keys";
import type { Plan } from "./plan";

/** An address under the base URL must work under another. */
function rebased<Data>(data: Data, bases: BaseUrls): Data {
  const [copy, pattern] = [structuredClone(data), basePattern(bases)];
  const parts = (part: Value[number]): Value =>
    typeof part === "string" && pattern
      ? part
          .split(pattern)
          .flatMap((piece, index) => [...(index ? [{ variable: BASE_URL }] : []), ...(piece ? [piece] : [])])
      : [part];
  for (const value of valuesIn(copy)) value.splice(0, Infinity, ...value.flatMap(parts));
  return copy;
}

function recordedStep(event: Event, bases: BaseUrls): RecordedStep {
  const { found, heals: _heals, warning: _warning, ...performed } = event.performed as NonNullable<Event["performed"]>;
  const step = rebased(event.step, bases);
  const { observed, heldBefore } = event;
  return {
    does: describeStep(step),
    step,
    observed,
    heldBefore,
    found: found?.length ? found : undefined,
    performed: rebased(performed, bases),
  };
}

export type Walked = { key: Key; plan: Plan; result: LineResult; events: Event[]; data: Test["data"] };

/** Whether a replay changed anything that a later one should know. A dismissed banner is not such a change. */
export function isAltered({ plan, result, events }: Walked): boolean {
  return (
    !plan.entry ||
    result.by !== "recording" ||
    events.some(({ performed, isUpdate }) => isUpdate || performed?.heals?.some(({ isDismissal }) => !isDismissal))
  );
}

/** Undefined for a line that did not hold, or that a step left half done which no replay could repeat. */
export function entryOf(walked: Walked, bases: BaseUrls): Entry | undefined {
  const { key, plan, result, events } = walked;
  if (!/^(passed|warning)$/.test(result.status)) return;
  if (!isAltered(walked)) return plan.entry;
  if (events.some(({ status, performed }) => status !== "passed" && performed)) return;
  // What memory gives was an agent's once, and is replayed under the same guards.
  const isByAgent = result.by === "agent" || result.by === "memory" || plan.entry?.by === "agent";
  const said = events.map(({ description }) => description.toLowerCase()).join("\n");
  const copied = Object.entries(walked.data).filter(
    ([, value]) => isByAgent && value && said.includes(value.toLowerCase()),
  );
  return sealed({
    ...key,
    by: isByAgent ? "agent" : "rules",
    data: copied.length ? Object.fromEntries(copied) : undefined,
    review: result.review,
    isJudged: Boolean(result.judgement) || plan.entry?.isJudged || undefined,
    steps: events.filter(({ status }) => status === "passed").map((event) => recordedStep(event, bases)),
  });
}
