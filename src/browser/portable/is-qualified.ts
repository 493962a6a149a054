import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";

/** Whether the words beside a value make it less than the value: an end of a range, a stage, an aside or an offer. */
export function isQualified(page: Explorer, value: Span, label?: string): boolean {
  const line = page.lineOf(value);
  const [lead, tail] = [page.text.slice(line.from, value.from), page.text.slice(value.to, line.to)];
  if (/\b(mark|set|flag|move|change|assign)( \p{L}+)? (as|to) $/iu.test(lead)) return true;
  if (/^ \(?(in part|partly|partially)\b/i.test(tail)) return true;
  const words = page.textOf(value);
  // "Admin revoked", "0 in stock".
  if (/^\D+$/.test(words) && (/^ \p{Ll}+ed$|^: 0$/u.test(tail) || /(^|\s)0 $/.test(lead))) return true;
  // A sum that is saved, charged on top, or offered as another way to pay is no price.
  const aside = /\b(save|was|rrp|msrp|or|payments of):? $/i.exec(lead) ?? /^ (off|shipping|delivery)\b/i.exec(tail);
  if (/\p{Sc}/u.test(words) && aside && (!label || /^(at|price|cost)$/i.test(label))) return true;
  // "Assigned by Ann" is not "assigned to Ann", and "in reply to Ann" is not "by Ann".
  const link = /\b(by|from|to) $/i.exec(lead)?.[1]?.toLowerCase();
  if (link && link !== "to" && /^(assignee|\w+ed to)$/i.test(label ?? "")) return true;
  if (link === "to" && /^(author|\w+ed by)$/i.test(label ?? "")) return true;
  if (!label || /^(by|to|for|from|on|at|in|of)$/.test(label)) return false;
  if (/(→|➔|[>›»]) ?$/.test(lead) || /^ ?(→|➔|-?[>›»]) ?[\p{L}\p{N}\p{Sc}]/u.test(tail)) return true;

  if (/\p{L}/u.test(words)) {
    // A button beside a cell's own words offers another state.
    const around = page.around(value);
    const [button, cell] = [
      around.find(({ kinds }) => kinds.includes("button")),
      around.find(({ tag }) => tag === "td"),
    ];
    return Boolean(button && cell && /\p{L}/u.test(page.textOf(cell).replace(page.textOf(button), "")));
  }
  if (/\d[^()]*\([^()]*$/.test(lead) && !lead.slice(lead.lastIndexOf("(")).toLowerCase().includes(label.toLowerCase()))
    return !tail.toLowerCase().includes(label.toLowerCase());
  // A part of a sum that is worked out.
  if (/total/i.test(label) && (/\d ?[×x*] ?$|\bwas $/.test(lead) || /= ?\p{Sc}?\d/u.test(tail))) return true;
  if (/\d (out )?of $/.test(lead)) return !tail.toLowerCase().includes(label.toLowerCase());
  if (!/\p{Sc}/u.test(words)) return /\d ?(–|to) ?$/.test(lead) || /^ ?(–|to) ?\d/.test(tail);
  return (
    /\b(from|up to|starting at|over|under) $|\p{Sc}[\d.,]+ ?(–|-|to) ?$/iu.test(lead) ||
    /^ ?(–|-|to) ?\p{Sc}\d/u.test(tail)
  );
}
