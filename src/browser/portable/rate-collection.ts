import { ancestry } from "./ancestry";
import type { Candidate } from "./collections-in";
import type { DrawnText } from "./index-drawn-text";
import { stemsOf } from "./stems-of";
import { titlesOver } from "./titles-over";

/** The stems of a line's noun. `own` are those that say more than "item" or "row", which are `general`. */
export type Noun = { words: string[]; own: string[]; general: string[] };
export type Rating = {
  candidate: Candidate;
  title: string;
  /** 3: the noun is its title. 2: it is in its title, markup or columns. 1: it is in a heading further up. */
  fit: number;
  isMarked: boolean;
  /** It is made of links, buttons or options to tick. */
  isMenu: boolean;
  /** It is a lone block that counts only beside others of its make. */
  isWeak: boolean;
};

/** Runs in the page. How well a candidate fits a noun. Undefined where it cannot be meant. `items` are those of all. */
export function rateCollection(
  candidate: Candidate,
  { words, own, general }: Noun,
  { roots, items, drawn }: { roots: Element[]; items: Set<Element>; drawn: DrawnText },
): Rating | undefined {
  const FURNITURE =
    "nav, header, footer, menu, [role=navigation], [role=banner], [role=contentinfo], [role=tablist], [role=menu], [role=toolbar]";
  // A class such as "order-2" or "pointer-events-none" says only how a thing is drawn.
  const UTILITY =
    /\S*[:[]\S*|(?<!\S)(order-(\d+|first|last|none)|(pointer|user-select|bg|text|object|place|flex)-\S+)/g;
  const { holder, members, headers, form, isRich, isLayout, isNested } = candidate;
  const some = members.slice(0, 20);
  const isEach = (test: (member: Element) => boolean) => some.length > 0 && some.every(test);
  const isScoped = !roots[0]?.matches("html");
  const isRoot = isScoped && roots.includes(holder);
  const inScope = ancestry(holder).filter((one) => !roots.some((root) => ancestry(root).includes(one)));
  if (inScope.some((one) => one.matches(FURNITURE))) return;
  if (form === "lone" && (isLayout || isEach((one) => one.querySelector("h1, main") !== null))) return;

  const says = (text: string) => (own.length > 0 ? own : words).every((word) => stemsOf(text).includes(word));
  const marksOf = (element?: Element | false) =>
    ["id", "class", "data-testid", "data-test", "data-cy", "itemtype"]
      .map((name) => (element ? element.getAttribute(name)?.replace(UTILITY, "") : ""))
      .join(" ");
  const hasMarks = (one: Element) => says(`${marksOf(one)} ${marksOf(one.childElementCount === 1 && one.children[0])}`);
  const isMarked = own.length > 0 && (isEach(hasMarks) || (form !== "lone" && !isLayout && says(marksOf(holder))));
  const isCalled = own.length > 0 && isEach((one) => says(drawn.piecesIn(one)[0]?.text ?? ""));
  const hasColumn = own.length > 0 && headers.some((header) => says(drawn.textOf(header)));
  const [title = "", ...outer] = titlesOver(candidate, items, drawn);
  const inTitle = stemsOf(title).filter((word) => !general.includes(word) && !/^(all|our|your|my)$/.test(word));
  let fit = own.length > 0 && outer.some(says) ? 1 : 0;
  // Marks tell a collection from its neighbours under one heading, but "related products" have them too.
  if (says(title) || isCalled || hasColumn || isMarked) fit = 2;
  if (says(title) && inTitle.length <= own.length) fit = 3;
  // The "comment-date" of a comment is no comment.
  const isOfPart = (marks: string) =>
    marks.split(/\s+/).every((mark) => !says(mark) || ![...own, ...general].includes(stemsOf(mark).at(-1) ?? ""));
  if (isNested && !isRich && fit < 3 && [holder, ...some].map(marksOf).every(isOfPart)) return;
  if ((isLayout && !isCalled && !isEach(hasMarks)) || (isNested && !isMarked && fit < 3)) return;

  const shareIn = (member: Element, css: string) =>
    drawn.piecesIn(member).filter(({ parent }) => parent.closest(css)).length / drawn.sizeOf(member);
  const isMenu = isRich
    ? isEach((one) => drawn.sizeOf(one) > 3 && !one.closest("button, label") && shareIn(one, "button, label") > 0.7)
    : isEach((one) => shareIn(one, "a, button, label, [role=button], [role=tab]") === 1);
  if (form === "blocks" && !isRich && !isRoot && !isMarked) {
    // Plain lines are a collection if they fill their holder, and are neither buttons nor the name and price of one card.
    const fillsHolder = drawn.sizeOf(holder) - members.length <= 1 && (members.length > 2 || !holder.matches("body"));
    const prices = some.filter((one) => /\p{Sc}/u.test(drawn.textOf(one))).length;
    const isButtons = isEach((one) => shareIn(one, "button, [role=button], [role=tab], form label") === 1);
    if (!fillsHolder || isButtons || prices % some.length > 0) return;
  }
  const isLast = fit === 3 && !isMenu && !holder.matches("body, main") && isEach((one) => one.matches("div"));
  const isWeak = form === "lone" && !candidate.isCardLike && !isMarked && !isRoot && !isLast;
  return { candidate, title, fit, isMarked, isMenu, isWeak };
}
