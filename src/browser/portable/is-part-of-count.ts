import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";

/** Whether a figure is not how many a thing has, as in "0 of 3 orders" and "3 orders cancelled". `said` are the line's words. */
export function isPartOfCount(page: Explorer, value: Span, said: string): boolean {
  const UNDONE = /^( \p{Ll}+)? \(?(cancell?ed|refunded|returned|deleted|removed|rejected|declined|failed)\)?$/u;
  if (!/^\d+( \p{L}+)*$/u.test(page.textOf(value))) return false;
  const line = page.lineOf(value);
  const [lead, tail] = [page.text.slice(line.from, value.from), page.text.slice(value.to, line.to)];
  const undone = UNDONE.exec(tail)?.[2];
  return /\d( ?\/ ?| (out )?of )$/.test(lead) || (undone !== undefined && !said.toLowerCase().includes(undone));
}
