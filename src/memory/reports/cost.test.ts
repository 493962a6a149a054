import { describe, expect, test } from "bun:test";
import { parse } from "papaparse";
import { getCost } from "./cost";
import { costCsv } from "./cost-csv";
import { MIXED, OF_ADMIN, projectThatSpent, tokens, UNKNOWN } from "./testing";

const PRICE = { input: 2, output: 10, cacheRead: 0.5, cacheWrite: 4 };

async function costOf(sessions, options = {}, config = {}) {
  using project = await projectThatSpent(sessions, config);
  return await getCost({ ...project, ...options });
}

describe("the contract", () => {
  test("of the JSON", async () => {
    const report = await costOf(MIXED.slice(0, 3), { since: "2026-02", until: "2026-03-31" });
    const figures = (values) => ({
      tests: 2,
      unknownTests: 0,
      partialTests: 0,
      inputTokens: 100,
      outputTokens: 20,
      cacheReadTokens: 800,
      cacheWriteTokens: 80,
      totalTokens: 1000,
      estimatedCostUsd: 0.0125,
      unpricedTests: 0,
      sparedLines: 2,
      estimatedSavedTokens: 1000,
      ...values,
    });
    expect(report).toStrictEqual({
      formatVersion: 1,
      by: "spec",
      since: "2026-02-01T00:00:00.000Z",
      until: "2026-04-01T00:00:00.000Z",
      firstDate: "2026-03-01",
      lastDate: "2026-03-02",
      estimatedTokensPerLine: 500,
      total: figures({ tests: 3, unknownTests: 1, unpricedTests: 1 }),
      rows: [{ key: "a.txt", ...figures() }, expect.objectContaining({ key: "b.txt" })],
    });
  });

  test("of the CSV, which the docs list column by column", async () => {
    const csv = costCsv(await costOf(MIXED.slice(0, 3)));
    expect(csv.split("\r\n")).toEqual([
      "key,tests,unknownTests,partialTests,inputTokens,outputTokens,cacheReadTokens,cacheWriteTokens,totalTokens," +
        "estimatedCostUsd,unpricedTests,sparedLines,estimatedSavedTokens,firstDate,lastDate",
      "a.txt,2,0,0,100,20,800,80,1000,0.0125,0,2,1000,2026-03-01,2026-03-02",
      "b.txt,1,1,0,,,,,,,1,0,0,2026-03-01,2026-03-02",
      "",
    ]);
    const docs = await Bun.file(new URL("../../../docs/reference/memory.md", import.meta.url)).text();
    for (const column of parse(csv).data[0]) expect(docs).toContain(`\`${column}\``);
  });

  test("holds for an empty memory", async () => {
    const report = await costOf([]);
    expect(report).toMatchObject({ rows: [], firstDate: null, total: { tests: 0, totalTokens: 0 } });
    expect(parse(costCsv(report).trim()).data).toHaveLength(1);
  });
});

test("CSV cells stay text in a spreadsheet", async () => {
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "=1\n+1"];
  const plain = ['a,"b"\n=c.txt', "specs/a-b.txt"];
  const csv = costCsv(await costOf([...formulas, ...plain].map((spec_path) => ({ spec_path }))));
  const keys = parse(csv.trim(), { header: true }).data.map(({ key }) => key);
  expect(keys.toSorted()).toEqual([...formulas.map((text) => `'${text}`), ...plain].toSorted());
});

