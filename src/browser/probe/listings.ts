// What a page lists, whatever it is made of: "the list", "the user list", "the results", "the first result".

import { FIELD, INPUT, KINDS } from "../../model/element-kinds";
import { hasLetter } from "../../model/name-key";
import type { Query } from "../../model/query";
import { isDestructive } from "../../model/rewording";
import { type Choice, chooseCollections } from "../portable/choose-collections";
import { type Candidate, collectionsIn } from "../portable/collections-in";
import { indexDrawnText } from "../portable/index-drawn-text";
import { isOfOneMake } from "../portable/is-of-one-make";
import { makeOf } from "../portable/make-of";
import { stemsOf } from "../portable/stems-of";
import { CONTROL, isPresent } from "./controls";
import {
  childrenOf,
  closest,
  everythingIn,
  lineage,
  onSameLine,
  outermost,
  ownText,
  parentOf,
  select,
  testedOnce,
  textOf,
  view,
} from "./dom";
import { isInMargin } from "./margins";
import { markupCalls, markupNamesOf } from "./names";
import { isPressable } from "./pressable";
import type { Region } from "./regions";

export type Listing = Region & { items: Element[] };

/** What a title may say beside its noun, and still be that of all such things. */
const IDLE = stemsOf(
  "all the my your our of list table overview index results search found matching existing current available " +
    "manage manager management browse select to change",
);
const RESULTS = stemsOf("results");
const ITEM_MARKS = ["item", "card", "tile", "entry", "result", "post"];

/** A table or a list that only lines up a form's labels and fields. */
export const laysOutForm = (holder: Element): boolean => testedOnce(hasRowsOfFields, holder);

function hasRowsOfFields(holder: Element): boolean {
  if (!closest(holder, "form") && !holder.querySelector(":scope > * > form")) return false;
  const rows = holder.matches("table") ? [...(holder as HTMLTableElement).rows] : childrenOf(holder);
  const withField = rows.filter((row) => select([row], FIELD).some(isPresent));
  const isLabelled = (row: Element): boolean => row.firstElementChild?.querySelector("label[for]") != null;
  // A cart has a field in each row too, but it has prices, pictures or columns as well.
  const isBare = (row: Element): boolean => !/\p{Sc}/u.test(textOf(row)) && !row.querySelector("img, form, h3, h4");
  const hasColumns = select([holder], KINDS.columnHeader.css).length > 1;
  const isForm = withField.every((row) => isBare(row) && (!hasColumns || isLabelled(row)));
  return withField.length > 0 && withField.length * 2 >= rows.length && isForm;
}

/** Bullets of running text, as in a page's notes. */
export function isProse(list: Element): boolean {
  const items = childrenOf(list);
  return (
    items.length > 0 && items.every((item) => /^.*\w \w+ \w.*[.!]$/.test(textOf(item)) && !item.querySelector(INPUT))
  );
}

function listingOf({ groups }: Choice): Listing {
  const elements = groups.flatMap(({ form, holder, members }) => {
    const isOwn = (child: Element): boolean =>
      members.includes(child) || child.matches(KINDS.heading.css) || !textOf(child);
    // A notice beside the items is not in the list.
    const isWhole = holder.matches(`${KINDS.table.css}, ${KINDS.list.css}`) || childrenOf(holder).every(isOwn);
    return isWhole && (form !== "lone" || !hasLetter(ownText(holder))) ? holder : members;
  });
  return { elements, items: groups.flatMap(({ members }) => members) };
}

/** The parts of a bar or the columns of a layout are alike too, but they are not things. */
function holdsThings({ form, holder, members, isRich }: Candidate): boolean {
  const [first, second] = members;
  if (form === "rows" || form === "list") return !laysOutForm(holder) && (form === "rows" || !isProse(holder));
  if (first?.matches("article, li") || (first && markupCalls(first, ITEM_MARKS))) return true;
  if (!first || !second || !isRich) return false;
  const isTitled = members.every((member) => member.querySelector(`${KINDS.heading.css}, img`));
  return (isTitled || (members.length > 2 && !onSameLine(first, second))) && !first.querySelector("label");
}

function choicesFor(noun: string, roots: Element[]): Choice[] {
  const drawn = indexDrawnText(roots);
  const all = collectionsIn(roots, drawn).filter(
    (one) => holdsThings(one) && !isInMargin(one.members[0] ?? one.holder, roots),
  );
  const items = new Set(all.flatMap(({ members, isLayout }) => (isLayout ? [] : members)));
  const nested = all.map((one) => ({ ...one, isNested: lineage(one.holder).some((outer) => items.has(outer)) }));
  return chooseCollections(nested, { noun }, roots, drawn);
}

/** With no h1, the content's first heading is the page's. */
function pageTitles(): string[] {
  const headings = select([document.documentElement], KINDS.heading.css).filter(textOf);
  const first = headings.find((heading) => !isInMargin(heading));
  return headings.filter((heading) => heading === first || heading.matches("h1")).map(textOf);
}

/** Results may be made of anything, such as the terms of a definition list. */
function markedResults(roots: Element[]): Listing[] {
  const isResult = (one: Element): boolean => markupCalls(one, ["result"]) && one.querySelector("a[href]") !== null;
  const items = outermost(everythingIn(roots).filter((one) => isResult(one) && view(one).seen));
  return [...Map.groupBy(items, parentOf).values()].map((some) => ({ elements: some, items: some }));
}

