import type { Effect } from "./effect-of";
import type { Glance } from "./glance-at-work";
import { isPlaceholder } from "./is-placeholder";

/**
 * The name of a record whose very place a new one has taken. A list of limited length also loses a record as it gains
 * one, but there the others move along.
 */
export function recordOverwritten({ entries }: Effect, earlier: Glance | undefined, now: Glance): string | undefined {
  const texts = entries.filter(({ sort }) => sort === "text");
  // A form that came filled in is that of a record which was there.
  if (!earlier || texts.some(({ before }) => before)) return;
  for (const rows of now.lists.filter(({ length }) => length > 1))
    for (const old of earlier.lists.filter(({ length }) => length === rows.length)) {
      const [at = -1, other] = [...rows.keys()].filter((index) => rows[index] !== old[index]);
      const [name = ""] = old[at]?.split("\n") ?? [];
      const isRecord = name !== "" && !isPlaceholder(name) && !/^no(ne|thing|t)?\b/i.test(name);
      const isTaken = other === undefined && texts.some(({ value }) => rows[at]?.includes(value));
      if (isRecord && isTaken && !now.pieces.includes(name)) return name;
    }
}
