// Values that stand beside a label in plain text: "Total: $12", a definition list, a cell under its header.
import { textPattern } from "../portable/text-pattern";
import { CONTROL } from "./controls";
import { childrenOf, closest, everythingIn, lineage, ownText, parentOf, select, textOf } from "./dom";
import { KINDS } from "./kinds";
import { nameKey } from "./name-key";
import { showing } from "./shown-names";
import { headerTextOf } from "./tables";

/** `label` is set where the element's text starts with it; `anchor` is the label's own element. */
export type LabelledValue = { element: Element; label?: string; anchor?: Element };

function afterLabel(label: Element): LabelledValue | undefined {
  const text = textOf(label);
  const node =
    lineage(label).findLast((outer) => outer.textContent.length < text.length * 20 + 500 && textOf(outer) === text) ??
    label;
  const parent = parentOf(node);
  if (!parent) return;
  const siblings = childrenOf(parent);
  const next = siblings
    .slice(siblings.indexOf(node) + 1)
    .find((sibling) => textOf(sibling) || sibling.matches("td, dd"));
  const isInText = /[\p{L}\p{N}]/u.test(ownText(parent)) && textOf(parent).startsWith(text);
  if (isInText) return { element: parent, label: text.replace(/\s*:$/, "") };
  if (next) return { element: next, anchor: node };
  // A figure drawn over its caption.
  const [figure, ...rest] = siblings.filter((sibling) => sibling !== node && textOf(sibling));
  return figure && rest.length === 0 && /\d/.test(textOf(figure)) ? { element: figure, anchor: node } : undefined;
}

export function labelledValues(name: string, roots: Element[]): LabelledValue[] {
  const key = nameKey(name);
  const cells = select(roots, KINDS.cell.css).filter(
    (cell) =>
      !cell.matches(KINDS.columnHeader.css) && nameKey(headerTextOf(cell) ?? "") === key && cell.checkVisibility(),
  );
  const labels = showing(name, roots).filter(
    (label) => !closest(label, `${CONTROL}, ${KINDS.columnHeader.css}, h1, h2`),
  );
  const start = new RegExp(String.raw`^(${textPattern(name, "part", "i").source})\s*(?::|(?=[#\p{Sc}]?\d))\s*\S`, "vi");
  const inline = everythingIn(roots).flatMap((element) => {
    const label = nameKey(ownText(element)).startsWith(key) && start.exec(textOf(element))?.[1];
    return label ? [{ element, label }] : [];
  });
  const beside = labels
    .filter((label) => !inline.some(({ element }) => element === label))
    .flatMap((label) => afterLabel(label) ?? []);
  const written = [...inline, ...beside].filter(
    (value, index, all) => all.findIndex(({ element }) => element === value.element) === index,
  );
  // A footer's "Total" is the total, not each cell of a column called Total.
  return written.length ? written : cells.map((element) => ({ element }));
}
