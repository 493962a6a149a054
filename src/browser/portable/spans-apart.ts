import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import { listingOf } from "./listing-of";
import type { Block, Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";
import { spanAfterTitle } from "./span-after-title";
import type { SaidPlace } from "./spans-of-place";
import { spansWithout } from "./spans-without";

/** The sections that have other things than those that a page or a place is about: "Trash", "You may also like". */
export function spansApart(page: Explorer, scope: Span[], place?: SaidPlace): Span[] {
  const OTHERS =
    /^(deleted|removed|trash(ed)?|archived?|related|similar|popular|recommended|suggested|other|former)\b|\b(recently (viewed|deleted)|also (like|bought|viewed)|bought together|for later)\b/i;
  const says = (text: string, words: string) => rootsOfWords(words).every((word) => rootsOfWords(text).includes(word));
  const headings = page.blocks.filter(
    (block) =>
      block.kinds.includes("heading") &&
      block.to > block.from &&
      !page.isIn(block, "header", "navigation") &&
      !page.around(block).some(({ item }) => item?.isSure && !item.isNested && block.tag !== "h2"),
  );
  const first = headings.find((heading) => !page.isIn(heading, "sidebar"));
  const isMeant = (heading: Block) =>
    heading === first || heading.tag === "h1" || says(page.topics, page.textOf(heading));
  const sections = headings.flatMap((heading) => {
    const span = page.isWithin(heading, scope) && !isMeant(heading) && spanAfterTitle(page, heading, true);
    const isList = span && page.blocks.some((block) => block.item && page.isWithin(block, [span]));
    return isList ? [{ ...span, title: page.textOf(heading) }] : [];
  });
  const { kind, name = "" } = place ?? {};
  const apart = sections.filter(({ title }) => OTHERS.test(title) && !OTHERS.test(name));
  if (kind !== "list" || !name || !says(page.topics, name)) return apart;

  // Where the list that the page is about comes right under its title, one with a title of its own is another.
  const unnamed = sections.filter(
    ({ title }) => (fitOfLabel(name, "")(title) ?? 2) === 2 && !/\b(summary|totals?)\b/i.test(title),
  );
  const [rest, items] = [spansWithout(scope, sections), listingOf(page, scope).lists.flat()];
  const saysNone = (text: string) =>
    /^(nobody|nothing)\b|\bis empty\b/i.test(text) || says(/^no \S+/i.exec(text)?.[0] ?? "", name);
  const hasOwn = [...items, ...page.lines.filter((line) => saysNone(page.textOf(line)))].some((one) =>
    page.isWithin(one, rest),
  );
  return hasOwn ? [...apart, ...unnamed] : apart;
}
