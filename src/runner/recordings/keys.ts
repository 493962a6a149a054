import { BASE_URL, type BaseUrls, trimmed } from "../../model/address";
import type { Entry } from "../../model/recording";
import type { Line } from "../../model/test";

export type Key = Pick<Entry, "line" | "occurrence">;

export function basePattern({ active, configured }: BaseUrls): RegExp | undefined {
  const bases = [active, configured].flatMap((base) => (base ? RegExp.escape(trimmed(base)) : []));
  return bases.length ? new RegExp(`(?:${bases.join("|")})(?![\\w.:-]*\\w)`, "g") : undefined;
}

/** An entry goes by its line's text and occurrence, so editing one line leaves the others recorded. */
export function keysOf(lines: Line[], bases: BaseUrls): Key[] {
  const pattern = basePattern(bases);
  const counts = new Map<string, number>();
  return lines.map(({ text }) => {
    const line = pattern ? text.replace(pattern, `{{${BASE_URL}}}`) : text;
    const count = (counts.get(line) ?? 0) + 1;
    counts.set(line, count);
    return { line, occurrence: count > 1 ? count : undefined };
  });
}

export function entryFor({ line, occurrence }: Key, entries: Entry[] = []): Entry | undefined {
  return entries.find((entry) => entry.line === line && entry.occurrence === occurrence);
}
