import type { DrawnText, Piece } from "./index-drawn-text";
import { isUnanswered } from "./is-unanswered";

/** A text of its own in an item. `marks` are the words in its markup, and `time` is the date that this gives. */
export type Field = {
  text: string;
  marks: string;
  isControl?: boolean;
  isStruck?: boolean;
  isUnsaved?: boolean;
  time?: string;
};
export type Control = { kind: string; name: string; isOff: boolean };
/** `cells` has a text for each column, or null where the row has no cell under it. */
export type Item = { title: string; fields: Field[]; cells: (string | null)[]; controls: Control[] };

/** Runs in the page. What one row or card shows. */
export function describeItem(item: Element, headers: Element[], drawn: DrawnText): Item {
  const upTo = (inner: Element) => {
    const all: Element[] = [];
    for (let one: Element | undefined = inner; one && one !== item; one = drawn.parentOf(one)) all.push(one);
    return all;
  };
  const isStruck = (element: Element) => getComputedStyle(element).textDecorationLine.includes("line-through");
  const isStress = (element: Element) => element.matches("mark, b, strong, em, i, u, sup, span:not([class])");
  const continues = (before: Piece, { text, parent, gap }: Piece) => {
    if (gap === "\n" || isStruck(parent) !== isStruck(before.parent)) return false;
    const isInWord = !gap && /(\p{L}\p{Ll}|[\p{Sc}\d][\d.,]|[.,]\d|\d[\p{Sc}%]$)/uy.test(before.text.slice(-1) + text);
    const [inner, outer] = parent.contains(before.parent) ? [before.parent, parent] : [parent, before.parent];
    return isInWord || inner === outer || (inner.parentElement === outer && isStress(inner));
  };

  const found: (Field & { around: Element[] })[] = [];
  const pieces = drawn.piecesIn(item);
  for (const [index, piece] of pieces.entries()) {
    const [before, last] = [pieces[index - 1], found.at(-1)];
    if (before && last && continues(before, piece)) {
      last.text += piece.gap + piece.text;
      continue;
    }
    const around = upTo(piece.parent);
    const own = around.filter((one, depth) => depth === 0 || drawn.sizeOf(one) <= 3);
    const names = ["class", "itemprop", "data-testid", "data-test", "data-label", "data-field", "aria-label", "title"];
    found.push({
      around,
      text: piece.text,
      marks: own.flatMap((one) => names.flatMap((name) => one.getAttribute(name) ?? [])).join(" "),
      isControl: own.some((one) => one.matches("a, button, input, [role=button]")) || undefined,
      isStruck: around.some(isStruck) || undefined,
      time: around.find((one) => one.localName === "time")?.getAttribute("datetime") ?? undefined,
    });
  }
  const inputs = [...item.querySelectorAll<HTMLInputElement>("input, select, textarea")];
  for (const input of inputs) {
    if (/^(hidden|password|checkbox|radio|button|submit|reset|file)$/.test(input.type)) continue;
    const text = input instanceof HTMLSelectElement ? (input.selectedOptions[0]?.label ?? "") : input.value;
    const marks = [input.name, input.ariaLabel, input.labels?.[0]?.textContent].join(" ");
    if (text && input.checkVisibility())
      found.push({ around: upTo(input), text, marks, isUnsaved: isUnanswered(input) || undefined });
  }

  const worded = found.filter(({ text }) => /\p{L}/u.test(text));
  const title =
    worded.find(({ around }) => around.some((one) => one.matches("h1, h2, h3, h4, h5, h6, [role=heading]"))) ??
    worded.find(({ marks }) => /(^|[^a-z])(title|name)($|[^a-z])/i.test(marks)) ??
    worded.find(({ around }) => !around.some((one) => one.matches("button"))) ??
    found[0];
  // A task that is struck through is done, and still goes by its name.
  if (title) title.isStruck = undefined;

  const children = headers.length > 0 ? drawn.childrenOf(item) : [];
  const cellUnder = (header: Element, index: number) => {
    if (children.length === headers.length) return children[index];
    const { left, right } = header.getBoundingClientRect();
    return children.find((cell) => {
      const box = cell.getBoundingClientRect();
      return box.left + box.width / 2 > left && box.left + box.width / 2 < right;
    });
  };
  const cells = headers.map(cellUnder).map((cell) => {
    if (!cell) return null;
    const inside = found.filter(({ around, isStruck }) => around.includes(cell) && !isStruck);
    const plain = inside.filter(({ around }) => !around.some((one) => one.matches("button")));
    return (plain.length > 0 ? plain : inside).map(({ text }) => text).join(" ");
  });

  const KINDS = {
    button: "button, [role=button], input[type=button], input[type=submit], a[class*=btn], a[class*=button]",
    link: "a[href], [role=link]",
    checkbox: "input[type=checkbox], [role=checkbox]",
    image: "img, [role=img]",
  };
  const any = Object.values(KINDS).join();
  const controls = [...(item.matches(any) ? [item] : []), ...item.querySelectorAll(any)]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }))
    .filter((one) => !(one instanceof HTMLImageElement && one.complete && one.naturalWidth === 0))
    .flatMap((one) => {
      const name = drawn.textOf(one) || one.ariaLabel || one.getAttribute("alt") || one.getAttribute("title") || "";
      const isOff = one.matches(":disabled, [aria-disabled=true]");
      return Object.entries(KINDS).flatMap(([kind, css]) => (one.matches(css) ? { kind, name, isOff } : []));
    });
  return {
    title: title?.text ?? controls[0]?.name ?? "",
    fields: found.map(({ around: _, ...field }) => field),
    cells,
    controls,
  };
}
