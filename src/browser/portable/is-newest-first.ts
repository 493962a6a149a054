import { datesShownIn } from "./dates-shown-in";
import type { Explorer } from "./explore-map";
import { listingOf } from "./listing-of";
import type { Span } from "./map-page";

/** Whether a part of a page lists its newest item first, by their own times. Undefined where those do not tell. */
export function isNewestFirst(page: Explorer, scope: Span[]): boolean | undefined {
  const MINUTES: Record<string, number> = {
    sec: 1 / 60,
    min: 1,
    hou: 60,
    day: 1440,
    wee: 10_080,
    mon: 43_800,
    yea: 525_600,
  };
  const timeOf = (text: string): number => {
    const [ago, count, unit = ""] = /\b(\d+|an?) (sec|min|hou|day|wee|mon|yea)\w* ago|just now/i.exec(text) ?? [];
    if (ago) return Date.now() / 60_000 - (Number(count) || 1) * (MINUTES[unit.toLowerCase()] ?? 0);
    const [date, other] = new Set(
      datesShownIn(text, {}, new Date().toISOString().slice(0, 10)).flatMap(({ days }) => days),
    );
    const [, hours = 0, minutes = 0, half] =
      /\b(\d\d?)(?::(\d\d)(?::\d\d)?|(?= ?[ap]\.?m))(?: ?([ap])\.?m)?/i.exec(text) ?? [];
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    return other ? Number.NaN : Date.parse(date ?? "") / 60_000 + hour * 60 + Number(minutes);
  };

  const [list = [], rival] = listingOf(page, scope).lists;
  if (rival || list.length === 0) return;
  if (list.length === 1) return true;
  const times = list.map((item) => Math.round(timeOf(page.textOf(item))));
  const steps = new Set(times.slice(1).map((time, at) => Math.sign(time - (times[at] ?? 0))));
  steps.delete(0);
  return steps.size === 1 && !steps.has(Number.NaN) ? steps.has(-1) : undefined;
}
