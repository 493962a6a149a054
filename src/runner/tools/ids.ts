// Ids that depend only on what an element is, what it is called and where it stands, so a re-rendering keeps them.
import { hasLetter, wordsOf } from "../../model/name-key";
import type { OutlineNode } from "../../model/query";

const LANDMARK = /^(banner|navigation|main|contentinfo|complementary|form|search|(alert)?dialog|menu|iframe)$/;

type Place = { landmark: string; records: string };

const slug = (text: string): string => wordsOf(text).slice(0, 4).join("-");
const hash = (text: string): string => Bun.hash.crc32(text).toString(36);

function textsOf(node: OutlineNode): string[] {
  const isValue = /box$|^(spinbutton|slider)$/.test(node.role);
  const own = [node.name ?? "", ...(isValue ? [] : (node.text?.split(" | ") ?? []))];
  return [...own, ...node.children.flatMap(textsOf)].filter(Boolean);
}

/** What a row, a card or a section goes by: its first words. */
export function firstWordsOf(node: OutlineNode): string {
  const texts = textsOf(node);
  return texts.find(hasLetter) ?? texts[0] ?? "";
}

/** A figure in a text may change and leave it the same text. A bare figure goes by the line before it. */
function wordsFor(node: OutlineNode, before?: OutlineNode): string {
  if (node.name !== undefined || node.isContainer) return node.name ?? "";
  if (node.role !== "text") return "";
  const withoutFigures = (text = ""): string => (/\d/.test(text) ? text.replace(/\d|s\b/g, "") : text);
  return hasLetter(node.text ?? "")
    ? withoutFigures(node.text)
    : `${withoutFigures(before?.name ?? before?.text)} value`;
}

/** `stem` is the id without the number that tells look-alikes apart. */
export type Id = { id: string; stem: string };

export function assignIds(nodes: OutlineNode[]): Map<OutlineNode, Id> {
  const ids = new Map<OutlineNode, Id>();
  const uses = new Map<string, number>();
  const visit = (siblings: OutlineNode[], place: Place): void => {
    const titled = siblings.filter((node) => node.isRecord || (node.isContainer && node.role === "group"));
    const titles = new Map(titled.map((node) => [node, firstWordsOf(node)]));
    const namesakes = Map.groupBy(titled, (node) => titles.get(node));
    for (const [index, node] of siblings.entries()) {
      const title = titles.get(node);
      const content = (namesakes.get(title)?.length ?? 0) > 1 ? textsOf(node).join() : title;
      const records = content === undefined ? place.records : `${place.records}/${content}`;
      const words = wordsFor(node, siblings[index - 1]);
      const rest = records + (wordsOf(words).length > 4 || !slug(words) ? words : "");
      const id = [place.landmark, slug(words), node.role, rest && hash(rest)].filter(Boolean).join("-");
      const use = (uses.get(id) ?? 0) + 1;
      uses.set(id, use);
      ids.set(node, { id: use > 1 ? `${id}-${use}` : id, stem: id });
      visit(
        node.children,
        LANDMARK.test(node.role)
          ? { landmark: node.role, records: node.isRecord ? records : place.records }
          : { ...place, records },
      );
    }
  };
  visit(nodes, { landmark: "", records: "" });
  return ids;
}
