// Changes to a spec's text. The editor's page uses this too.

/** The one stretch of `before` that differs, and what stands in its place. */
export function changeBetween<Part>(
  before: ArrayLike<Part>,
  after: ArrayLike<Part>,
): { from: number; to: number; end: number } {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (tail < most - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from: head, to: before.length - tail, end: after.length - tail };
}

/** Both changes to `base`, or nothing where they touch the same rows. */
export function merged(base: string, mine: string, theirs: string): string | undefined {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const rows = base.split("\n");
  const changeTo = (text: string): { from: number; to: number; rows: string[] } => {
    const own = text.split("\n");
    const { from, to, end } = changeBetween(rows, own);
    return { from, to, rows: own.slice(from, end) };
  };
  const [a, b] = [changeTo(mine), changeTo(theirs)];
  const [first, second] = a.from < b.from ? [a, b] : [b, a];
  if (first.from === second.from || first.to > second.from) return;
  return rows
    .toSpliced(second.from, second.to - second.from, ...second.rows)
    .toSpliced(first.from, first.to - first.from, ...first.rows)
    .join("\n");
}

const MARKER = /^(\s*)(?:(\d+)([.)]\s+)|([-*+]\s+))?/;

/** A row's indent and its bullet or number. */
export const markerOf = (row: string): string => MARKER.exec(row)?.[0] ?? "";

export const isBlank = (row: string): boolean => row.trim() === markerOf(row).trim();

/** Without the number or the bullet that Enter has left on the last row. */
export const withoutOpenItem = (text: string): string => text.replace(/(?<=\n)[ \t]*(?:\d+[.)]|[-*+]) $/, "");

/** How the row after this one begins. */
export function nextMarker(row: string): string {
  const [, indent = "", number, stop, bullet = ""] = MARKER.exec(row) ?? [];
  return indent + (number ? `${Number(number) + 1}${stop}` : bullet);
}

/** The text with a line below a row, or in its place if it is blank or says `inPlaceOf`. `row` is then the line's. */
export function withLine(text: string, at: number, line: string, inPlaceOf?: string): { text: string; row: number } {
  const rows = text.split("\n");
  const index = Math.min(at, rows.length) - 1;
  const here = rows[index] as string;
  const said = here.slice(markerOf(here).length);
  if (!here.trim()) rows.splice(index, 0, nextMarker(rows[index - 1] ?? "") + line);
  else if (!said || said === inPlaceOf) rows[index] = markerOf(here) + line;
  else return { text: rows.toSpliced(index + 1, 0, nextMarker(here) + line).join("\n"), row: index + 2 };
  return { text: rows.join("\n"), row: index + 1 };
}