/** What the content lists in blocks that no markup calls a list. "Recently viewed" is not the page's own list. */
export function plainListings(roots: Element[]): Listing[] {
  const isPagesOwn = ({ title }: Choice): boolean =>
    !title || pageTitles().includes(title) || stemsOf(title).every((word) => IDLE.includes(word));
  const listings = choicesFor("item", roots).filter(isPagesOwn).map(listingOf);
  return listings.length > 0 ? listings : markedResults(roots);
}

function isAbout({ groups: [group], title }: Choice, words: string[]): boolean {
  if (!group) return false;
  const says = (text: string): boolean => words.every((word) => stemsOf(text).includes(word));
  const isOnSale = (member: Element): boolean => /\p{Sc}/u.test(textOf(member)) && member.querySelector("img") !== null;
  const isAside = /related|recommend|recent|featured|also|similar/i.test(title ?? "");
  if (says("products") && !isAside && group.members.length > 1 && group.members.every(isOnSale)) return true;
  // "Deleted users" is not the list of users, unless it is what the page is about.
  if (title && !pageTitles().includes(title)) {
    const others = stemsOf(title).filter((word) => !words.includes(word) && !IDLE.includes(word));
    if (others.length > 0 || says(title)) return others.length === 0;
  }
  const marks = [...lineage(group.holder).slice(0, 4), ...group.members.slice(0, 1)].flatMap(markupNamesOf);
  const [column = ""] = group.headers.map(textOf).filter((text) => hasLetter(text) && !/^id$/i.test(text));
  const route = `${location.pathname} ${location.hash}`;
  // An app that draws its own pages often leaves the window's title as it was.
  const isHeaded = select([document.documentElement], "h1, h2").some((one) => textOf(one) && !isInMargin(one));
  return [...pageTitles(), isHeaded ? "" : document.title, route, column, marks.join(" ")].some(says);
}

/** Lists of the same make under a title such as "Page two" or "Admins", which may hold more of the page's things. */
function rivalsOf({ groups, title }: Choice, words: string[], roots: Element[]): Choice[] {
  const [own] = groups;
  const first = own?.members[0];
  if (!own || !first || (title && !pageTitles().includes(title))) return [];
  const columnsOf = ({ headers }: Candidate): string => headers.map(textOf).join();
  const isAlike = (other: Candidate): boolean =>
    other.members.slice(0, 1).some((member) => isOfOneMake(makeOf(member), makeOf(first))) &&
    columnsOf(other) === columnsOf(own) &&
    !groups.some(({ holder }) => holder === other.holder);
  return choicesFor("item", roots).filter(
    (other) => other.groups.every(isAlike) && !words.every((word) => stemsOf(other.title ?? "").includes(word)),
  );
}

/** The page answers a search or a filter. */
function showsResults(): boolean {
  const isFilledIn = (box: Element): boolean => (box as HTMLInputElement).value !== "" && isPresent(box);
  return (
    /search|query|filter|[?&][qs]=/i.test(location.href.slice(location.origin.length)) ||
    select([document.documentElement], KINDS.searchBox.css).some(isFilledIn)
  );
}

/** The words say what is listed. The listing's title, markup or first column, or the page's title, must say so too. */
export function listingsOf(noun: string, roots: Element[]): Listing[] {
  const isResults = /^(search )?results?$/i.test(noun);
  if (isResults && showsResults()) return plainListings(roots);
  const words = isResults ? RESULTS : stemsOf(noun);
  const choices = words.length > 0 ? choicesFor(noun.replace(/^search /i, ""), roots) : [];
  const meant = (choices.length > 0 || words.length === 0 ? choices : choicesFor("item", roots)).filter((choice) =>
    isAbout(choice, words),
  );
  return [...meant, ...(isResults ? [] : meant.flatMap((choice) => rivalsOf(choice, words, roots)))].map(listingOf);
}

/** The items that a line counts by its own word for them: "the first search result", "the last history entry". */
export function itemsOf({ name, phrase }: Query, roots: Element[]): Element[] {
  const noun = /^search result$/i.test(phrase ?? "") ? "result" : name;
  const [only, other] = noun ? listingsOf(noun, roots) : plainListings(roots);
  return only && !other ? only.items : [];
}

/** To click a result is to click its title, unless the whole of it answers a press. */
export function handleOf(item: Element): Element {
  if (item.matches(CONTROL) || isPressable(item) || getComputedStyle(item).cursor === "pointer") return item;
  const links = select([item], "a[href]").filter((link) => hasLetter(textOf(link)));
  const [heading] = select([item], KINDS.heading.css).filter(textOf);
  const title = textOf(heading ?? item);
  // "Edit" is in each row, and a title in only one.
  const others = childrenOf(parentOf(item) ?? item).filter((other) => other !== item);
  const elsewhere = select(others.slice(0, 5), "a[href]").map(textOf);
  const isOwn = (link: Element): boolean =>
    elsewhere.length > 0 && !elsewhere.includes(textOf(link)) && !isDestructive(textOf(link));
  return links.find((link) => title.startsWith(textOf(link))) ?? links.slice(0, 1).find(isOwn) ?? item;
}
