import { ZibbyError } from "../../base/errors";
import { MOST_SHARDS, type Shard } from "../../model/report";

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

/** Deals the tests out by id, so that neither the order of discovery nor a machine's locale changes the split. */
export function shardOf<T extends { id: string }>(tests: T[], shard: string): T[] {
  const { index, total } = parseShard(shard);
  const ids = [...new Set(tests.map(({ id }) => id))].sort();
  const own = new Set(ids.filter((_, position) => position % total === index - 1));
  return tests.filter(({ id }) => own.has(id));
}
