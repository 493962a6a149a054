// Dates and ages as the memory commands take them. Everything is UTC, so a report reads the same on every machine.
import { ZibbyError } from "../../base/errors";

const HOUR_MS = 3_600_000;
const UNIT_MS: Record<string, number> = { h: HOUR_MS, d: 24 * HOUR_MS, w: 7 * 24 * HOUR_MS };
const AGES = "Write hours, days or weeks, as in 12h, 90d or 4w.";
const DATES = "Write a day as 2026-03-31, a month as 2026-03, a time as 2026-03-31T12:00Z, or an age as 30d.";

/** Milliseconds since 1970. `since` is the first moment inside, and `until` the first one outside. */
export type Period = { since?: number; until?: number };

export function parseAge(text: string, flag: string): number {
  const [, count, unit = ""] = /^(\d{1,5})([hdwm]?)$/.exec(text) ?? [];
  const ms = UNIT_MS[unit];
  if (ms) return Number(count) * ms;
  const cause = !count ? "is not an age" : unit ? "could mean minutes or months" : "has no unit";
  throw new ZibbyError(`${flag} "${text}" ${cause}.`, AGES);
}

/** A day or a month is taken whole, at either end. */
export function parsePeriod({ since, until }: { since?: string; until?: string }, now: number): Period {
  const start = since === undefined ? undefined : parseSpan(since, "--since", now).start;
  const end = until === undefined ? undefined : parseSpan(until, "--until", now).end;
  if (start !== undefined && end !== undefined && start >= end)
    throw new ZibbyError(`--since ${since} is not before --until ${until}.`, "Give the earlier date to --since.");
  return { since: start, until: end };
}

function parseSpan(text: string, flag: string, now: number): { start: number; end: number } {
  const refuse = (cause: string): ZibbyError => new ZibbyError(`${flag} "${text}" ${cause}.`, DATES);
  if (/^\d{1,5}[hdwm]$/.test(text)) return moment(now - parseAge(text, flag));
  if (/^\d{1,2}([/.-])\d{1,2}(\1\d{2,4})?$/.test(text))
    throw refuse("is ambiguous: day and month could be either way round");
  if (/^\d+$/.test(text)) throw refuse("is ambiguous: a bare number could be a year, an age or a timestamp");
  const [form, day, time, zone] =
    /^\d{4}-\d\d(-\d\d(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?)?$/.exec(text) ?? [];
  if (!form) throw refuse("is not a date that zibby reads");
  try {
    if (time) return moment(Temporal.Instant.from(zone ? text : `${text}Z`).epochMilliseconds);
    const start = Temporal.PlainDate.from(day ? text : `${text}-01`).toZonedDateTime("UTC");
    return { start: start.epochMilliseconds, end: start.add(day ? { days: 1 } : { months: 1 }).epochMilliseconds };
  } catch {
    throw refuse(`is not on the calendar${time ? " or the clock" : ""}`);
  }
}

function moment(ms: number): { start: number; end: number } {
  return { start: ms, end: ms };
}
