// The words for kinds of element.
import { KINDS, type Kind } from "../../model/element-kinds";

export const KIND_OF_NOUN = new Map(
  Object.entries(KINDS).flatMap(([kind, { nouns }]) => nouns.map((noun) => [noun, kind as Kind] as const)),
);

export const ELEMENT_NOUNS = [...KIND_OF_NOUN.keys()];

/** A pattern for what things of these kinds are called. */
export const nounsFor = (...kinds: Kind[]): string => kinds.flatMap((kind) => KINDS[kind].nouns).join("|");

/** A row, a card and an item are one sort of thing to a tester. */
export const isRecordKind = (kind?: string): boolean => kind === "row" || kind === "card" || kind === "item";
