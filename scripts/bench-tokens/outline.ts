// Reads replies as a model would. Both servers write a page as an indented list.
import type { Check, Element } from "./flows";

/** Leaves out the rest of a reply, which may echo what was asked for. */
export function outlineLines(reply: string): string[] {
  return reply.split("\n").filter((line) => /^ *- '?[a-z]/.test(line));
}

/** The line at `index` and those indented under it. */
function branchAt(lines: string[], index: number): string[] {
  const depth = (line = ""): number => line.search(/\S/);
  const end = lines.findIndex((line, at) => at > index && depth(line) <= depth(lines[index]));
  return lines.slice(index, end < 0 ? undefined : end);
}

/** The smallest branch that starts with `role` and holds `text`. */
export function branchWith(lines: string[], role: string, text: string): string[] | undefined {
  return lines
    .map((_, index) => branchAt(lines, index))
    .findLast(([head = "", ...rest]) => hasRole(head, role) && [head, ...rest].join().includes(text));
}

const hasRole = (line: string, role: string): boolean => new RegExp(`^ *- '?${role}\\b`).test(line);

export const refOn = (line = ""): string | undefined => /\[ref=(\w+)\]/.exec(line)?.[1];

export function lineOf(reply: string, { role, name, record = "" }: Element): string | undefined {
  const lines = outlineLines(reply);
  const start = lines.findIndex((line) => line.includes(record));
  if (start >= 0) return lines.slice(start).find((line) => hasRole(line, role) && line.includes(`"${name}"`));
}

export function holds(reply: string, { row, text, not = false }: Check): boolean {
  const lines = outlineLines(reply);
  const scope = row ? branchWith(lines, "row", row) : lines;
  return scope !== undefined && scope.join("\n").includes(text) !== not;
}
