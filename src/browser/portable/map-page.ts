import { collectionsIn } from "./collections-in";
import { hasMorePages } from "./has-more-pages";
import { hasVirtualList } from "./has-virtual-list";
import { indexDrawnText } from "./index-drawn-text";
import { kindsOfBlock } from "./kinds-of-block";
import { type Area, perceive } from "./perceive";

/** A stretch of a map's text. */
export type Span = { from: number; to: number };
/** `group` is the same for all of one make. `isSure`: it is a record, and no layout. `isPartial`: there may be more. */
export type Membership = { group: string; isSure: boolean; isRich: boolean; isNested: boolean; isPartial: boolean };
export type Block = Span & {
  /** Its parent's position among the blocks, which are in the order of the markup. */
  parent: number;
  tag: string;
  kinds: string[];
  /** The words in its markup. */
  marks: string;
  /** The label of a field or a region, or the header of a cell's column. */
  name?: string;
  box: Area;
  /** Those of a closed list. One that `isIdle` cannot be chosen, or stands for no choice. */
  options?: { label: string; isIdle: boolean }[];
  item?: Membership;
};
/** `topics` are the page's titles and its path. `leftOver` has the messages from before the last action. */
export type PageMap = { text: string; blocks: Block[]; topics: string; leftOver: string };

