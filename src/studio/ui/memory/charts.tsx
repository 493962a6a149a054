import type { VNode } from "preact";
import type { MemoryFigures } from "../../views";
import { capital, number } from "../format";
import { BarChart } from "../parts/bar-chart";
import { Card } from "../parts/figures";

const MOST_BARS = 10;
const COUNTS = [
  ["Input", "inputTokens"],
  ["Output", "outputTokens"],
  ["Cache read", "cacheReadTokens"],
  ["Cache write", "cacheWriteTokens"],
] as const;
const RESOLVERS = ["recording", "rules", "memory", "agent"] as const;

export function TokensChart({ report: { by, rows } }: { report: MemoryFigures["cost"]["day"] }): VNode {
  const spent = rows.filter(({ totalTokens }) => totalTokens);
  const shown = by === "day" ? rows : spent.slice(0, MOST_BARS);
  const title = `Tokens by ${by}${shown.length < spent.length ? `, the dearest ${MOST_BARS}` : ""}`;
  const series = COUNTS.map(([label, key], index) => ({
    label,
    values: shown.map((row) => row[key]),
    colour: `series-${index + 1}`,
  }));
  return (
    <Card title={title}>
      {spent.length === 0 ? (
        <p class="muted">No agent has reported any tokens. Rules and recordings need none.</p>
      ) : (
        <BarChart
          label={title}
          categories={shown.map(({ key }) => key || "(none)")}
          series={series}
          format={number}
          isHorizontal={by !== "day"}
        />
      )}
    </Card>
  );
}

export function LinesChart({ days }: { days: MemoryFigures["lines"]["days"] }): VNode {
  const title = "Who resolved the lines, by day";
  const series = RESOLVERS.map((by, index) => ({
    label: capital(by),
    values: days.map((day) => (100 * day[by]) / (RESOLVERS.reduce((sum, one) => sum + day[one], 0) || 1)),
    colour: `series-${index + 1}`,
  }));
  return (
    <Card title={title}>
      {days.length === 0 ? (
        <p class="muted">No line has run since memory began.</p>
      ) : (
        <BarChart
          label={title}
          categories={days.map(({ day }) => day)}
          series={series}
          format={(share) => `${Math.round(share)}%`}
          max={100}
        />
      )}
    </Card>
  );
}
