// Wording that several memory commands share.

import { counted, flat, type Look, paint } from "../../src/base/table";
import type { Imported } from "../../src/memory/import";
import { type Entry, SHORT_ID } from "../../src/memory/reports/entries";

const INDENT = " ".repeat(SHORT_ID + 2);

export function describeEntry({ id, kind, domain, page, text, timesSeen, lastSeen, local }: Entry, look: Look): string {
  const seen = `seen ${timesSeen === 1 ? "on" : `${timesSeen} times, last on`} ${lastSeen.slice(0, 10)}${local ? ", local only" : ""}`;
  const head = `${paint(look, "cyan", flat(id.slice(0, SHORT_ID)))}  ${kind} on ${flat(domain + page)}`;
  const width = Math.max((look.width ?? Infinity) - INDENT.length, 20);
  const body = look.width ? Bun.wrapAnsi(flat(text), width, { hard: true }) : flat(text);
  return `${head}  ${paint(look, "dim", seen)}\n${body.replace(/^/gm, INDENT)}`;
}

export function describeImport({ imported, known, skipped, waiting }: Imported): string {
  const counts = [
    `Took in ${counted(imported, "session")}.`,
    known > 0 && `Memory had ${known} already.`,
    skipped.length > 0 && `Skipped ${skipped.length}.`,
    waiting > 0 && `Waiting for a commit: ${counted(waiting, "row")}.`,
  ];
  const named = skipped.map(({ path, reason }) =>
    flat(`Skipped: ${reason.includes(path) ? reason : `${path}: ${reason}`}`),
  );
  return [...named, counts.filter(Boolean).join(" ")].join("\n");
}
