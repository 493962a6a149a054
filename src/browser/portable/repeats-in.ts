import { headerOver } from "./header-over";
import type { DrawnText } from "./index-drawn-text";
import { isOfOneMake } from "./is-of-one-make";
import { makeOf } from "./make-of";
import { tableIn } from "./table-in";

/** Things of one make side by side. A `lone` block may be all that is left of some. */
export type Repeat = {
  form: "rows" | "list" | "blocks" | "lone";
  holder: Element;
  members: Element[];
  headers: Element[];
  /** Blocks of another make that stand among them, and may be meant too. */
  strays: Element[];
};

/** Runs in the page. What repeats directly in an element. */
export function repeatsIn(holder: Element, children: Element[], drawn: DrawnText): Repeat[] {
  const repeat = (form: Repeat["form"], members: Element[], strays: Element[] = []): Repeat => {
    const header = form === "lone" && members[0]?.previousElementSibling ? undefined : headerOver(members, drawn);
    const rest = members.filter((member) => member !== header);
    return { form: header ? "rows" : form, holder, members: rest, strays, headers: [...(header?.children ?? [])] };
  };
  if (holder.matches("table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]")) {
    const { rows, headers } = tableIn(holder, drawn);
    const isOnlyHeader = holder.matches("table:has(> thead):not(:has(> tbody, > tr))") && holder.nextElementSibling;
    return isOnlyHeader || !holder.checkVisibility()
      ? []
      : [{ form: "rows", holder, members: rows, headers, strays: [] }];
  }
  if (holder.matches("thead, tbody, tfoot, tr, [role=row], [role=rowgroup], select, svg, dl, p")) return [];

  const isPicture = (one: Element) => (one.matches("img") ? one : one.querySelector("img"))?.checkVisibility();
  const shown = children.filter((child) => drawn.sizeOf(child) > 0 || isPicture(child));
  const blocks = shown.filter((child) => !child.matches("h1, h2, h3, h4, h5, h6, legend, [role=heading]"));
  const marked = blocks.filter((child) => child.matches("li, article, [role=listitem], [role=article], [role=option]"));
  const isList = holder.matches("ul, ol, [role=list], [role=feed]") && holder.checkVisibility();
  if (isList && (marked.length === blocks.length || marked.length === 0)) return [repeat("list", blocks)];

  const straysAmong = (members: Element[]) => {
    const own = new Set(members);
    const [model] = members as [Element];
    const [start, end] = [blocks.indexOf(model), blocks.indexOf(members.at(-1) ?? model)];
    const isCut = (other: Element) => {
      const [box, like] = [other.getBoundingClientRect(), model.getBoundingClientRect()];
      const isTile = like.width < holder.getBoundingClientRect().width * 0.6 && Math.abs(box.width - like.width) < 2;
      const heading = model.querySelector("h2, h3, h4, h5, h6")?.localName;
      return isTile || Boolean(heading && other.querySelector(heading));
    };
    return blocks.filter((other, index) => {
      if (own.has(other) || drawn.sizeOf(other) < Math.min(2, drawn.sizeOf(model))) return false;
      return (index > start && index < end) || (drawn.sizeOf(model) > 1 && isCut(other));
    });
  };
  if (blocks.length === 1) return [repeat("lone", blocks)];
  if (marked.length > 1) return [repeat("list", marked, straysAmong(marked))];
  if (marked.length === 1) return [repeat("lone", marked, straysAmong(marked))];
  // Words with links or stress in them are a sentence.
  if ([...holder.childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data))) return [];

  const repeats: Repeat[] = [];
  let rest = blocks.map((element) => ({ element, make: makeOf(element) }));
  const commonestFirst = [...Map.groupBy(rest, ({ make }) => make.key).values()].sort((a, b) => b.length - a.length);
  for (const [model] of commonestFirst.slice(0, 12)) {
    if (!model || !rest.includes(model)) continue;
    const { alike = [], others = [] } = Object.groupBy(rest, ({ make }) =>
      make.key === model.make.key || isOfOneMake(model.make, make) ? "alike" : "others",
    );
    if (alike.length < 2) continue;
    const members = alike.map(({ element }) => element);
    repeats.push(repeat("blocks", members, straysAmong(members)));
    rest = others;
  }
  // The last row that is left may stand beside the list's own bar.
  const rows = blocks.filter((child) => child.matches("[class*=list-row i], [class*=table-row i]"));
  return repeats.length === 0 && rows.length === 1 ? [repeat("lone", rows)] : repeats;
}
