import type { Explorer } from "./explore-map";
import { findTerm, type SaidTerm } from "./find-term";
import { isPlaceholder } from "./is-placeholder";
import { isPluralName } from "./is-plural-name";
import type { Listing } from "./listing-of";
import { loneItem } from "./lone-item";
import type { Block, Span } from "./map-page";
import { meetsBound } from "./meets-bound";
import { recordHolding } from "./record-holding";
import { rootsOfWords } from "./roots-of-words";
import { weighDetail } from "./weigh-detail";
import type { Weighed } from "./weigh-fact";

export type SaidTally = {
  how: string;
  number: string;
  noun?: string;
  isPlain?: boolean;
  isOfSome?: boolean;
  names?: SaidTerm[];
};
/** `isPlaced`: the line names the place that holds them. */
type Counted = { scope: Span[]; listing: Listing; details: SaidTerm[]; isPlaced: boolean; said: string };

/** Whether a part of a page lists so many things. Their names tell which list is meant, or else their noun does. */
export function weighTally(page: Explorer, tally: SaidTally, counted: Counted): Weighed {
  const { scope, listing, details, isPlaced, said } = counted;
  const { how, noun = "item", names = [] } = tally;
  const wanted = Number(tally.number);
  const object = (reason: string, isFalse = false): Weighed => ({ objection: { reason, isFalse } });
  if (!Number.isInteger(wanted)) return object(`"${tally.number}" is not a whole number.`);
  const weigh = (item: Block) =>
    details.map((term) => weighDetail(page, term, { own: [item], widest: [item], item, said }));
  const compare = (items: Block[], size = items.length): Weighed => {
    const isButton = (item: Block) => page.isIn(item, "button");
    const isOdd = (item: Block) =>
      isPlaceholder(page.textOf(item)) ||
      (isButton(item) && !items.every(isButton)) ||
      /^((grand |sub)?total:?\s*(\n|\p{Sc}?\d|$)|no \p{Ll}+s\b)/iu.test(page.textOf(item));
    // Tiles such as "Open tasks 4" count the things, and are none of them.
    const isTile = (item: Block) =>
      page
        .textOf(item)
        .toLowerCase()
        .includes(`${rootsOfWords(noun).at(-1)}s`) && /^(\D+\n\d+|\d+\n\D+)$/.test(page.textOf(item));
    const odd = items.find((item) => isOdd(item) || isTile(item));
    if (odd) return object(`"${page.textOf(page.lineOf({ from: odd.from, to: odd.from + 1 }))}" may be no item.`);
    const objections = items.flatMap((item) => weigh(item).find(({ objection }) => objection)?.objection ?? []);
    const unclear = objections.find(({ isFalse }) => !isFalse);
    if (tally.isOfSome && unclear) return { objection: unclear };
    const total = tally.isOfSome ? size - objections.length : size;
    const holds = meetsBound(how, total - wanted);
    const isEnough = /at least|more than/.test(how) ? holds : total > wanted;
    if (!isEnough && items.some(({ item }) => item?.isPartial))
      return object(`Only ${total} are of one make and in sight, and there may be more.`);
    if (!holds) return object(`The count is ${total}.`, true);
    return { objection: tally.isOfSome ? undefined : (objections.find(({ isFalse }) => isFalse) ?? unclear) };
  };

  if (names.length > 0) {
    const found = names.map((name) => findTerm(page, name, { scope }));
    const spans = found.map(({ sure }) => sure.filter(listing.isListed));
    const at = spans.findIndex(({ length }) => length === 0);
    const isLike = [...(found[at]?.sure ?? []), ...(found[at]?.near ?? [])].some(listing.mayBeListed);
    if (at >= 0)
      return object(`"${names[at]?.ways[0]?.text}" is not listed.`, !isLike && names[at]?.is !== "described");
    const items = spans.map((all) => all.flatMap((span) => recordHolding(page, span).item ?? []));
    const lists = (items[0] ?? [])
      .map(listing.peersOf)
      .filter((peers) => items.every((own) => own.some((item) => peers.includes(item))));
    const [list] = lists.sort(
      (a, b) =>
        Number(listing.lists.flat().includes(b[0] as Block)) - Number(listing.lists.flat().includes(a[0] as Block)),
    );
    const evidence = spans.flatMap(([first]) => first ?? []);
    if (!list)
      return names.length === 1 && listing.lists.length === 0
        ? { ...compare([], 1), evidence }
        : object("They are not in one list.");
    const left = new Set(list);
    const isApart = items.every((own) => left.delete(own.find((item) => left.has(item)) as Block));
    if (!isApart) return object("Several of the names are in one item.");
    return { ...compare(list), evidence };
  }

  const own = rootsOfWords(noun).filter(
    (word) => !rootsOfWords("row line record item entry result card tile match hit table list").includes(word),
  );
  const says = (text: string) => own.every((word) => rootsOfWords(text).includes(word));
  const headingOver = (item?: Block) => {
    const heading = page.blocks.findLast((block) => block.kinds.includes("heading") && item && block.to <= item.from);
    return heading ? page.textOf(heading) : "";
  };
  const isCalled = ([item]: Block[]) => {
    const outer = item
      ? page
          .around(item)
          .filter((block) => !/^(html|body)$/.test(block.tag))
          .slice(0, 4)
      : [];
    const columns = page.childrenOf(item).map(({ name }) => name ?? "");
    return [...outer.map(({ marks }) => marks), ...columns, headingOver(item)].some(says);
  };
  const isTopic = (isPlaced && tally.isPlain) || (details.length > 0 && !tally.isOfSome) || says(page.topics);
  // Data comes in a table with headers, where the page has one.
  const named = own.length > 0 ? listing.lists.filter(isCalled) : [];
  const lone = own.length > 0 && named.length === 0 ? loneItem(page, noun, scope) : undefined;
  if (lone) return compare([lone]);
  // Cards under "Projects" are no tasks, though the app is about those.
  const isOtherSort = ([item]: Block[]) =>
    own.length > 0 && isPluralName(headingOver(item)) && !/\b(result|item|entrie|match)/i.test(headingOver(item));
  const pool = named.length > 0 ? named : isTopic ? listing.lists.filter((one) => !isOtherSort(one)) : [];
  const tables = pool.filter(([item]) => page.childrenOf(item).some(({ name }) => name));
  const [list, rival] = tables.length > 0 && !/card|tile/.test(noun) ? tables : pool;
  const last = rootsOfWords(noun).at(-1);
  const stated = [...page.text.matchAll(/(?<![\d.,\p{L}])(\d+|no) (\p{L}+)/giu)]
    .filter(
      ({ index, 2: word = "" }) =>
        rootsOfWords(word)[0] === last && !page.isWithin({ from: index, to: index + 1 }, list ?? []),
    )
    .map(([, figure]) => Number(figure) || 0);
  if (how === "exactly" && details.length === 0 && stated.includes(wanted)) {
    // The page's own figure tells which list is meant, and a pager explains a shorter one.
    const lists = list && !rival ? [list] : listing.lists;
    const isBorneOut = (one: Block[]) =>
      one.length === wanted || (one.length < wanted && one.some(({ item }) => item?.isPartial));
    const own = lists.find(isBorneOut);
    if (own) return own.length === wanted ? compare(own) : {};
  }
  const isDisputed = list && !tally.isOfSome && stated.length > 0 && !stated.includes(list.length);
  if (isDisputed) return object(`There are ${list.length} side by side, but the page speaks of ${stated[0]}.`);
  if (list) return rival ? object(`"${noun}" may mean several lists.`) : compare(list);

  const inScope = page.blocks.filter((block) => page.isWithin(block, scope));
  const NONE =
    /^\W*(no \p{L}|nothing\b|0 \p{L}|there (is|are) no\b|you (have no|(do not|don.t) have any)\b)|\b(is empty|no (results?|match\w*)|not found|(did not|didn.t|couldn.t|could not) (find|match|return))\b/iu;
  // "No account?" and "Order service not found" do not say that there are no orders.
  const isOfElse = (line: string) => {
    const [, lacked] =
      /^\W*no (.+?)(?: (?:to|for|in|of|on|with) |$)/i.exec(line) ??
      /^\p{L}+ (?!was |were |is |are )(\p{Ll}+) (?:was |is )?not found/u.exec(line) ??
      [];
    return (
      lacked !== undefined &&
      !says(lacked) &&
      rootsOfWords(lacked)[0] !== last &&
      !/\b(results?|match\w*|items?|records?|rows?|entries|data)\b/i.test(lacked)
    );
  };
  const notes = page.lines
    .filter((line) => page.isWithin(line, scope) && !page.isIn(line, "control", "entry", "option"))
    .map(page.textOf)
    .filter((line) => NONE.test(line) && !isOfElse(line));
  const isEmptied = inScope.some(({ kinds }) => kinds.includes("emptied"));
  const isBare = isPlaced && scope.every((span) => !/[\p{L}1-9]/u.test(page.textOf(span)));
  // Beside a list, "No unread messages" does not say that there are no messages.
  const isOfSome = (line: string) => {
    const [, first, second] = /\bno (?!matching|such|search)(\p{L}+) (\p{L}+)/iu.exec(line) ?? [];
    return (
      listing.lists.length > 0 &&
      rootsOfWords(second ?? "")[0] === last &&
      !own.includes(rootsOfWords(first ?? "")[0] ?? "")
    );
  };
  const isNone =
    notes.some((line) => own.length > 0 && says(line) && !isOfSome(line)) ||
    (listing.lists.length === 0 && (isBare || (isTopic && (notes.length > 0 || isEmptied))));
  return isNone ? compare([]) : object(`No list was found that "${noun}" could mean.`);
}
