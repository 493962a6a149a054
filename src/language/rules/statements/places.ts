import type { Place } from "../../../model/steps/facts";
import type { Context } from "../context";
import { nounsFor } from "../nouns";
import { after, before, fits } from "../pattern";
import { stated } from "../slots/values";
import { isCapitalised, type Token, toValue } from "../tokens";
import { looksLiteral, withoutArticle } from "./names";
import { isPlainWord, isPlural, isRecordNoun, RECORDS } from "./vocabulary";

const HEADS: [nouns: string, kind: Place["kind"]][] = [
  [`(${nounsFor("sidebar")}) [list]`, "sidebar"],
  [`${nounsFor("header")}|header bar|app bar|title bar`, "header"],
  [nounsFor("footer"), "footer"],
  [nounsFor("navigation"), "navigation"],
  ["breadcrumb* [trail|bar]", "breadcrumb"],
  ["menu", "menu"],
  [nounsFor("dialog", "popup"), "dialog"],
  ["form", "form"],
  [`${nounsFor("main")}|main (pane|panel)|[page] body`, "main"],
  ["column|lane", "column"],
  ["(dropdown|drop-down|select) (options|choices|values|list)|options|choices", "options"],
  ["[input|text] field|input|text box|textbox|dropdown", "field"],
  [
    "[search|filtered] (results|result) (list|table)|[search|filtered] results|list [view]|listing|table|grid|feed|index|overview|board|changelist|catalogue|catalog",
    "list",
  ],
  [`${nounsFor("section")}|box|tab`, undefined],
];

function nameIn(tokens: Token[], context: Context): Pick<Place, "name" | "isPlain"> | undefined {
  const quoted = stated(tokens, context);
  if (quoted) return { name: quoted };
  const isWord = (token: Token): boolean =>
    !token.quote &&
    (looksLiteral(token) ||
      isPlainWord(token) ||
      (/^(existing|to)$/.test(token.text) && token !== tokens.at(-1)) ||
      (isCapitalised(tokens[0]) && /^(do|by|of|to|a|&|:)$/.test(token.word)));
  if (tokens.length === 0 || tokens.length > 4 || !tokens.every(isWord)) return;
  // "The first list" is told by its position, and "the other list" by the lines before.
  if (!isCapitalised(tokens[0]) && fits("first|second|third|last|top|bottom|left|right", tokens.slice(0, 1))) return;
  const isPlain = tokens.length === 1 && !isCapitalised(tokens[0]) && isRecordNoun(tokens[0]?.word);
  return { name: toValue(tokens), ...(isPlain && { isPlain }) };
}

function one(all: Token[], context: Context): Place | undefined {
  const bare = withoutArticle(all);
  const isSided = !isCapitalised(bare[0]) && !fits("top bar", bare);
  const [sided] = isSided ? after("left|right|top|bottom|left-hand|right-hand", bare) : [];
  const side = (sided && bare[0]?.word.replace("-hand", "")) as Place["side"];
  const tokens = sided ?? bare;
  for (const [heads, kind] of HEADS) {
    const [start] = isCapitalised(tokens.at(-1)) ? [] : before(heads, tokens);
    const [end] = isCapitalised(tokens[0])
      ? []
      : after(`(${heads}) [of [the|all]|${kind === "options" ? "in [the]|" : ""}called|named|titled|headed]`, tokens);
    const words = start ?? end;
    if (!words) continue;
    if (side && /^(list|column|)$/.test(kind ?? "")) return;
    if (words.length === 0) return kind && !/^(column|field|options)$/.test(kind) ? { kind, side } : undefined;
    // "The note's body" is the page's.
    if (kind === "main" && words.length === 1 && isRecordNoun(words[0]?.word.replace(/['’]s$/, ""))) return { kind };
    const [own = words] = kind === "options" ? before("dropdown|drop-down|select|field", words) : [];
    const named = nameIn(own, context);
    if (named) return { kind, side, ...named };
  }
  const isOther = tokens.some(
    (token) => !isCapitalised(token) && fits(`page|screen|url|field|button|link|${RECORDS}`, [token]),
  );
  // "Completed tasks" needs no article.
  const isSort = tokens.length === 2 && isPlural(tokens[1]?.word) && isRecordNoun(tokens[1]?.word);
  const isBare = all === bare && !looksLiteral(all[0]) && !all[0]?.startsLine && !isSort;
  const named = side || isOther || isBare ? undefined : nameIn(tokens, context);
  return named && { name: named.name };
}

const SIDES: Record<string, Place["side"]> = { upper: "top", lower: "bottom" };

/** "The top right corner", "the bottom of the form", "the left side of the page". */
export function edgeOf(all: Token[], context: Context): Place[] | undefined {
  const [tokens = []] = after("[the] [very]", all);
  const end = [...tokens, undefined].findIndex(
    (token) => !/^((top|upper|bottom|lower|left|right)(-|$))+(hand)?$/.test(token?.text ?? ""),
  );
  const [rest = []] = after("[hand] [corner|side|part|edge]", tokens.slice(end));
  const outer = rest.length > 0 ? after("of", rest).map((words) => places(words, context))[0] : [];
  const sides = tokens.slice(0, end).flatMap(({ word }) => word.replace("-hand", "").split("-"));
  if (!outer || sides.length === 0 || sides.length > 2) return;
  return [...outer, ...sides.map((side): Place => ({ kind: "edge", side: SIDES[side] ?? (side as Place["side"]) }))];
}

/** The places that a phrase names, the outermost first. There are none for the page itself. */
export function places(tokens: Token[], context: Context): Place[] | undefined {
  if (fits("<page>|[the] (ui|interface)", tokens)) return [];
  const edge = edgeOf(tokens, context);
  if (edge) return edge;
  const own = one(tokens, context);
  if (own) return [own];
  for (const [cut, token] of tokens.entries()) {
    const inner =
      cut > 0 && !isCapitalised(token) && fits("in|on|of|under", [token]) && one(tokens.slice(0, cut), context);
    const outer = inner && places(tokens.slice(cut + 1), context);
    if (inner && outer) return [...outer, inner];
  }
}
