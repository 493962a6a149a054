// A result as one JSON object that fits in a reply, and says so if anything was left out.
import { LONGEST_REPLY } from "../../../base/mcp/tool";
import type { Secrets } from "../../../sessions/secrets";
import { collect, type Pages } from "./paging";

/** Leaves room for the message around the text. */
const ROOM = LONGEST_REPLY - 1_000;

/** A result with one long list or text, of which the reply holds as much as fits from `offset` on. */
export class Portion {
  constructor(
    readonly key: string,
    readonly whole: string | unknown[],
    readonly options: { offset: number; more?: boolean; beside?: object },
  ) {}
}

export async function listing<Item>(
  key: string,
  pages: Pages<Item>,
  { offset, limit }: { offset: number; limit: number },
  beside?: object,
): Promise<Portion> {
  const { items, more } = await collect(pages, offset + limit);
  return new Portion(key, items, { offset, more, beside });
}

const print = (value: object): string => JSON.stringify(value, (_, each) => each ?? undefined);
/** The text is sent as a JSON string, so it is escaped a second time. */
const fits = (value: object, room = ROOM): boolean => Buffer.byteLength(JSON.stringify(print(value))) <= room;

/** The largest size from 1 to `most` whose result fits, or 1. */
function largest(most: number, resultOf: (size: number) => object, room = ROOM): number {
  let [low, high] = [1, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(resultOf(middle), room)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The last resort, as for one comment that is larger than a reply. */
function shortened(result: { cut?: string }, room = ROOM): object {
  const within = (length: number): object => {
    const shorten = (_: string, each: unknown): unknown => {
      if (typeof each === "string" && each.length > length) return `${each.slice(0, length).toWellFormed()}… [cut]`;
      return Array.isArray(each) && each.length > length ? [...each.slice(0, length), "… [cut]"] : each;
    };
    const cut = `What ends in [cut] was too long. ${result.cut ?? ""}`.trim();
    return { ...JSON.parse(JSON.stringify(result, shorten)), cut };
  };
  return fits(result, room) ? result : within(largest(room, within, room));
}

function portionOf({ key, whole, options: { offset, more, beside = {} } }: Portion): object {
  // What is beside the long part must leave it room, or it would come a character at a time.
  const others = shortened(beside, ROOM / 2);
  const upTo = (size: number): object => {
    const splitsPair = typeof whole === "string" && (whole.codePointAt(offset + size - 1) ?? 0) > 0xffff;
    const end = Math.min(offset + size + Number(splitsPair), whole.length);
    const rest = (more || end < whole.length) && { cut: "There is more: pass nextOffset as offset.", nextOffset: end };
    return { ...others, [key]: whole.slice(offset, end), ...rest };
  };
  const left = whole.length - offset;
  return upTo(left <= ROOM && fits(upTo(left)) ? left : largest(Math.min(left, ROOM), upTo));
}

/** Secrets are replaced before anything is cut, so that no part of one is left. */
export function render(result: object, secrets: Secrets): string {
  const redacted = secrets.redactJson(result);
  return print(shortened(result instanceof Portion ? portionOf(redacted as Portion) : redacted));
}
