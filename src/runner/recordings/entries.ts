// From the events of a run to the entries of its recording.

import { BASE_URL, type BaseUrls } from "../../model/address";
import type { Event } from "../../model/event";
import type { Performed } from "../../model/performed";
import { type Entry, type RecordedStep, sealed } from "../../model/recording";
import type { LineResult } from "../../model/results";
import { describeStep, isCheck } from "../../model/step";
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

const NOTHING: Performed = { calls: [], bindings: [], tab: 0, acted: false };

function recordedStep(event: Event, bases: BaseUrls): RecordedStep {
  const { found, heals: _heals, warning: _warning, ...performed } = event.performed ?? NOTHING;
  const step = rebased(event.step, bases);
  const { observed, heldBefore, said } = event;
  return {
    does: describeStep(step),
    step,
    said,
    observed,
    heldBefore,
    isAttempt: (event.status !== "passed" && !isCheck(step)) || undefined,
    found: found?.length ? found : undefined,
    performed: rebased(performed, bases),
  };
}

export type Walked = { key: Key; plan: Plan; result: LineResult; events: Event[]; data: Test["data"] };

/** Whether a replay changed anything that a later one should know. A dismissed banner is not such a change. */
export function needsRewriting({ plan, result, events }: Walked): boolean {
  return (
    !plan.entry ||
    Boolean(plan.entry.isUnfinished) ||
    result.by !== "recording" ||
    events.some(({ performed, isUpdate }) => isUpdate || performed?.heals?.some(({ isDismissal }) => !isDismissal))
  );
}

function claimsOf({ claims }: LineResult, bases: BaseUrls): Entry["claims"] {
  const pattern = basePattern(bases);
  const rebase = (_: string, part: unknown): unknown =>
    typeof part === "string" && pattern ? part.replace(pattern, `{{${BASE_URL}}}`) : part;
  return claims && JSON.parse(JSON.stringify(claims), rebase);
}

/** Undefined for a line that did not hold, unless an agent's check shows why. That is kept, to try the fix with. */
export function entryOf(walked: Walked, bases: BaseUrls): Entry | undefined {
  const { key, plan, result, events } = walked;
  if (plan.isSetAside) return;
  const last = events.at(-1);
  const isUnfinished = result.status === "failed" && result.claims && last?.status === "failed" && isCheck(last.step);
  if (!/^(passed|warning)$/.test(result.status) && !isUnfinished) return;
  if (!needsRewriting(walked)) return plan.entry;
  const kept = events.filter(
    (event) => event.status === "passed" || (isCheck(event.step) ? isUnfinished && event === last : event.performed),
  );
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
    claims: claimsOf(result, bases),
    isUnfinished: isUnfinished || undefined,
    isJudged: Boolean(result.judgement) || plan.entry?.isJudged || undefined,
    steps: kept.map((event) => recordedStep(event, bases)),
  });
}
