// The parts of a page that stand around its content, and are much the same on each page of the app.

import { KINDS } from "../../model/element-kinds";
import { boxOf, everythingIn, holds, lineage, outermost, select, testedOnce, view } from "./dom";
import { markupCalls } from "./names";

const MARGIN = [
  KINDS.navigation.css,
  KINDS.header.css,
  KINDS.sidebar.css,
  KINDS.toolbar.css,
  "footer:not(:is(article, section, main, dialog) *), [role=contentinfo], [role=tablist], [role=menubar]",
].join(", ");
const MARKS = (
  "header masthead topbar footer sidebar sidenav nav navbar navigation menu menubar toolbar tabs " +
  "breadcrumb breadcrumbs pagination paging pager paginator toc"
).split(" ");
const TALLEST_BAR = 200;

/** A class such as "with-sidebar" is on the whole layout, which fills the window both ways. */
function isMargin(element: Element): boolean {
  if (element.matches(MARGIN)) return true;
  if (element.matches("html, body, main") || !markupCalls(element, MARKS) || element.querySelector("main"))
    return false;
  // A menu that drops down has just been opened to be used.
  if (getComputedStyle(element).position === "absolute" && markupCalls(element, ["menu"])) return false;
  const { width, height } = boxOf(element);
  return width < innerWidth * 0.4 || height < innerHeight * 0.3;
}

/** Where a line names the margin itself as its place, what is in there is content. */
export function isInMargin(element: Element, roots: Element[] = []): boolean {
  return lineage(element).some((outer) => !roots.some((root) => holds(outer, root)) && testedOnce(isMargin, outer));
}

function isBar(element: Element): boolean {
  const { top, width, height } = boxOf(element);
  const isPinned = getComputedStyle(element).position === "fixed";
  return (
    width > innerWidth * 0.7 && height > 10 && height < TALLEST_BAR && top + (isPinned ? 0 : scrollY) < TALLEST_BAR
  );
}

/** The bars of links at the top of the page, down to its header if it has one. A person sees them as one. */
export function topBars(header?: Element): Element[] {
  const isAbove = (bar: Element): boolean =>
    header ? boxOf(bar).bottom <= boxOf(header).top + 2 : boxOf(bar).top + scrollY < 20 || boxOf(bar).top === 0;
  const isOfLinks = (bar: Element): boolean => select([bar], "a[href]").filter((link) => view(link).seen).length > 0;
  const bars = everythingIn([document.body]).filter(
    (one) => (one.matches(MARGIN) || markupCalls(one, MARKS)) && isBar(one) && isAbove(one) && isOfLinks(one),
  );
  return [...outermost(bars), ...(header ? [header] : [])];
}
