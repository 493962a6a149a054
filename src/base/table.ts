// Rows of text in aligned columns. In a terminal they are made to fit its width; in a pipe nothing is cut.
import { colorize } from "consola/utils";
import type { Env } from "./environment";
import { printable } from "./errors";

const GAP = "  ";
const EIGHTHS = " ▏▎▍▌▋▊▉";
const LABEL_WIDTH = { least: 8, wanted: 20 };
const BAR_WIDTH = { least: 8, most: 30 };

/** Without a width, the text goes to a file or a pipe. */
export type Look = { width?: number; hasColour: boolean };

export type Column = {
  /** One or two rows. */
  title: string[];
  cells: string[];
  /** Where room is short, the columns with the highest rank go first. */
  rank?: number;
};

/** `label` names the rows, and the other columns hold figures. `shares` are from 0 to 1, and are drawn as bars. */
export type Table = { label: Column; figures: Column[]; shares?: number[]; hasTotal?: boolean };

export function lookOf({ isTTY, columns }: { isTTY?: boolean; columns?: number }, env: Env): Look {
  return isTTY ? { width: columns || 80, hasColour: env.TERM !== "dumb" && !env.NO_COLOR } : { hasColour: false };
}

export function paint({ hasColour }: Look, style: "bold" | "dim" | "cyan", text: string): string {
  return hasColour && text ? colorize(style, text) : text;
}

/** Stored text is other people's: it stays on its row, and drives nothing. */
export const flat = (text: string): string => printable(text).replace(/\s+/g, " ");

export const wrap = ({ width }: Look, text: string): string => (width ? Bun.wrapAnsi(text, width) : text);

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function drawTable(
  { label, figures, shares, hasTotal }: Table,
  look: Look,
): { rows: string[]; isWhole: boolean } {
  const names = { ...label, cells: label.cells.map(flat) };
  const leastBar = look.width && shares ? GAP.length + BAR_WIDTH.least : 0;
  const room = (columns: Column[]): number =>
    columns.reduce((left, column) => left - GAP.length - widthOf(column), (look.width ?? Infinity) - leastBar);

  let shown = figures;
  for (const column of figures.filter(({ rank }) => rank).toSorted((a, b) => Number(b.rank) - Number(a.rank)))
    if (room(shown) < Math.min(widthOf(names), LABEL_WIDTH.wanted)) shown = shown.filter((other) => other !== column);
  const labelWidth = Math.min(widthOf(names), Math.max(room(shown), LABEL_WIDTH.least));
  const barWidth = leastBar && Math.min(BAR_WIDTH.least + room(shown) - labelWidth, BAR_WIDTH.most);

  const widths = shown.map(widthOf);
  const row = (pick: (column: Column) => string | undefined): string => {
    const name = shorten(pick(names) ?? "", labelWidth);
    const cells = shown.map((column, index) => (pick(column) ?? "").padStart(widths[index] ?? 0));
    return [name + " ".repeat(labelWidth - Bun.stringWidth(name)), ...cells].join(GAP);
  };
  const head = [-2, -1].map((at) => row(({ title }) => title.at(at)).trimEnd()).filter(Boolean);
  const body = names.cells.map((_, index) => {
    const text = row(({ cells }) => cells[index]);
    if (hasTotal && index === names.cells.length - 1) return paint(look, "bold", text);
    return `${text}${GAP}${paint(look, "cyan", bar(shares?.[index] ?? 0, barWidth))}`.trimEnd();
  });
  return { rows: [...head.map((text) => paint(look, "dim", text)), ...body], isWhole: shown === figures };
}

function widthOf({ title, cells }: Column): number {
  return [...title, ...cells].reduce((widest, text) => Math.max(widest, Bun.stringWidth(text)), 0);
}

/** Paths differ at their ends, so the start goes. */
function shorten(text: string, width: number): string {
  let rest = text;
  for (let keep = width - 1; Bun.stringWidth(rest) > width; keep--) rest = `…${Bun.sliceAnsi(text, -keep)}`;
  return rest;
}

function bar(share: number, width: number): string {
  if (share <= 0 || width <= 0) return "";
  const eighths = Math.max(1, Math.round(share * width * 8));
  return ("█".repeat(eighths >> 3) + EIGHTHS.charAt(eighths % 8)).trimEnd();
}

/** Text in columns. What a hub sends is other people's, so it is made printable. */
export function columns(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => flat(String(cell))));
  const widths = cells[0]?.map((_, at) => Math.max(...cells.map((row) => Bun.stringWidth(row[at] ?? "")))) ?? [];
  const padded = (cell: string, at: number): string => cell + " ".repeat((widths[at] ?? 0) - Bun.stringWidth(cell));
  return cells.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}

export function minute(time: string): string {
  return `${time.slice(0, 16).replace("T", " ")}Z`;
}
