import { expect, test } from "bun:test";
import { lookOf } from "../../base/table";
import { getCost } from "./cost";
import { costTable } from "./cost-table";
import { projectThatSpent, tokens } from "./testing";

const LONG = "test-specs/regression/storefront/payments/pay-with-a-saved-card.txt";

async function tableOf(look) {
  using project = await projectThatSpent([
    { spec_path: LONG, agent: "claude", ...tokens(1_234_567, 20_000, 800, 80), cost_micros: 1_500_000, agent_lines: 9 },
    { spec_path: "仕様/とても長い名前のログイン試験のファイル.txt", agent: "codex", ...tokens(600_000, 9, 0, 0) },
    { spec_path: "odd\x1b[31m\nname.txt", ...tokens(null, null, null, null) },
    { spec_path: "replayed.txt", spared_lines: 4 },
  ]);
  return costTable(await getCost(project), look);
}

test.each([32, 40, 61, 80, 200])("fits %d columns, with bars and the ends of long paths", async (width) => {
  const table = await tableOf({ width, hasColour: true });
  for (const row of table.split("\n")) expect(Bun.stringWidth(row)).toBeLessThanOrEqual(width);
  const [most, half, ...others] = table.match(/█+/g);
  expect(half.length / most.length).toBeCloseTo(0.45, 0.7);
  expect(others).toEqual([]);
  expect(table).toContain("ard.txt");
  expect(table.includes(LONG)).toBe(width === 200);
});

test("in a pipe nothing is cut, rounded or drawn, and unknown is not zero", async () => {
  const rows = (await tableOf({ hasColour: false })).split("\n").map((row) => row.split(/ {2,}/).join("|"));
  expect(rows).toContain(`${LONG}|1|0|1,234,567|20,000|800|80|0|$1.50|1,255,447`);
  expect(rows).toContain("odd name.txt|1|1|?|?|?|?|0|?|?");
  expect(rows.find((row) => row.startsWith("Total"))).toEndWith("≥$1.50|≥1,855,456");
  expect(rows).toContain("Usage is unknown for 1 test.");
});

test("NO_COLOR leaves the bars and takes the colour", async () => {
  const table = await tableOf(lookOf({ isTTY: true, columns: 80 }, { NO_COLOR: "1" }));
  expect(table).toContain("█");
  expect(table).not.toContain("\x1b");
});
