// The ways to say an order: "Price (low to high)", "price ascending", "lowest price first".

import { nameKey, wordsOf } from "../../model/name-key";
import { singularOf } from "../../model/portable/singular-of";

export type Direction = "ascending" | "descending";
/** `key` is what is sorted by. Some directions imply one: "A to Z" is by name, unless another is said. */
export type Order = { key: string; direction?: Direction; implied?: string };

/** The words for each end of an order, lower first, with the part that they speak of. */
export const ENDS: [low: string, high: string, part?: string][] = [
  ["low|lowest|smallest|least|fewest", "high|highest|largest|biggest|most|greatest"],
  ["cheapest|least expensive", "most expensive|dearest|priciest", "price"],
  ["old|oldest|earliest|soonest", "new|newest|latest|most recent", "date"],
  ["a", "z", "name"],
];

type Wording = [words: string, direction: Direction, implied?: string];

const between = (from: string, to: string): string => `(${from}) (to )?(${to})`;
/** "Newest" is an order by itself. "New" and "most" are not. */
const superlatives = (end: string): string[] => end.split("|").filter((words) => /est$| /.test(words));

/** The longer wordings come first. */
const DIRECTIONS: Wording[] = [
  ["z (to )?a|reverse alphabetical(ly)?", "descending", "name"],
  ["a (to )?z|alphabetical(ly)?", "ascending", "name"],
  ...ENDS.flatMap(([low, high, part]): Wording[] => [
    [between(low, high), "ascending", part],
    [between(high, low), "descending", part],
  ]),
  ["asc|ascending|increasing", "ascending"],
  ["desc|descending|decreasing", "descending"],
  ...ENDS.flatMap(([low, high, part]) => [
    ...superlatives(low).map((words): Wording => [words, "ascending", part]),
    ...superlatives(high).map((words): Wording => [words, "descending", part]),
  ]),
];
const IDLE = /^(sort|sorted|order|by|in|from|first|the|column|option)$/;

export function orderOf(text: string): Order {
  const words = wordsOf(text.replace("↑", " ascending").replace("↓", " descending")).join(" ");
  const fits = DIRECTIONS.filter(([wording]) => new RegExp(`\\b(${wording})\\b`).test(words));
  const [, direction, implied] = fits[0] ?? [];
  // "Ascending (A-Z)" says it twice.
  const rest = fits
    .filter(([, other]) => other === direction)
    .reduce((left, [wording]) => left.replace(new RegExp(`\\b(${wording})\\b`), ""), words);
  const key = wordsOf(rest).filter((word) => !IDLE.test(word));
  return { key: singularOf(nameKey(key.join(" "))), direction, implied };
}

/** Whether the page's order is the one that was asked for, or one way of it. */
export function servesOrder(own: Order, asked: Order): boolean {
  if (asked.direction && own.direction !== asked.direction) return false;
  const isSameKey = (own.key || own.implied) === (asked.key || asked.implied);
  const isOnlyDirection =
    !asked.key && asked.direction !== undefined && (!asked.implied || asked.implied === own.implied);
  return (isSameKey && Boolean(asked.key || asked.direction)) || isOnlyDirection;
}
