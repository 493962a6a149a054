// Parts of a page that people have a word for, and that show no such word: "the logo", "the pager", "the page body".

import { INPUT, KINDS, TYPABLE } from "../../model/element-kinds";
import type { Purpose, Query } from "../../model/query";
import { isPresent } from "./controls";
import { boxOf, closest, everythingIn, outermost, prefer, select, textOf, view } from "./dom";
import { suggestionLists } from "./layers";
import { isInMargin } from "./margins";
import { markupCalls } from "./names";

type Part = { words: RegExp; purposes: RegExp; find(roots: Element[]): Element[] };

const HOME = /^\/(index\.\w+)?$/;
const AS_PLACE = /^(scope|read|presence)$/;

function marked(roots: Element[], ...marks: string[]): Element[] {
  const isLabelled = (one: Element): boolean => marks.includes(one.getAttribute("aria-label")?.toLowerCase() ?? "");
  return outermost(
    everythingIn(roots).filter(
      (one) => !one.matches("html, body") && (markupCalls(one, marks) || isLabelled(one)) && view(one).seen,
    ),
  );
}

/** The same bar over and under a list is one. */
const withoutCopies = (all: Element[]): Element[] =>
  all.filter((one, index) => all.findIndex((other) => textOf(other) === textOf(one)) === index);

/** It carries the name or the picture of the whole site. */
export function isBrand(element: Element): boolean {
  const link = (closest(element, "a[href]") ?? element.querySelector("a[href]")) as HTMLAnchorElement | null;
  const isCalledSo = closest(element, "[class*=logo i], [id*=logo i], [class*=brand i], [id*=brand i]");
  const isNear =
    isCalledSo && boxOf(isCalledSo).height < 200 && !/log-?o(ut|ff|n)/i.test(isCalledSo.className + isCalledSo.id);
  if (isNear || element.matches("#site-name, #site-title, .site-name, .site-title")) return true;
  const isAtTop = boxOf(element).top + scrollY < 200 && isInMargin(element);
  return (
    isAtTop && link?.origin === location.origin && HOME.test(link.pathname) && !link.search && !link.href.includes("#")
  );
}

function brands(roots: Element[], test: (link: Element) => boolean): Element[] {
  const isCorner = (link: Element): boolean => boxOf(link).top + scrollY < 200 && !/^home$/i.test(textOf(link));
  return select(roots, "a[href]")
    .filter((link) => isCorner(link) && view(link).seen && isBrand(link) && test(link))
    .slice(0, 1);
}

/** The page less its margins. */
export function contentOf(roots: Element[]): Element[] {
  const [found = []] = [
    select(roots, KINDS.main.css).filter((main) => view(main).seen),
    marked(roots, "content", "main").filter((one) => !isInMargin(one) && boxOf(one).width > innerWidth / 2),
  ].filter(({ length }) => length > 0);
  return found;
}

function editors(roots: Element[]): Element[] {
  const all = outermost(select(roots, KINDS.editor.css).filter(isPresent));
  return prefer(all, (editor) => !isInMargin(editor, roots));
}

const PARTS: Part[] = [
  {
    words: /^((site|app|application|company|brand) )?logo$/,
    purposes: /^(click|point)$/,
    find: (roots) => brands(roots, (link) => link.querySelector("img, svg, i") !== null || markupCalls(link, ["logo"])),
  },
  {
    words: /^(site|website|app|application|brand) (name|title)$/,
    purposes: /^(click|point|read)$/,
    find: (roots) => brands(roots, (link) => textOf(link) !== ""),
  },
  {
    words: /^(pag(ination|ing|er|inator)|page (navigation|numbers))( (bar|controls?|links))?$/,
    purposes: AS_PLACE,
    find: (roots) =>
      withoutCopies(marked(roots, "pagination", "paging", "pager", "paginator", "paginate").filter(textOf)),
  },
  {
    words: /^bread ?crumbs?( (trail|bar|navigation))?$/,
    purposes: AS_PLACE,
    find: (roots) => marked(roots, "breadcrumb", "breadcrumbs").filter(textOf),
  },
  { words: /^(page|article) (body|contents?|text)$|^body of the page$/, purposes: /^(scope|read)$/, find: contentOf },
  {
    words:
      /^(editor|text ?area) (contents?|text)$|^(contents?|text) of the editor$|^(page|article) (body|contents?|text)$/,
    purposes: /^fill$/,
    find: editors,
  },
  { words: /^(editor|text ?area) (contents?|text)$/, purposes: /^read$/, find: editors },
  {
    words: /^(search |auto-?complete )?suggestions$|^(suggestions?|auto-?complete)( (list|box|dropdown|popup))$/,
    purposes: AS_PLACE,
    find: suggestionLists,
  },
  {
    words: /^(filter )?value (box|field|input)$/,
    purposes: /^fill$/,
    find: (roots) => select(marked(roots, "filter", "filters"), TYPABLE).filter(isPresent),
  },
  {
    words: /^(filter|search) row$/,
    purposes: AS_PLACE,
    find: (roots) =>
      select(roots, "thead tr").filter((row) => select([row], `:is(${INPUT}):not([type=checkbox])`).some(isPresent)),
  },
];

export function pageParts({ name, phrase = name, quoted }: Query, purpose: Purpose, roots: Element[]): Element[] {
  const said = quoted ? "" : (phrase?.toLowerCase() ?? "");
  return PARTS.find(({ words, purposes }) => words.test(said) && purposes.test(purpose))?.find(roots) ?? [];
}
