import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import type { Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";
import { spanAfterTitle } from "./span-after-title";

/**
 * Where a label has its value. A lower `rank` is a surer one. In running text, the value must touch the `edge` that
 * the label is at. With `isSure`, another value there is the app's fault. With `isOther`, the page's label says more, as
 * "Shipping total" does, so the value may be that of something else.
 */
export type Labelled = Span & { rank: number; isSure: boolean; isOther?: boolean; edge?: "from" | "to" };

/** All that goes by some words in a part of a page: as a field, a column, a label, a phrase, or in the markup. */
export function valuesLabelled(page: Explorer, label: string, scope: Span[]): Labelled[] {
  const fitOf = fitOfLabel(label, page.topics);
  const roots = rootsOfWords(label).filter((word) => !/^(the|of|by|to|on|at|in|numb|number|count)$/.test(word));
  const found: Labelled[] = [];
  const add = (
    span: Span | undefined,
    fit: number | undefined,
    way: number,
    edge?: Labelled["edge"],
    isOther = fit === 2 && !edge,
  ) => {
    if (!span || fit === undefined) return;
    found.push({
      from: span.from,
      to: span.to,
      rank: fit === 2 ? way + 4 : way + fit / 2,
      isSure: fit < 2 && !isOther,
      isOther,
      edge,
    });
  };

  for (const block of page.blocks.filter((one) => page.isWithin(one, scope))) {
    const isField = block.kinds.includes("entry");
    if (block.name && !block.kinds.includes("hint")) add(block, fitOf(block.name), isField ? 2 : 1);
    // Several pairs may share a line, each in an element of its own.
    const [pair, name = ""] = /^(\p{Lu}[\p{L} ]{1,30}): (?=[^\n\t:]+$)/u.exec(page.textOf(block)) ?? [];
    const follows = () => page.childrenOf(page.blocks[block.parent]).some(({ to }) => to === block.from - 1);
    if (pair && page.lineOf(block).from < block.from && follows())
      add({ from: block.from + pair.length, to: block.to }, fitOf(name), 0);
    const marks = block.to - block.from < 200 && !block.item?.isRich ? block.marks.split(" ") : [];
    // In "card__price" and "status-open" the other word is that of what holds it, or of its value.
    const isKnown = (word: string) => {
      const outer = page.around(block).filter((one) => one !== block);
      return rootsOfWords([page.topics, page.textOf(block), ...outer.map((one) => one.marks)].join(" ")).includes(word);
    };
    const isMarked = (mark: string) =>
      roots.length > 0 &&
      roots.every((word) => rootsOfWords(mark).includes(word)) &&
      ((fitOf(mark) ?? 2) < 2 || rootsOfWords(mark).every((word) => roots.includes(word) || isKnown(word)));
    if (block.to > block.from && marks.some(isMarked))
      found.push({ from: block.from, to: block.to, rank: 9, isSure: false });
  }

  // Under a table's headers, only the first words of a row can label the rest of it.
  const isLaterCell = (line: Span) =>
    page.around(line).some(({ tag, name, parent, from, to }) => {
      const lead = page.text.slice(page.blocks[parent]?.from, from).replace(/\b(un)?ticked\b/g, "");
      return tag === "td" && name && from === line.from && to === line.to && /\p{L}/u.test(lead);
    });
  const fields = page.blocks.filter(({ kinds }) => kinds.includes("entry"));
  const isTyped = (line: Span) => page.isWithin(line, fields);
  // Its value is what the field holds, and not the hint or the error after that.
  const labelsField = (line: Span) =>
    page.around(line).some(({ tag }) => tag === "label") && fields.some(({ name }) => name === page.textOf(line));
  for (const line of page.lines.filter((one) => page.isWithin(one, scope) && !isTyped(one))) {
    const words = page.textOf(line);
    const part = (from: number, to: number) => ({ from: line.from + from, to: line.from + to });
    const SEGMENT = /(?:(?! [·|•] |[,;] [\p{L} ]{2,20}: ).)+/gu;
    for (const { index, 0: segment } of words.matchAll(SEGMENT)) {
      const end = index + segment.length;
      const [named, name = ""] = /^[·|•,; ]*(\p{L}[^:]{0,40}):(?!\/\/) ?/u.exec(segment) ?? [];
      const isAlone = segment === words && (named ?? segment).length === segment.length;
      const fit = fitOf(named ? name : segment);
      const isLabel = () =>
        !page.isIn(line, "entry", "hint", "columnHeader", "navigation", "button", "option") &&
        !isLaterCell(line) &&
        !labelsField(line);
      if (named && !isAlone) add(part(index + named.length, end), fit, 0);
      else if (isAlone && fit !== undefined && !/\d/.test(words) && isLabel()) {
        const isHeading = page.isIn(line, "heading");
        const isMarked = Boolean(named) || page.isIn(line, "label", "bold");
        const value =
          isMarked || (fit < 2 && !page.isIn(line, "control")) ? spanAfterTitle(page, line, false) : undefined;
        // A page's title is no label for all that the page has.
        const isPage =
          value && page.around(line).some(({ tag }) => tag === "h1") && page.textOf(value).trim().includes("\n");
        if (!isPage) add(value, fit, isMarked && !isHeading ? 0 : 3);
      }
      if (named || roots.length === 0) continue;
      // The words of a field's label may turn up in a sentence that explains it.
      const isProse = /^(\S+ ){9,}\S+\.$/.test(segment);
      if (isProse && found.some((value) => value.isSure && page.isIn(value, "entry"))) continue;

      // "Opened by Ann", "3 comments".
      const all = [...segment.matchAll(/\p{L}+/gu)];
      const at = all.findIndex((_, start) =>
        roots.every((word, step) => rootsOfWords(all[start + step]?.[0] ?? "")[0] === word),
      );
      const [first, last] = [all[at], all[at + roots.length - 1]];
      if (!first || !last) continue;
      const [lead, tail] = [segment.slice(0, first.index), segment.slice(last.index + last[0].length)];
      const [link = ""] = /^(?: (?:by|to|on|at|of|is|in|as))?[ (=#]*/i.exec(tail) ?? [];
      const [hasFigureBefore, hasFigureAfter] = [/\d\S* $/.test(lead), /^[-+\p{Sc}]*\d/u.test(tail.slice(link.length))];
      const [before] = /\p{L}+ $/u.exec(lead) ?? [];
      const blockAt = (offset: number) => page.around(part(index + offset, index + offset + 1))[0];
      const isOther =
        before !== undefined &&
        !/by|to|on|at|in|as/i.test(link) &&
        blockAt(first.index - 2) === blockAt(first.index) &&
        (fitOf(before + label) ?? 2) === 2;
      // In "12 open 3 closed" each figure comes first, and in "Open 12 Closed 3" it comes last.
      const isFigureFirst = hasFigureBefore && (!hasFigureAfter || (/^\W*\d/.test(segment) && link.trim() === ""));
      if (isFigureFirst || (lead && !tail && !hasFigureBefore))
        add(part(index, index + lead.length - 1), isFigureFirst ? 0 : 2, 2, "to");
      if (
        tail.length > link.length &&
        !(isFigureFirst && hasFigureAfter) &&
        !/\b(not|no|never|no longer|not yet|previously|formerly) $/i.test(lead)
      )
        add(part(end - tail.length + link.length, end), hasFigureAfter || link.trim() ? 0 : 2, 2, "from", isOther);
    }
  }
  return found.sort((a, b) => a.rank - b.rank);
}
