import type { Explorer } from "./explore-map";
import type { Block, Span } from "./map-page";

/**
 * Whether a value follows the name of a lesser record, such as a subtask, that no markup tells of. A label recurs in
 * each card, and so does a line of the cards' own pattern. Lesser records come in any number.
 */
export function isOfSubrecord(page: Explorer, value: Span, name: Span, item?: Block): boolean {
  const around = page.around(value);
  const group = around.find(({ from }) => /\p{L}/u.test(page.text.slice(from, value.from).replace(/(un)?ticked/, "")));
  if (!group || page.isWithin(name, [group])) return false;
  const parts = page.childrenOf(group).filter((part) => part.to > part.from && !part.kinds.includes("entry"));
  const [title, own] = [parts[0], parts.find((part) => page.isWithin(value, [part]))];
  if (!title || !own || title === own || /[\p{L}:]/u.test(page.text.slice(title.to, own.from))) return false;
  const makeOf = ({ tag, marks }: Block) => `${tag} ${marks.split(" ")[0]?.replace(/\d+/g, "")}`;
  const isTag = makeOf(title) === makeOf(own) && (title.marks !== "" || /tag|label|badge|chip/i.test(group.marks));
  if (isTag || title.kinds.includes("label") || page.textOf(title).endsWith(":")) return false;

  const peers = page.blocks.filter((block) => item && block !== item && block.item?.group === item.item?.group);
  if (peers.length > 0 && peers.every((peer) => page.textOf(peer).includes(page.textOf(title)))) return false;
  const path = around.slice(around.indexOf(group), item ? around.indexOf(item) : around.indexOf(group) + 1).reverse();
  const likeIn = (outer?: Block) =>
    path.reduce<(Block | undefined)[]>(
      (found, step) =>
        found.flatMap(page.childrenOf).filter((one) => one.to > one.from && makeOf(one) === makeOf(step)),
      [outer],
    ) as Block[];
  const alike = likeIn(item ?? page.blocks[group.parent]);
  if (peers.some((peer) => likeIn(peer).length !== alike.length)) return true;
  // The thing has a value of just that make itself.
  const isRival = (block: Block) =>
    makeOf(block) === makeOf(own) &&
    makeOf(block) !== makeOf(title) &&
    block.from >= name.to &&
    page.isWithin(block, [item ?? page.whole]) &&
    !page.isWithin(block, alike);
  return alike.filter((one) => page.childrenOf(one).length > 1).length > 1 && page.blocks.some(isRival);
}
