import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import { isAbout } from "./is-about";
import type { Block, Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";
import { spanAfterTitle } from "./span-after-title";
import { spansAtEdge } from "./spans-at-edge";
import { spansWithout } from "./spans-without";

export type SaidPlace = { kind?: string; name?: string; isPlain?: boolean; side?: string };

/** The parts of a page that a line's words for a place may mean, within some others. There are none if it has no such. */
export function spansOfPlace(page: Explorer, { kind, name, isPlain, side }: SaidPlace, scope: Span[]): Span[] {
  const blocks = page.blocks.filter((block) => page.isWithin(block, scope) && block.box.right > block.box.left);
  const ofKind = (...kinds: string[]) => blocks.filter((block) => kinds.some((one) => block.kinds.includes(one)));
  const firstOf = (...ways: (() => Span[])[]): Span[] => {
    for (const way of ways) {
      const spans = way();
      if (spans.length > 0) return spans;
    }
    return [];
  };
  const fitOf = fitOfLabel(name ?? "", "");
  const roots = rootsOfWords(name ?? "");
  const isMarked = ({ marks, tag }: Block) =>
    [...marks.split(" "), tag === "article" ? "article" : ""].some((mark) => {
      const own = rootsOfWords(mark);
      return roots.every((word) => own.includes(word)) && !own.some((word) => /^(no|not|non|add|empt)$/.test(word));
    });

  if (kind === "edge") return spansAtEdge(page, side, scope);
  if (kind === "field") {
    const entries = ofKind("entry");
    const rated = entries.map((field) => ({ field, fit: fitOf(field.name ?? "") ?? 3 }));
    const best = Math.min(2, ...rated.map(({ fit }) => fit));
    // All that stands with a field, and with no other.
    return rated
      .filter(({ fit }) => fit === best)
      .map(({ field }) => {
        let own = field;
        const isAlone = (outer?: Block) =>
          outer && entries.every((other) => other === field || !page.isWithin(other, [outer]));
        while (isAlone(page.blocks[own.parent]) && own.tag !== "form") own = page.blocks[own.parent] as Block;
        const next = entries.find((other) => other.from > field.to)?.from ?? page.blocks[own.parent]?.to ?? own.to;
        return { from: side === "bottom" ? field.to : own.from, to: own === field ? next : own.to };
      });
  }
  if (kind && kind !== "list" && kind !== "column") {
    const { right = 0 } = page.blocks[0]?.box ?? {};
    const isOnSide = ({ box }: Block) =>
      ({ left: box.left < right / 3, right: box.right > right / 1.5, top: box.top < 200, bottom: box.top > 200 })[
        side ?? ""
      ] ?? true;
    const kinds = { header: ["header"], navigation: ["navigation", "header"], menu: ["menu", "navigation", "sidebar"] }[
      kind
    ];
    // A table has a footer of its own.
    const isFoot = ({ tag, marks }: Block) =>
      kind === "footer" && (tag === "tfoot" || /\bpag(er|inat\w+)\b/.test(marks));
    const all = [[...ofKind(...(kinds ?? [kind])), ...blocks.filter(isFoot)], kind === "sidebar" ? ofKind("aside") : []]
      .map((some) => some.filter(isOnSide))
      .find(({ length }) => length > 0);
    if (!all) return kind === "main" && !name ? scope : [];
    if (!name) return kind === "header" ? [...all, ...blocks.filter(({ tag }) => tag === "h1")] : all;
    const titles = page.lines.filter((line) => fitOf(page.textOf(line)) !== undefined);
    const isTitled = (block: Block) => titles.some((title) => page.isWithin(title, [block]));
    const named = all.filter((block) => isMarked(block) || fitOf(block.name ?? "") !== undefined || isTitled(block));
    const isTopic = roots.every((word) => rootsOfWords(page.topics).includes(word));
    return named.length === 0 && isTopic && kind === "form" ? all : named;
  }
  if (!name) return scope;

  const byName = (fits: (fit?: number) => boolean) => () => {
    const named = blocks.filter((block) => block.name && !block.kinds.includes("hint") && fits(fitOf(block.name)));
    const cells = named.filter(({ parent }) => page.blocks[parent]?.item);
    if (kind === "column" && cells.length > 0) return cells;
    const titles = page.lines.filter((line) => page.isWithin(line, scope) && fits(fitOf(page.textOf(line))));
    const isTitle = (line: Span) =>
      page.isIn(line, "heading") ||
      page.around(line).some(({ tag }) => tag === "summary") ||
      (!page.isIn(line, "control", "entry", "hint", "columnHeader", "navigation", "breadcrumb") &&
        (page.isIn(line, "label") || !page.around(line).some(({ item }) => item?.isSure && item.isRich)));
    const headings = titles.filter((line) => page.isIn(line, "heading"));
    const under = (headings.length > 0 ? headings : titles.filter(isTitle)).flatMap(
      (title) => spanAfterTitle(page, title, true) ?? [],
    );
    const regions = named.filter((block) => !block.kinds.some((one) => /control|entry/.test(one)));
    // "The authors list" is no column of that name.
    return [...under, ...regions.filter((block) => kind !== "list" || !cells.includes(block))];
  };
  // What stands under "Deleted users" is not the user list.
  const NARROWING =
    /\b(?!registered|saved|listed|created|added)(\p{L}{3,}ed|pending|a?waiting|inactive|former|recent|popular|similar|other|old)\b/iu;
  const narrowed = blocks
    .filter((block) => block.kinds.includes("heading") && block.tag !== "h1" && fitOf(page.textOf(block)) === 2)
    .filter((heading) => NARROWING.test(page.textOf(heading)) && !NARROWING.test(name))
    .flatMap((heading) => spanAfterTitle(page, heading, true) ?? []);
  const unnarrowed = (): Span[] => {
    const rest = spansWithout(scope, narrowed);
    return narrowed.length === 0 || blocks.some((block) => block.item?.isSure && page.isWithin(block, rest))
      ? rest
      : [];
  };
  const isWhole = (block: Block) =>
    block.to > block.from && !block.kinds.includes("control") && !/^(html|body)$/.test(block.tag);
  const isOpenTab = (block: Block) => block.kinds.includes("current") && (fitOf(page.textOf(block)) ?? 2) < 2;
  // An app may draw one page under the address of another.
  const sorts = blocks.filter((block) => block.tag === "h1" && /^\p{L}+[^su\P{L}]s$/u.test(page.textOf(block)));
  const isHeadedOtherwise = sorts.length > 0 && !isAbout(name, [...sorts.map(page.textOf), "results"]);
  const isTopic =
    (kind === "list" || !isHeadedOtherwise) && roots.every((word) => rootsOfWords(page.topics).includes(word));
  // The list on a page of "Projects" is not the task list.
  const isOfOthers = isHeadedOtherwise && !isAbout(name, [page.topics, page.text, ...blocks.map(({ marks }) => marks)]);
  return firstOf(
    byName((fit) => fit !== undefined && fit < 2),
    () => (kind !== "column" && blocks.some(isOpenTab) ? scope : []),
    () => (kind === "list" && ((isPlain && !isOfOthers) || isTopic) ? unnarrowed() : []),
    narrowed.length > 0 ? () => [] : byName((fit) => fit === 2),
    () => blocks.filter((block) => narrowed.length === 0 && isWhole(block) && isMarked(block)),
    () => (kind !== "column" && isTopic ? unnarrowed() : []),
  );
}
