// Lists that a service gives a page at a time.
import { z } from "zod";
import { ZibbyError } from "../../../base/errors";

const MOST_PAGES = 100;
const MOST_ITEMS = 1_000;

type Page<Item> = { items: Item[]; next?: string };
/** The first page has no cursor. */
export type Pages<Item> = (cursor?: string) => Promise<Page<Item>>;

/** The arguments that choose a part of a list or a text. */
export const Offset = z.int().min(0).default(0);
export const limitOf = (items: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(MOST_ITEMS).default(items);

/** The first `count` items, or all of them, and whether the service has more. */
export async function collect<Item>(pages: Pages<Item>, count = Infinity): Promise<{ items: Item[]; more: boolean }> {
  const found: Item[] = [];
  let cursor: string | undefined;
  for (let read = 0; read < MOST_PAGES; read++) {
    const { items, next } = await pages(cursor);
    found.push(...items);
    if (!next || found.length >= count) return { items: found.slice(0, count), more: !!next || found.length > count };
    cursor = next;
  }
  throw new ZibbyError(`The list had not ended after ${MOST_PAGES} pages.`, "Ask for something narrower.");
}

/** The same pages, with only the items that `keep` accepts. */
export function where<Item>(pages: Pages<Item>, keep: (item: Item) => boolean): Pages<Item> {
  return async (cursor) => {
    const { items, next } = await pages(cursor);
    return { items: items.filter(keep), next };
  };
}