/** Runs in the page. All that is seen as one text, with what fields hold and icons say, and the blocks that it is in. */
export function mapPage(root: Element): PageMap {
  const drawn = indexDrawnText([root]);
  const written = new Map<Node, string>();
  let gap = "";
  for (const { text, source } of perceive([root], { traced: true })[0]?.runs ?? []) {
    if (source) written.set(source.node, gap + text);
    gap = source ? "" : gap === "\n" || text.includes("\n") ? "\n" : " ";
  }

  // Such a block is a record, though it may have no neighbour.
  const RECORD = "[draggable=true], [class*=draggable i], [class*=list-row i], [class*=table-row i]";
  const items = new Map<Element, Membership>();
  const names = new Map<Element, string>();
  const emptied = new Set<Element>();
  for (const candidate of collectionsIn([root], drawn)) {
    const { form, holder, members, strays, headers, isRich, isNested, isLayout } = candidate;
    if (members.length === 0 && !isNested) emptied.add(holder);
    const isMarked = (one: Element) =>
      one.matches(`${RECORD}, li, article, [role=listitem], [class*=card i], [class*=item i]`);
    if (holder.closest("th") && !isNested) continue;
    if ((isLayout && form !== "rows") || (form === "lone" && !members.every(isMarked))) continue;
    const isSure = form === "rows" || form === "list" || (isRich && (members.length > 2 || members.every(isMarked)));
    const isCard = isRich && members.every((one) => one.matches(RECORD));
    // A column's counters are no part of its name.
    const titles = headers.map((header) =>
      (drawn.textOf(header) || header.textContent.trim()).replace(/\n\P{L}*$/u, ""),
    );
    const group = [holder.localName, holder.classList[0], members[0]?.localName, isNested, ...titles].join(" ");
    const isPartial = isSure && !isNested && (strays.length > 0 || hasMorePages(candidate) || hasVirtualList([holder]));
    for (const member of members) {
      if (!isLayout)
        items.set(member, { group, isSure: isCard || (isSure && form !== "lone"), isRich, isNested, isPartial });
      const cells = headers.length > 0 ? drawn.childrenOf(member) : [];
      const isOver = (cell: Element) => (header: Element) => {
        const [{ left, width }, over] = [cell.getBoundingClientRect(), header.getBoundingClientRect()];
        return left + width / 2 > over.left && left + width / 2 < over.right;
      };
      for (const [index, cell] of cells.entries())
        names.set(cell, titles[cells.length === headers.length ? index : headers.findIndex(isOver(cell))] ?? "");
    }
  }

  // One card in a column is as much a card as those in the next.
  const sure = new Set([...items.values()].flatMap(({ group, isSure, isRich }) => (isSure && isRich ? group : [])));
  for (const item of items.values()) item.isSure ||= item.isRich && !item.isNested && sure.has(item.group);

  const labelOf = (element: Element): string | undefined => {
    const labelled = document.getElementById(element.getAttribute("aria-labelledby") ?? "");
    const label = (element as HTMLInputElement).labels?.[0] ?? labelled;
    const own = element.ariaLabel ?? element.getAttribute("placeholder") ?? element.getAttribute("data-label");
    return (label && drawn.textOf(label)) || own || undefined;
  };
  const entryOf = (field: Element): string => {
    if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(", ");
    const { type, checked, value = (field as HTMLElement).innerText } = field as HTMLInputElement;
    return /checkbox|radio/.test(type) ? (checked ? "ticked" : "unticked") : type === "password" ? "•" : value;
  };
  const hintOf = (element: Element): string => {
    if (element instanceof HTMLImageElement && element.naturalWidth === 0) return "";
    const sources = ["aria-label", "alt", "title", "data-tooltip", "data-original-title", "data-bs-original-title"];
    const own = sources.map((name) => element.getAttribute(name));
    return own.find(Boolean) ?? element.querySelector(":scope > title")?.textContent ?? "";
  };

  let text = "";
  const blocks: Block[] = [];
  const add = (words: string) => {
    const isSpaced = /\s$/.test(text.slice(-1)) || text === "";
    text += isSpaced ? words.replace(/^ +/, "") : words;
  };
  const visit = (element: Element, parent: number) => {
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const marks = ["id", "class", "data-testid", "data-test", "data-cy", "itemprop", "name"];
    const block: Block = {
      ...{ from: text.length, to: text.length, parent, tag: element.localName, kinds: kindsOfBlock(element) },
      marks: marks.flatMap((name) => element.getAttribute(name) ?? []).join(" "),
      name: names.get(element) ?? labelOf(element),
      box: { left, top, right, bottom },
      item: items.get(element),
    };
    if (element instanceof HTMLSelectElement)
      block.options = [...element.options]
        .filter(({ hidden }) => !hidden)
        .map(({ label, value, disabled }) => ({ label, isIdle: disabled || value === "" }));
    if (emptied.has(element)) block.kinds.push("emptied");
    const own = blocks.push(block) - 1;
    const isSeen = () => perceive([element])[0]?.seen;
    const isWordless = drawn.sizeOf(element) === 0 && !element.matches("html, body");
    if (block.kinds.includes("entry")) {
      // A tick box is often hidden under a drawn one.
      const isShown = isSeen() || element.matches("[type=checkbox], [type=radio]");
      if (isShown) add(`\t${entryOf(element).replace(/\s+/g, " ")}\t`);
      else block.kinds = [];
    } else if (isWordless && hintOf(element) && !element.querySelector("input, select, textarea") && isSeen()) {
      block.kinds.push("hint");
      add(`\t${hintOf(element).trim()}\t`);
    } else if (written.has(element)) add(`${written.get(element)}\n`);
    else {
      const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      for (const child of slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes)
        if (child instanceof Element) visit(child, own);
        else add(written.get(child) ?? "");
    }
    const inside = text.slice(block.from);
    block.from += inside.length - inside.trimStart().length;
    block.to = block.from + inside.trim().length;
    const complaint = element === window.pageView.refusedField && window.pageView.refusedField?.validationMessage;
    if (!complaint) return;
    blocks.push({
      ...block,
      from: text.length + 1,
      to: text.length + 1 + complaint.length,
      kinds: ["notice", "error"],
    });
    add(`\n${complaint}\n`);
  };
  visit(root, -1);
  const titles = [...document.querySelectorAll("h1")].map(drawn.textOf);
  // An app that draws its own pages often leaves the window's title as it was.
  const topics = [titles.some(Boolean) ? "" : document.title, location.pathname, location.hash, ...titles].join("\n");
  return { text, blocks, topics, leftOver: window.pageNotices?.leftOver() ?? "" };
}
