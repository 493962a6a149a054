// Memory in sums and short lists. Beside a lone max(), SQLite takes the plain columns from the newest row.

import { and, count, countDistinct, desc, max, notLike, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { printWarning } from "../base/messages";
import type { ProjectPlace } from "../base/project/root";
import { useOf } from "../memory/learn/lesson";
import { Memory, type MemoryDb } from "../memory/memory";
import { insights, pageModel, pageTransitions, remembered, selectorHistory, testRuns } from "../memory/mirror/tables";
import { selectorTally } from "../memory/recall/queries";
import { type CostReport, getCost } from "../memory/reports/cost";
import type { Grouping } from "../memory/reports/spend";
import type { MemoryFigures } from "./views";

const LISTED = 200;
const DEAREST = 50;

const newest = (table: { created_at: SQLiteColumn }): SQL<string> => max(table.created_at).mapWith(String);
const total = (column: SQLiteColumn): SQL<number> => sql`ifnull(sum(${column}), 0)`;

function lines(db: MemoryDb): MemoryFigures["lines"] {
  const { recording_lines, rules_lines, memory_lines, agent_lines, created_at } = testRuns;
  const counts = {
    ...{ recording: total(recording_lines), rules: total(rules_lines) },
    ...{ memory: total(memory_lines), agent: total(agent_lines) },
  };
  const day = sql<string>`substr(${created_at}, 1, 10)`;
  return {
    total: db.select(counts).from(testRuns).get() as MemoryFigures["lines"]["total"],
    days: db
      .select({ day, ...counts })
      .from(testRuns)
      .groupBy(day)
      .orderBy(day)
      .all(),
  };
}

function selectors(db: MemoryDb): MemoryFigures["selectors"] {
  const { domain, page, target, item, selector, succeeded } = selectorHistory;
  const { successes, failures, lastSelector } = selectorTally();
  const stability = sql<number>`avg(${succeeded})`;
  const found = { selector: sql<string>`ifnull(${lastSelector}, '')`, lastSeen: newest(selectorHistory) };
  return db
    .select({ domain, page, target, successes, failures, stability, ...found })
    .from(selectorHistory)
    .where(and(remembered(selectorHistory), notLike(selector, useOf("%"))))
    .groupBy(domain, page, item)
    .orderBy(stability, desc(count()), target)
    .limit(LISTED)
    .all();
}

function pages(db: MemoryDb): MemoryFigures["pages"] {
  const { domain, page, item } = pageModel;
  return db
    .select({ domain, page, elements: countDistinct(item), lastSeen: newest(pageModel) })
    .from(pageModel)
    .where(remembered(pageModel))
    .groupBy(domain, page)
    .orderBy(desc(count()), domain, page)
    .limit(LISTED)
    .all();
}

function transitions(db: MemoryDb): MemoryFigures["transitions"] {
  const { domain, page, item, to_page, triggered_by } = pageTransitions;
  return db
    .select({ domain, from: page, to: to_page, trigger: triggered_by, times: count() })
    .from(pageTransitions)
    .where(remembered(pageTransitions))
    .groupBy(domain, page, item)
    .orderBy(desc(count()), domain, page)
    .limit(LISTED)
    .all();
}

function notes(db: MemoryDb): MemoryFigures["insights"] {
  const { domain, page, item, category, content, spec_path } = insights;
  return db
    .select({ domain, page, category, content, spec: spec_path, lastSeen: newest(insights) })
    .from(insights)
    .where(remembered(insights))
    .groupBy(item)
    .orderBy(desc(newest(insights)))
    .limit(LISTED)
    .all();
}

async function learned({ root, env }: ProjectPlace): Promise<Omit<MemoryFigures, "cost">> {
  using memory = await Memory.open({ root, env, warn: printWarning }, { whole: true });
  return await memory.read((db) => ({
    ...{ lines: lines(db), selectors: selectors(db), pages: pages(db) },
    ...{ transitions: transitions(db), insights: notes(db) },
  }));
}

export async function memoryFigures(project: ProjectPlace): Promise<MemoryFigures> {
  const cost = async (by: Grouping, most?: number): Promise<CostReport> => {
    const report = await getCost({ by, cwd: project.root, env: project.env });
    return { ...report, rows: report.rows.slice(0, most) };
  };
  return {
    ...(await learned(project)),
    cost: { spec: await cost("spec", DEAREST), domain: await cost("domain", DEAREST), day: await cost("day") },
  };
}
