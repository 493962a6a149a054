// The approvals that a test's last run left waiting. They lie beside the drafts, out of git.
import { rmSync } from "node:fs";
import { z } from "zod";
import { NewerFormat } from "../../base/errors";
import { readJson } from "../../base/read-json";
import { writeWhole } from "../../base/write-whole";
import { Approval } from "../../model/approval";
import { Finding } from "../../model/performed";
import { sumOf } from "../../model/recording";
import { isNamed } from "../../model/renaming";
import { isCheck, isNegated, targetsOf } from "../../model/step";
import { describeTarget } from "../../model/target";
import { Line, type Test } from "../../model/test";
import type { Walked } from "./entries";
import type { Key } from "./keys";

const FORMAT = 1;

const Item = Line.pick({ file: true, line: true, text: true }).extend({
  /** Of the line's key, whose text may hold a password. */
  keySum: z.string(),
  approval: Approval,
  /** The element as the run found it. */
  found: Finding.optional(),
});
export type Item = z.infer<typeof Item>;

export const Waiting = z.object({
  formatVersion: z.literal(FORMAT),
  id: z.string(),
  spec: z.string(),
  /** Left out where the lines are not those of a spec file. */
  specSum: z.string().optional(),
  baseUrl: z.string().optional(),
  /** From the project's root. It is another test's, where the spec has just been renamed. */
  recording: z.string(),
  items: z.array(Item),
});
export type Waiting = z.infer<typeof Waiting>;

export const keySumOf = ({ line, occurrence }: Key): string => sumOf({ line, occurrence });

/** A layout turns lines into asides, which does not count. */
export function specSumOf({ lines, asides, data }: Test): string {
  return sumOf({ data, parts: [...lines, ...asides].map(({ file, line, text }) => `${file}:${line} ${text}`).sort() });
}

/** A check of the old name that did not find it says nothing against the new one, and would say nothing from now on. */
function checksOfOldName({ plan, result }: Walked, approval: Approval): Approval[] {
  if (approval.kind !== "rename" || result.approvals) return [];
  const hasHeld = /passed|warning/.test(result.status);
  return (plan.steps ?? [])
    .filter((step) => isCheck(step) && (!hasHeld || isNegated(step)))
    .flatMap((step) => targetsOf(step).filter((target) => isNamed(target, approval.before)))
    .map((target) => ({ ...approval, target: describeTarget(target) }));
}

export function waitingItemsOf(walked: Walked[]): Item[] {
  const all = walked.flatMap(({ result }) => result.approvals ?? []);
  return walked.flatMap((one) => {
    const { file, line, text, approvals = [] } = one.result;
    const findings = one.events.flatMap(({ performed }) => (performed?.heals && performed.found) || []);
    return [...approvals, ...all.flatMap((approval) => checksOfOldName(one, approval))].map((approval) => ({
      file,
      line,
      text,
      keySum: keySumOf(one.key),
      approval,
      found: findings.find(({ target }) => target === approval.target),
    }));
  });
}

export function writeWaiting(path: string, waiting: Omit<Waiting, "formatVersion">): void {
  if (waiting.items.length === 0) rmSync(path, { force: true });
  else writeWhole(path, `${JSON.stringify({ ...waiting, formatVersion: FORMAT }, null, 2)}\n`);
}

/** Undefined for a damaged file, which the test's next run replaces. */
export function readWaiting(path: string): Waiting | undefined {
  const json = readJson(path);
  const version = z.object({ formatVersion: z.number() }).safeParse(json).data?.formatVersion ?? FORMAT;
  if (version > FORMAT) throw new NewerFormat(path, version, FORMAT);
  return Waiting.safeParse(json).data;
}