describe("usage that was not reported", () => {
  test("is not turned into zero by the replays beside it", async () => {
    const { total } = await costOf([UNKNOWN, {}, { spared_lines: 3 }]);
    expect(total).toMatchObject({ tests: 3, unknownTests: 1, inputTokens: null, totalTokens: null });
    expect(total).toMatchObject({ estimatedCostUsd: null, sparedLines: 3, estimatedSavedTokens: null });
  });

  test("leaves the counts that were", async () => {
    const { total } = await costOf([MIXED[3]]);
    expect(total).toMatchObject({ unknownTests: 0, partialTests: 1, inputTokens: 1500, totalTokens: 2000 });
    expect(total.cacheWriteTokens).toBeNull();
  });

  test("differs from a real zero, and sorts before it", async () => {
    const { rows } = await costOf([{}, { ...OF_ADMIN, ...UNKNOWN }]);
    expect(rows.map((row) => [row.key, row.totalTokens, row.estimatedCostUsd])).toEqual([
      ["b.txt", null, null],
      ["a.txt", 0, 0],
    ]);
  });
});

test.each([
  ["spec", { "b.txt": 2000, "a.txt": 1000 }],
  ["test", { "b.txt#one": 2000, "a.txt": 1000 }],
  ["domain", { "admin.test": 2000, "shop.test": 1000 }],
  ["agent", { gemini: 2000, claude: 1000, external: null, none: 0 }],
  ["day", { "2026-03-01": 1000, "2026-03-02": null, "2026-03-03": 2000 }],
])("--by %s gives the same total, from the kept sums and from the sessions", async (by, expected) => {
  using project = await projectThatSpent(MIXED, { memory: { prices: { gemini: PRICE } } });
  const [summed, scanned] = [await getCost({ ...project, by }), await getCost({ ...project, by, since: "2026-01" })];
  expect(summed.rows.map(({ key, totalTokens }) => [key, totalTokens])).toEqual(Object.entries(expected));
  expect({ ...scanned, since: null }).toEqual(summed);
  expect(summed.total).toEqual((await getCost(project)).total);
});

test("a day is included from its first millisecond to its last, and a time ends the period", async () => {
  const day = await costOf(MIXED, { since: "2026-03-02", until: "2026-03-02" });
  expect(day).toMatchObject({ firstDate: "2026-03-02", lastDate: "2026-03-02", total: { tests: 2 } });
  expect((await costOf(MIXED, { until: "2026-03-02T00:00Z" })).total.tests).toBe(1);
});

test("savings go by what agents took before the period ended", async () => {
  const day = await costOf(MIXED, { since: "2026-03-02", until: "2026-03-02" });
  expect([day.estimatedTokensPerLine, day.total.estimatedSavedTokens]).toEqual([500, 1000]);
  expect((await costOf(MIXED)).estimatedTokensPerLine).toBe(1000);
});

describe("money", () => {
  const codex = { agent: "codex", model: "large", ...tokens(1e6, 1e5, 2e6, 0) };
  const moneyOf = async (sessions, prices) => {
    const { total } = await costOf(sessions, {}, { memory: { prices } });
    return [total.estimatedCostUsd, total.unpricedTests];
  };

  test("is unknown without a price", async () => {
    expect(await moneyOf([codex, { ...codex, model: "constructor" }, {}], {})).toEqual([null, 2]);
  });

  test("goes by the agent's own figure, then the model's price, then the agent's", async () => {
    const prices = { codex: PRICE, large: { ...PRICE, input: 12 } };
    expect(await moneyOf([{ ...codex, cost_micros: 1_230_000 }], prices)).toEqual([1.23, 0]);
    expect(await moneyOf([codex], prices)).toEqual([14, 0]);
    expect(await moneyOf([{ ...codex, model: "" }], prices)).toEqual([4, 0]);
  });

  test("is incomplete where a missing count has a price", async () => {
    expect(await moneyOf([MIXED[3]], { gemini: PRICE })).toEqual([0.0042, 1]);
    expect(await moneyOf([MIXED[3]], { gemini: { ...PRICE, cacheWrite: 0 } })).toEqual([0.0042, 0]);
  });

  test("is refused for a price that is not whole", async () => {
    await expect(moneyOf([], { codex: { input: 1, output: 2 } })).rejects.toThrow("memory.prices.codex.cacheRead");
  });
});
