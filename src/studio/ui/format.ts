import type { Usage } from "../../model/usage";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;
const RELATIVE = new Intl.RelativeTimeFormat("en", { style: "short" });
const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium", hour12: false });

export const NONE = "–";

export function duration(ms?: number): string {
  if (ms === undefined) return NONE;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
export const number = (value: number): string => value.toLocaleString("en");
export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Only all is 100%, and only none is 0%. */
export function percent(part: number, whole: number): string {
  if (whole === 0) return NONE;
  const rounded = Math.round((100 * part) / whole);
  return `${part > 0 && part < whole ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function date(iso: string): string {
  return Number.isNaN(Date.parse(iso)) ? NONE : DATE.format(Date.parse(iso));
}

export function ago(iso: string): string {
  const age = Date.now() - Date.parse(iso);
  if (Number.isNaN(age)) return NONE;
  const unit = UNITS.find(([, size]) => age >= size);
  return unit ? RELATIVE.format(-Math.floor(age / unit[1]), unit[0]) : "just now";
}

/** A count that the agent did not report is not a zero. */
export function tokens(usage?: Usage): string {
  if (!usage) return NONE;
  const known = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite].filter((one) => one !== null);
  return known.length ? number(known.reduce((a, b) => a + b)) : "unreported";
}

/** JSON with a row for each field. Other text stays, and so does JSON that parsing would alter, as by rounding an id. */
export function indented(text: string): string {
  const bare = (json: string): string => json.replace(/\s/g, "");
  try {
    const rows = JSON.stringify(JSON.parse(text), null, 2);
    return bare(rows) === bare(text) ? rows : text;
  } catch {
    return text;
  }
}
