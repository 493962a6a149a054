import type { Explorer } from "./explore-map";
import type { Block, Span } from "./map-page";

/** What a label or a heading stands for: the next cell or block or, with `isWide`, all that is under it. */
export function spanAfterTitle(page: Explorer, title: Span, isWide: boolean): Span | undefined {
  const around = page.around(title);
  const heading = around.find(({ kinds }) => kinds.includes("heading"));
  const levelOf = ({ tag }: Block) => Number(/^h(\d)$/.exec(tag)?.[1] ?? 6);
  const own = around[0];
  const isBoldLine = (block?: Block) => {
    const parent = page.blocks[block?.parent ?? -1];
    return block && /^(b|strong)$/.test(block.tag) && parent?.tag === "p" && page.isWithin(parent, [block]);
  };
  const isPeer = (block: Block) =>
    heading
      ? block.kinds.includes("heading") && levelOf(block) <= levelOf(heading)
      : block.kinds.includes("heading") ||
        (isWide && isBoldLine(own) && isBoldLine(block)) ||
        (block.tag === own?.tag && (own.tag === "dt" || (own.marks !== "" && block.marks === own.marks)));
  const startsWithPeer = (block: Block) => {
    const first = page.around({ from: block.from, to: block.from + 1 });
    const inner = first.slice(0, first.indexOf(block) + 1);
    // The title of a card under the heading does not end what that heads.
    return block.to > block.from && inner.some(isPeer) && !inner.some(({ item }) => item?.isSure);
  };

  for (const [depth, block] of around.entries()) {
    const parent = around[depth + 1];
    if (!parent || /^(html|body)$/.test(block.tag)) return;
    const siblings = page.childrenOf(parent);
    const later = siblings.slice(siblings.indexOf(block) + 1).filter(({ tag }) => !/^(br|hr|svg|i)$/.test(tag));
    const rest = { from: block.to, to: parent.to };
    const lead = { from: parent.from, to: block.from };
    if (/^t[hd]$/.test(block.tag) && siblings.length > 1) return isWide && !page.textOf(rest).trim() ? undefined : rest;
    if (!/[\p{L}\p{N}]/u.test(page.textOf(rest))) {
      // A tile has its figure above its label.
      if (!isWide && /^[^\p{L}\n]*\d[^\p{L}\n]*\s*$/u.test(page.textOf(lead))) return lead;
      if (later.length > 0 && !page.textOf(lead).trim() && !heading) return rest;
      if (page.textOf(lead).trim() && !heading) return;
      continue;
    }
    // In a flat run that starts with a figure and ends with a label, each figure comes first.
    const isFigure = (one?: Block) => one !== undefined && /^[^\p{L}]*\d[^\p{L}]*$/u.test(page.textOf(one));
    const previous = siblings[siblings.indexOf(block) - 1];
    if (!isWide && [siblings[0], previous, later[0]].every(isFigure) && !isFigure(siblings.at(-1))) return previous;
    const end = later.find(startsWithPeer)?.from ?? parent.to;
    if (!isWide && !heading) {
      const [next] = later;
      const isLoose = !next || page.textOf({ from: block.to, to: next.from }).replace(":", "").trim() !== "";
      const line = page.lines.find(({ to }) => to > block.to + 1);
      return { from: block.to, to: block.tag === "dt" ? end : isLoose ? (line?.to ?? end) : next.to };
    }
    // What stands beside a title, such as a counter or a button, is still its bar.
    const isBar = later.every(({ box }) => box.top < block.box.bottom - 2) && parent.to - block.to < 40;
    if (!isBar || !isWide) return { from: block.to, to: end };
  }
}
