// What memory knows, as entries that a person can find and forget.
import { and, count, gte, lt, max, notLike, type SQL, sql } from "drizzle-orm";
import { ZibbyError } from "../../base/errors";
import { describeStep } from "../../model/step";
import { readLesson, useOf } from "../learn/lesson";
import { Memory, type MemoryDb } from "../memory";
import { remembered, selectorHistory, TABLES } from "../mirror/tables";
import type { ObservationTable, Row } from "../schema";
import { type Access, resolveAccess } from "./access";

export const ENTRY_KINDS = ["insight", "resolution", "selector", "element", "transition", "wait"] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** The characters of an id that are shown, and that name its entry. */
export const SHORT_ID = 10;

export type Entry = {
  id: string;
  kind: EntryKind;
  domain: string;
  page: string;
  /** What the newest observation says. */
  text: string;
  timesSeen: number;
  lastSeen: string;
  /** Only tests that did not pass saw it, so it stays on this machine. */
  local: boolean;
};

export type EntryFilter = { search?: string; kind?: EntryKind; limit?: number };

type Reader = (db: MemoryDb, idStart: string) => Omit<Entry, "kind">[];

const READERS: Record<EntryKind, Reader> = {
  insight: reader("insights", ({ category, content }) => `${category}: ${content}`),
  resolution: reader("resolutions", ({ wording, steps }) => `${wording} → ${describeLesson(steps, wording)}`),
  selector: reader(
    "selector_history",
    ({ target, selector, succeeded }) => (succeeded ? `${target} → ${selector}` : `${target} failed`),
    // These rows count the uses of a resolution. To forget one would bring back a resolution that had failed.
    notLike(selectorHistory.selector, useOf("%")),
  ),
  element: reader("page_model", ({ role, name, selector }) => `${role} "${name}" → ${selector}`),
  transition: reader("page_transitions", (row) => `${row.triggered_by} → ${row.to_page}`),
  wait: reader("waits", (row) => `${row.duration_ms} ms after ${row.waited_after}`),
};

/** Newest first. An entry must hold every word of `search`, in any case. `total` counts those beyond the limit too. */
export async function listEntries(options: Access & EntryFilter = {}): Promise<{ total: number; entries: Entry[] }> {
  const { search = "", kind, limit = 50 } = options;
  if (kind && !ENTRY_KINDS.includes(kind))
    throw new ZibbyError(`There is no kind of entry "${kind}".`, `Choose ${ENTRY_KINDS.join(", ")}.`);
  using memory = await Memory.open(await resolveAccess(options), { whole: true });
  const words = search.toLowerCase().split(/\s+/);
  const all = await memory.read((db) => (kind ? [kind] : ENTRY_KINDS).flatMap((kind) => entriesOf(db, kind)));
  const found = all.filter(({ id, domain, page, text }) => {
    const whole = `${domain}${page} ${text}`.toLowerCase();
    return words.every((word) => whole.includes(word) || (word.length >= SHORT_ID && id.startsWith(word)));
  });
  found.sort((a, b) => Date.parse(b.lastSeen) - Date.parse(a.lastSeen));
  return { total: found.length, entries: found.slice(0, limit) };
}

/** By its id, or a start of it that is too long to be a slip. */
export function findEntry(db: MemoryDb, id: string): Entry {
  const hint = "Find the entry and its id with: zibby memory list <words>";
  if (id.length < SHORT_ID)
    throw new ZibbyError(`"${id}" is too short for an id, which has at least ${SHORT_ID} characters.`, hint);
  const [entry, other] = ENTRY_KINDS.flatMap((kind) => entriesOf(db, kind, id));
  if (!entry) throw new ZibbyError(`Memory has no entry "${id}". It may be forgotten already.`, hint);
  if (other && other.id !== entry.id)
    throw new ZibbyError(
      `Several entries start with "${id}".`,
      `Give more of the id, such as ${entry.id} or ${other.id}.`,
    );
  return entry;
}

function entriesOf(db: MemoryDb, kind: EntryKind, idStart = ""): Entry[] {
  return READERS[kind](db, idStart).map(({ id, ...rest }) => ({ id, kind, ...rest }));
}

function reader<Name extends ObservationTable>(
  name: Name,
  describe: (newest: Row<Name>) => string,
  only?: SQL,
): Reader {
  const table = TABLES[name as ObservationTable];
  return (db, idStart) =>
    db
      .select({
        // Beside a lone max(), SQLite takes the plain columns from the newest row.
        newest: table,
        lastSeen: max(table.created_at).mapWith(String),
        timesSeen: count(),
        local: sql`sum(${table.standing} <> 'local') = 0`.mapWith(Boolean),
      })
      .from(table)
      .where(and(gte(table.item, idStart), lt(table.item, `${idStart}\u{10FFFF}`), remembered(table), only))
      .groupBy(table.item)
      .all()
      .map(({ newest, ...seen }) => {
        const { item: id, domain, page } = newest;
        return { id, domain, page, text: describe(newest as Row<ObservationTable> as Row<Name>), ...seen };
      });
}

function describeLesson(text: string, wording: string): string {
  const steps = readLesson(text, wording)?.steps;
  return steps?.map(({ step }) => describeStep(step)).join(", then ") ?? "steps that this zibby cannot read";
}
