import { digestOf } from "../../base/digest";
import { ZibbyError } from "../../base/errors";
import { MOST_SHARDS, type Shard } from "../../model/report";
import type { Durations } from "./durations";

export function parseShard(text: string): Shard {
  const [, index, total] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index === undefined || total === undefined)
    throw new ZibbyError(`--shard takes two numbers, not "${text}".`, "Write --shard 2/4 for the second of four.");
  if (total < 1 || total > MOST_SHARDS)
    throw new ZibbyError(`A run cannot have ${total} shards.`, `Use from 1 to ${MOST_SHARDS}, as in --shard 2/4.`);
  if (index < 1 || index > total)
    throw new ZibbyError(`There is no shard ${text}.`, `The shards are 1/${total} to ${total}/${total}.`);
  return { index, total };
}

/** A test that has not been measured counts as a middling one. With no durations, all count alike. */
function weigh(ids: string[], durations: Durations): [id: string, weight: number][] {
  const known = ids.flatMap((id) => durations.get(id) ?? []).sort((a, b) => a - b);
  const median = known[known.length >> 1] ?? 1;
  return ids.map((id) => [id, Math.max(1, durations.get(id) ?? median)]);
}

/**
 * Deals the tests out, the longest first, each to the shard that has least so far. Ties go by id, so that neither the
 * order of discovery nor a machine's locale changes the split.
 */
export function shardOf<T extends { id: string }>(
  all: T[],
  { index, total }: Shard,
  durations: Durations = new Map(),
): { tests: T[]; shard: Shard } {
  const ids = [...new Set(all.map(({ id }) => id))].sort();
  const loads: number[] = Array(total).fill(0);
  const owners = new Map<string, number>();
  for (const [id, weight] of weigh(ids, durations).sort(([, a], [, b]) => b - a)) {
    const least = Math.min(...loads);
    const lightest = loads.indexOf(least);
    loads[lightest] = least + weight;
    owners.set(id, lightest + 1);
  }
  const isInTurn = ids.every((id, position) => owners.get(id) === (position % total) + 1);
  return {
    tests: all.filter(({ id }) => owners.get(id) === index),
    shard: { index, total, ...(!isInTurn && { split: digestOf(ids.map((id) => owners.get(id))) }) },
  };
}
