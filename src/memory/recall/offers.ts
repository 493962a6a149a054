// What memory has for a line or a target. It is other people's data, so all that was asked when it was learned is asked again.

import { targetsOf } from "../../model/step";
import type { Test } from "../../model/test";
import { variablesIn } from "../../model/value";
import { contradicts } from "../learn/contradiction";
import { dataSlots, readLesson, withValues } from "../learn/lesson";
import { dataBearingOn, followsFrom, isStorable } from "../learn/self-contained";
import { sourcesOf } from "../learn/slots";
import { slotsFrom } from "../learn/wording";
import type { Proposal } from "./fit";
import type { Resolution } from "./queries";

export type Offer = Resolution & { proposals: Proposal[]; sources: string[] };

/** `said` is the line at `index`, or one of its targets in words. */
export function offersFor(said: string, known: Resolution[], test: Test, index: number): Offer[] {
  const offers = known.flatMap((resolution) => {
    const slots = slotsFrom(said, resolution.wording);
    const lesson = slots && readLesson(resolution.steps, resolution.wording);
    if (!slots || !lesson) return [];
    const stored = lesson.steps.map(({ step }) => step);
    const proposals = lesson.steps.map(({ step, control }) => ({
      step: withValues(step, new Map([...slots, ...dataSlots(test.data)])),
      control,
      hasOwnName: variablesIn(targetsOf(step)[0]?.name).length === 0,
    }));
    const isSound =
      stored.every(isStorable) &&
      [...slots.keys()].every((slot) => variablesIn(stored).includes(slot)) &&
      !variablesIn(proposals).some((name) => name.startsWith("#")) &&
      Bun.deepEquals(lesson.data, dataBearingOn(stored, said, test)) &&
      proposals.every(({ step }) => followsFrom(step, said, test, index)) &&
      !contradicts(said, proposals);
    return isSound ? [{ ...resolution, proposals, sources: sourcesOf(stored), masked: slots.size }] : [];
  });
  // What was worked out for these very values goes before a wording that only has room for them.
  return offers.sort((a, b) => a.masked - b.masked);
}
