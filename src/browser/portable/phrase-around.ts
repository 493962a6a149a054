import type { Explorer } from "./explore-map";
import type { Span } from "./map-page";
import type { Saying } from "./stands-alone";

/**
 * The words before and after a value that are said in one breath with it. Punctuation ends the phrase. So do the edge
 * of an element and the title of the `item`, unless the sentence plainly runs on across them.
 */
export function phraseAround(page: Explorer, value: Span, { item, isName }: Saying): { lead: string; tail: string } {
  const RUNS_INTO =
    /(\b(of|to|as|by|for|from|than|or|be|been|is|was|over|under|about|almost|least|most|save|nearly|partly|partially)|\d ?[-–−+×x/]|[→➔<>›»]) ?$/iu;
  const RUNS_ON = /^ ?((is|are|was|were|has|have|will|off|in part)\b|['’]s\b|[→➔>›»]|[-–−+=] ?\p{Sc}?\d|\p{Ll}+ed$)/u;
  const isFigure = /^\W*\d/.test(page.textOf(value));
  // A record may have several values, but "Tea and Milk" may be the name of one.
  const AND = isName ? "" : String.raw`| and (?=\p{Lu})|(?<=\band) $`;
  const BREAK = ` ?[·|•] ?|[,;.!] (?!then|but|not)${AND}`;
  // Between two figures, a dash makes a range.
  const [afterNoFigure, beforeNoFigure] = isFigure ? [String.raw`(?<!\d)`, String.raw`(?!\p{Sc}?\d)`] : ["", ""];
  const opening = new RegExp(`${BREAK}|${afterNoFigure} [-–—] `, "u");
  const closing = new RegExp(`${BREAK}| [-–—] ${beforeNoFigure}`, "u");

  const line = page.lineOf(value);
  const isStress = ({ tag }: { tag: string }) => /^(mark|em)$/.test(tag);
  const own = page.blocks.filter((block) => block.to > block.from && !isStress(block) && page.isWithin(block, [line]));
  // A figure is part of the bare text around it, even in an element of its own.
  const edges = own
    .filter((block) => !isFigure || !page.isWithin(block, [value]))
    .flatMap(({ from, to }) => [from, to]);
  const from = Math.max(line.from, ...edges.filter((at) => at <= value.from));
  const to = Math.min(line.to, ...edges.filter((at) => at >= value.to));

  const [before, after] = [page.text.slice(line.from, value.from), page.text.slice(value.to, line.to)];
  const [near, next] = [page.text.slice(from, value.from), page.text.slice(value.to, to)];
  const isTitle = item !== undefined && !/\p{L}/u.test(page.text.slice(item.from, from).replace(/(un)?ticked/, ""));
  const lead = near.trim() && !isTitle ? near : RUNS_INTO.test(before) ? before : "";
  const tail = next.trim() ? next : RUNS_ON.test(after) ? after : "";
  return { lead: lead.split(opening).at(-1) ?? "", tail: tail.split(closing)[0] ?? "" };
}
