// Reads the outline of every frame of a page into one tree, free of secrets, and stamps its ids on the page.
import type { Frame } from "playwright-core";
import { ask } from "../../browser/find";
import type { OutlineNode } from "../../model/query";
import type { Secrets } from "../../sessions/secrets";
import { assignIds, firstWordsOf, type Id } from "./ids";

export type Item = Omit<OutlineNode, "children"> &
  Id & {
    /** What a ref stands for. Unlike the id, it does not pass to a look-alike. */
    key: string;
    title: string;
    frame: Frame;
    children: Item[];
    parent?: Item;
  };

export function flatten<Node extends { children: Node[] }>(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...flatten(node.children)]);
}

async function readFrame(frame: Frame, frames: Map<OutlineNode, Frame>): Promise<OutlineNode[]> {
  const nodes: OutlineNode[] = JSON.parse(await ask(frame, "outline"));
  const all = flatten(nodes);
  for (const node of all) frames.set(node, frame);
  for (const child of frame.childFrames().filter((child) => child.url() !== "" && !child.isDetached())) {
    const owner = await child.frameElement();
    const number = await owner.evaluate((element) => window.zibbyProbe.numberOf(element as Element));
    await owner.dispose();
    const holder = all.find(({ element }) => element === number);
    if (holder) holder.children = await readFrame(child, frames);
  }
  return nodes;
}

export async function readOutline(main: Frame, secrets: Secrets): Promise<Item[]> {
  const frames = new Map<OutlineNode, Frame>();
  const nodes = await readFrame(main, frames);
  // Before anything is cut short or made into an id, since half a secret could no longer be recognised.
  const clean = (text: string): string =>
    secrets
      .redactPage(text)
      .replace(/\s*\n\s*/g, " · ")
      .replaceAll("\u200b", "");
  for (const node of frames.keys()) {
    node.name &&= clean(node.name);
    node.text &&= clean(node.text);
    node.options &&= node.options.map(clean);
  }
  const ids = assignIds(nodes);
  for (const [frame, own] of Map.groupBy(ids, ([node]) => frames.get(node) as Frame)) {
    const stamps = own.flatMap(([{ element, role }, { id }]): [number, string][] =>
      role === "text" ? [] : [[element, id]],
    );
    await ask(frame, "stamp", stamps);
  }
  const toItem = (node: OutlineNode, parent?: Item): Item => {
    const title = node.isRecord || !node.isContainer ? firstWordsOf(node) : (node.name ?? "");
    const item: Item = {
      ...node,
      ...(ids.get(node) as Id),
      key: "",
      title,
      frame: frames.get(node) as Frame,
      parent,
      children: [],
    };
    item.children = node.children.map((child) => toItem(child, item));
    return item;
  };
  return nodes.map((node) => toItem(node));
}

/** Look-alikes are numbered by position. One that is still there keeps its key when another comes or goes. */
export function assignKeys(items: Item[], earlierItems: Item[]): void {
  const before = Map.groupBy(earlierItems, ({ stem }) => stem);
  for (const [stem, alike] of Map.groupBy(items, ({ stem }) => stem)) {
    const earlier = before.get(stem) ?? [];
    const keys = new Map(earlier.map(({ element, key }) => [element, key]));
    const isRedrawn = earlier.length === alike.length && !alike.some(({ element }) => keys.has(element));
    for (const [index, item] of alike.entries()) {
      const fresh = earlier.length > 0 || alike.length > 1 ? `${stem} ${item.element}` : stem;
      item.key = keys.get(item.element) ?? (isRedrawn ? (earlier[index] as Item).key : fresh);
    }
  }
}
