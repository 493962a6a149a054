import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip } from "chart.js";
import type { VNode } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { NONE } from "../format";
import { ThemeContext } from "../theme";
import { Table } from "./table";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);

/** A colour is the name of one of the theme's properties, for the whole series or for each bar. */
export type Series = { label: string; values: (number | null)[]; colour: string | string[] };

type Props = {
  label: string;
  categories: string[];
  series: Series[];
  format(value: number): string;
  isHorizontal?: boolean;
  max?: number;
};

const LONGEST_NAME = 28;

function draw(canvas: HTMLCanvasElement, { categories, series, format, isHorizontal, max }: Props): Chart {
  const style = getComputedStyle(canvas);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  Chart.defaults.font.family = style.fontFamily;
  Chart.defaults.color = colour("muted");
  const axis = { stacked: true, border: { display: false } };
  const nameAt = (index: number): string => {
    const name = categories[index] ?? "";
    return name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
  };
  const names = {
    ...axis,
    grid: { display: false },
    ticks: {
      maxRotation: 0,
      autoSkipPadding: isHorizontal ? 0 : 16,
      callback: (index: unknown) => nameAt(Number(index)),
    },
  };
  const values = {
    ...axis,
    max,
    grid: { color: colour("line") },
    ticks: { maxTicksLimit: 6, precision: 0, callback: (value: unknown) => format(Number(value)) },
  };
  return new Chart(canvas, {
    type: "bar",
    data: {
      labels: categories,
      datasets: series.map((one) => ({
        label: one.label,
        data: one.values,
        backgroundColor: [one.colour].flat().map(colour),
        maxBarThickness: isHorizontal ? 20 : 36,
        borderRadius: 2,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isHorizontal ? "y" : "x",
      interaction: { mode: "index", axis: isHorizontal ? "y" : "x", intersect: false },
      scales: isHorizontal ? { x: values, y: names } : { x: names, y: values },
      plugins: {
        legend: { display: series.length > 1, position: "bottom", labels: { boxWidth: 10, boxHeight: 10 } },
        tooltip: {
          callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${raw === null ? NONE : format(Number(raw))}` },
        },
      },
    },
  });
}

/** Stacked bars, with the same figures as a table for those who cannot see or point at them. */
export function BarChart(props: Props): VNode {
  const { label, categories, series, format } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useContext(ThemeContext);
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, props);
    return () => chart?.destroy();
  }, [theme, JSON.stringify(props)]);
  const columns = series.map(({ label, values }) => ({
    title: label,
    class: "numeric",
    cell: (index: number) => (typeof values[index] === "number" ? format(values[index]) : NONE),
  }));
  return (
    <div>
      <div class="chart">
        <canvas ref={canvas} role="img" aria-label={`Chart: ${label}`} />
      </div>
      <details class="small">
        <summary>As a table</summary>
        <Table
          label={label}
          rows={[...categories.keys()]}
          columns={[{ title: "Name", cell: (index) => categories[index] }, ...columns]}
        />
      </details>
    </div>
  );
}
