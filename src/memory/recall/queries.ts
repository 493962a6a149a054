// What memory knows, item by item. SQLite takes a group's plain columns from the row that gives its max().
import { and, type Column, count, desc, eq, inArray, like, max, not, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { useOf } from "../learn/lesson";
import type { MemoryDb } from "../memory";
import {
  insights,
  pageModel,
  pageTransitions,
  remembered,
  resolutions,
  selectorHistory,
  testRuns,
  waits,
} from "../mirror/tables";
import type { Row } from "../schema";

/** `page` is one page exactly, and `search` any part of an address. */
export type Filter = { domain?: string; page?: string; search?: string; limit: number };

type Observed = Record<"domain" | "page" | "item" | "created_at", SQLiteColumn>;
type Known<Fields> = (Fields & { item: string; url: string })[];

const holds = (text: Column | SQL, part: string): SQL => sql`instr(lower(${text}), lower(${part})) > 0`;
const urlOf = (table: Observed): SQL<string> => sql`${table.domain} || ${table.page}`;
const itemOf = (table: Observed): SQLiteColumn[] => [table.domain, table.page, table.item];

function matching(table: Observed, { domain, page, search }: Omit<Filter, "limit">): SQL | undefined {
  return and(
    domain === undefined ? undefined : eq(table.domain, domain),
    page === undefined ? undefined : eq(table.page, page),
    search ? holds(urlOf(table), search) : undefined,
    remembered(table),
  );
}

export type PastRun = Pick<
  Row<"test_runs">,
  "spec_path" | "test_id" | "status" | "passed" | "duration_ms" | "created_at"
>;

export function testHistory(db: MemoryDb, { specPath, limit }: { specPath?: string; limit: number }): PastRun[] {
  const { spec_path, test_id, status, passed, duration_ms, created_at } = testRuns;
  return db
    .select({ spec_path, test_id, status, passed, duration_ms, created_at })
    .from(testRuns)
    .where(specPath ? holds(spec_path, specPath) : undefined)
    .orderBy(desc(created_at))
    .limit(limit)
    .all();
}

export type KnownSelector = {
  item: string;
  url: string;
  target: string;
  selector: string | null;
  successes: number;
  failures: number;
};

/** For the rows of one target: how it has fared, and the selector that last found it. */
export function selectorTally(): { successes: SQL<number>; failures: SQL<number>; lastSelector: SQL<string | null> } {
  const { selector, succeeded, created_at } = selectorHistory;
  return {
    successes: sql`sum(${succeeded})`,
    failures: sql`sum(NOT ${succeeded})`,
    lastSelector: sql`substr(max(iif(${succeeded}, ${created_at} || ${selector}, NULL)), length(${created_at}) + 1)`,
  };
}

/** Each target with the selector that last found it. */
export function selectorsOf(db: MemoryDb, filter: Filter, { failingFirst = false } = {}): KnownSelector[] {
  const table = selectorHistory;
  const { item, target, selector } = table;
  const { successes, failures, lastSelector } = selectorTally();
  return db
    .select({ item, url: urlOf(table), target, selector: lastSelector, successes, failures })
    .from(table)
    .where(and(matching(table, filter), not(like(selector, useOf("%")))))
    .groupBy(...itemOf(table))
    .orderBy(desc(failingFirst ? failures : successes), target)
    .limit(filter.limit)
    .all();
}

export function controlsOf(
  db: MemoryDb,
  filter: Filter,
): Known<{ role: string; name: string; selector: string; seen: number }> {
  const { item, role, name, selector, created_at } = pageModel;
  return db
    .select({ item, url: urlOf(pageModel), role, name, selector, seen: count(), last: max(created_at) })
    .from(pageModel)
    .where(matching(pageModel, filter))
    .groupBy(...itemOf(pageModel))
    .orderBy(desc(count()), name)
    .limit(filter.limit)
    .all();
}

export function transitionsOf(db: MemoryDb, filter: Filter): Known<{ trigger: string; to: string; seen: number }> {
  const { item, to_page, triggered_by } = pageTransitions;
  return db
    .select({ item, url: urlOf(pageTransitions), trigger: triggered_by, to: to_page, seen: count() })
    .from(pageTransitions)
    .where(matching(pageTransitions, filter))
    .groupBy(...itemOf(pageTransitions))
    .orderBy(desc(count()), triggered_by)
    .limit(filter.limit)
    .all();
}

export function waitsOf(db: MemoryDb, filter: Filter): Known<{ after: string; ms: number }> {
  const ms = sql<number>`round(avg(${waits.duration_ms}))`;
  return db
    .select({ item: waits.item, url: urlOf(waits), after: waits.waited_after, ms })
    .from(waits)
    .where(matching(waits, filter))
    .groupBy(...itemOf(waits))
    .orderBy(desc(ms))
    .limit(filter.limit)
    .all();
}

/** An insight may hold for the whole site, so those of other pages follow the page's own. */
export function insightsOf(
  db: MemoryDb,
  { domain, page = "", search, limit }: Filter,
): Known<{ category: string; content: string }> {
  const { item, category, content, created_at } = insights;
  const isHere = search ? holds(urlOf(insights), search) : eq(insights.page, page);
  return db
    .select({ item, url: urlOf(insights), category, content, last: max(created_at) })
    .from(insights)
    .where(and(domain === undefined ? undefined : inArray(insights.domain, [domain, ""]), remembered(insights)))
    .groupBy(item)
    .orderBy(desc(isHere), desc(max(created_at)))
    .limit(limit)
    .all();
}

export type Resolution = Pick<Row<"resolutions">, "id" | "domain" | "page" | "wording" | "steps">;

/** The newest of each wording on each page, newest first. */
export function resolutionsOf(db: MemoryDb, domain: string, kind: "line" | "target"): Resolution[] {
  const { id, page, wording, steps, created_at } = resolutions;
  return db
    .select({ id, domain: resolutions.domain, page, wording, steps, last: max(created_at) })
    .from(resolutions)
    .where(and(matching(resolutions, { domain }), eq(resolutions.kind, kind)))
    .groupBy(...itemOf(resolutions))
    .orderBy(desc(max(created_at)))
    .all();
}

/** Whether the last test that used a resolution did not pass with it. */
export function hasLastFailed(db: MemoryDb, { id, domain, page }: Resolution): boolean {
  const { selector, succeeded, created_at } = selectorHistory;
  const last = db
    .select({ succeeded })
    .from(selectorHistory)
    .where(and(matching(selectorHistory, { domain, page }), eq(selector, useOf(id))))
    .orderBy(desc(created_at))
    .get();
  return last?.succeeded === false;
}
