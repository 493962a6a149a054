// What tests spent, as `zibby memory cost` reports it. docs/reference/memory.md makes these fields a contract.
import type { Database } from "bun:sqlite";
import { ZibbyError } from "../../base/errors";
import type { Prices } from "../../base/project/prices";
import { readMemory } from "../read";
import { type Access, resolveAccess } from "./access";
import { type CostFigures, figuresOf, tokensPerLine } from "./figures";
import { type Period, parsePeriod } from "./period";
import { readPrices } from "./prices";
import { GROUPINGS, type Grouping, readDates, readSpend } from "./spend";

export type CostRow = { key: string } & CostFigures;

export type CostReport = {
  formatVersion: 1;
  by: Grouping;
  since: string | null;
  until: string | null;
  firstDate: string | null;
  lastDate: string | null;
  estimatedTokensPerLine: number | null;
  total: CostFigures;
  rows: CostRow[];
};

export type CostOptions = Access & { by?: Grouping; since?: string; until?: string };

export async function getCost({ by = "spec", since, until, ...access }: CostOptions = {}): Promise<CostReport> {
  if (!GROUPINGS.includes(by)) throw new ZibbyError(`Cost cannot go by "${by}".`, `Choose ${GROUPINGS.join(", ")}.`);
  const period = parsePeriod({ since, until }, Date.now());
  const options = await resolveAccess(access);
  const prices = await readPrices(options);
  // One transaction, so that a run which ends meanwhile is in every figure or in none.
  return readMemory(options, (sqlite) => sqlite.transaction(costReport)(sqlite, by, period, prices));
}

function costReport(sqlite: Database, by: Grouping, period: Period, prices: Prices): CostReport {
  const spend = readSpend(sqlite, by, period);
  // Later sessions are left out, so that a closed period keeps its figures.
  const basis = period.since === undefined ? spend : readSpend(sqlite, "agent", { until: period.until });
  const perLine = tokensPerLine(basis);
  const rows = [...Map.groupBy(spend, ({ key }) => key)].map(([key, parts]) => ({
    key,
    ...figuresOf(parts, prices, perLine),
  }));
  return {
    formatVersion: 1,
    by,
    since: isoOf(period.since),
    until: isoOf(period.until),
    ...readDates(sqlite, period),
    estimatedTokensPerLine: perLine,
    total: figuresOf(spend, prices, perLine),
    // Ties stay in the order of their keys, and an unknown total comes before a zero.
    rows: by === "day" ? rows : rows.toSorted((a, b) => (b.totalTokens ?? 0.5) - (a.totalTokens ?? 0.5)),
  };
}

const isoOf = (ms?: number): string | null => (ms === undefined ? null : new Date(ms).toISOString());
