import type { Explorer } from "./explore-map";
import { fitOfLabel } from "./fit-of-label";
import { isWholeName } from "./is-whole-name";
import type { Span } from "./map-page";
import { rootsOfWords } from "./roots-of-words";
import { spansOfGist } from "./spans-of-gist";
import { spansSaying } from "./spans-saying";
import { textPattern } from "./text-pattern";
import { type Labelled, valuesLabelled } from "./values-labelled";

export type SaidWay = { text: string; label?: string; isPlain?: boolean; noun?: string };
export type SaidTerm = {
  ways: SaidWay[];
  is: string;
  as?: string;
  isPart?: boolean;
  isState?: boolean;
  edge?: string;
  bound?: string;
};
/** `near` has the words, but is no evidence. `instead` is what the term's label has in their place. */
export type Finds = { sure: Span[]; near: Span[]; instead?: Span };
/** `isRecord`: the scope is one thing's row or card. `isSole`: a label must have just this value. */
export type Within = { scope: Span[]; isRecord?: boolean; isSole?: boolean };

/** Where a part of a page bears a term out, in any of the ways that its words can be cut. */
export function findTerm(page: Explorer, term: SaidTerm, { scope, isRecord, isSole }: Within): Finds {
  const { is, as, isPart, bound } = term;
  const isFigure = (text: string) => !/\p{L}/u.test(text);
  const isOfSort = (span: Span): boolean => {
    const line = page.lineOf(span);
    const isMessage = page.isIn(span, "notice", "error", "success");
    const beyond = { start: page.text.slice(line.from, span.from), end: page.text.slice(span.to, line.to) }[
      term.edge ?? ""
    ];
    const later =
      term.edge === "end" &&
      page.lines.some(
        (other) =>
          other.from > line.to &&
          scope.some(
            (outer) => outer.to < page.whole.to && page.isWithin(other, [outer]) && page.isWithin(span, [outer]),
          ),
      );
    if (later || /[\p{L}\p{N}]/u.test(beyond ?? "")) return false;
    if (as === "notice") return isMessage;
    if (as === "success") return isMessage && !page.isIn(span, "error");
    if (as === "error") return page.isIn(span, "error");
    if (as === "bold" || as === "italic") return page.around(span)[0]?.kinds.includes(as) ?? false;
    if (as === "text") return !page.isIn(span, "control", "entry", "hint", "struck");
    if (as === "control") return page.isIn(span, as) && !page.textOf(line).includes("\n");
    return !as || as === "done" || page.isIn(span, as);
  };

  const byLabel = (way: SaidWay, label: string, seen: Span[]): Finds => {
    const isPreposition = /^(by|to|for|from|on|at|in|of)$/.test(label);
    const everyValue = valuesLabelled(page, label, scope);
    // What a page says of itself goes before what the items of its lists say of themselves.
    const isOfItem = (value: Span) =>
      page.around(value).some(({ item, from }) => item?.isSure && (from < value.from || item.isRich));
    const speaksOfItself = everyValue.some((value) => value.isSure && value.rank < 1 && !isOfItem(value));
    const values = everyValue.filter((value) => isRecord || !speaksOfItself || !isOfItem(value));
    const labelled = values.filter(({ isOther }) => !isOther);
    const [own, others] = [values.filter((value) => value.isSure), values.filter(({ isOther }) => isOther)];
    // What the page itself says goes before what a field holds.
    const fields = page.blocks.filter(({ kinds }) => kinds.includes("entry"));
    const isWritten = !isSole && own.some((value) => !fields.some((field) => page.isWithin(field, [value])));
    const all = seen.filter(
      (span) => (page.isWithin(span, own) || !page.isWithin(span, others)) && !(isWritten && page.isIn(span, "entry")),
    );
    const holds = (value: Labelled, span: Span) => {
      if (!page.isWithin(span, [value]) || (value.edge && span[value.edge] !== value[value.edge])) return false;
      // A draft in a box under a heading is not among the things under it.
      if (value.rank >= 3 && page.isIn(span, "entry") && page.textOf(value).trim().includes("\n")) return false;
      const lead = page.text.slice(value.from, span.from);
      return !isSole || isPart || value.edge === "to" || !/[\p{L}\p{N}].*\n/u.test(lead.replace(/\t[^\t]*\t/g, ""));
    };
    const isFit = (span: Span) => isPart || isWholeName(page, span, `${way.noun ?? ""} ${label}`);
    const spansIn = (value: Labelled) => all.filter((span) => holds(value, span) && isFit(span));
    // A phrase such as "3 comments" has only a figure.
    const fitting = labelled.filter(
      (value) =>
        !value.edge ||
        is === "any" ||
        spansIn(value).length > 0 ||
        (value.isSure &&
          isFigure(way.text) ===
            /^\W*\d/.test(
              page
                .textOf(value)
                .split(" ")
                .at(value.edge === "to" ? -1 : 0) ?? "",
            )),
    );
    const best = fitting.filter(({ rank }) => rank === fitting[0]?.rank);
    const isEmpty = (value: Span) => /^[-–—:\s]*$/.test(page.textOf(value));
    const isFilled = (value: Labelled) =>
      !/^\W*(|none|null|undefined|nan|n\/a)\W*$/i.test(page.textOf(value)) &&
      (!value.edge || /^\S*\d/.test(page.textOf(value)));
    const isMet = (value: Labelled) =>
      way.text ? spansIn(value).length > 0 : is === "any" ? value.isSure && isFilled(value) : isEmpty(value);
    const firm = best.filter((value) => value.isSure);
    const counted = isSole || (isRecord && firm.length > 0) ? best : fitting;
    const isAgreed = !isSole || isRecord || best.every(isMet);
    if (counted.some(isMet) && isAgreed) return { sure: way.text ? counted.flatMap(spansIn) : counted, near: [] };
    if (best.some(isMet)) return { sure: [], near: all.length > 0 ? all : best };
    if (firm.length > 0 && !isPreposition && firm.some(({ rank }) => rank < 3))
      return { sure: [], near: all.filter((span) => page.isWithin(span, firm)), instead: firm[0] };
    if (!way.isPlain || bound || (isPreposition && firm.length > 0)) return { sure: [], near: seen };

    // With no such label on the page, the value must be under no other, and not be taken for another of its shape.
    const shapeOf = (text: string) =>
      /\d[-/.]\d+[-/.]\d/.test(text) ? "date" : /\p{Sc}|\d[.,]\d\d\b/u.test(text) ? "money" : "count";
    const figures = scope.flatMap(
      (span) =>
        page
          .textOf(span)
          .replace(/\([^()]*\)/g, "")
          .match(/\p{Sc}?\d[\d.,/:-]*/gu) ?? [],
    );
    const isPlainly = (span: Span): boolean => {
      const line = page.lineOf(span);
      const [lead, shape] = [page.text.slice(line.from, span.from), shapeOf(page.textOf(span))];
      const around = page.around(span);
      // Who has only seen or liked a thing is not who it is by.
      if (label === "by" && /\b(liked|starred|upvoted|viewed|seen|followed|watched) by $/i.test(lead)) return false;
      if (isPreposition) return !new RegExp(`\\b(?!${label} )(from|to|by|for) $`, "i").test(lead);
      const isPlaced = scope[0]?.from !== 0 || scope.at(-1)?.to !== page.whole.to;
      if (page.isIn(span, "option", "notice", "entry") || (!isPlaced && page.isIn(span, "button", "navigation")))
        return false;
      if (isRecord && page.isIn(span, "button")) return false;
      if (isSole && !isRecord && around.some(({ item }) => item?.isSure && !item.isNested)) return false;
      const isOnly = isFigure(way.text) && new Set(figures.filter((one) => shapeOf(one) === shape)).size <= 1;
      // A sum that is not called the total may be any part of it.
      if (!isRecord && /^total$/i.test(label)) return false;
      if (shape === "money" && /^(quantity|qty|count|number|stock)$/i.test(label)) return false;
      if (isOnly && (shape === "money" || (shape === "date" && /^dated?$/.test(label)))) return true;
      const isNamed = around.some(({ name, parent, tag }) => tag === "dd" || (name && page.blocks[parent]?.item));
      const isLed = /: $|\p{L}ed (by|to|on) $/u.test(lead) || /:\s*$/.test(page.text.slice(0, span.from).slice(-4));
      const isCounted = shape === "count" && /^ ?\p{L}/u.test(page.text.slice(span.to, line.to));
      const isNumbered = /(\p{L}{2} |#)$/u.test(page.text.slice(around[0]?.from, span.from));
      return !isNamed && !isLed && (!isFigure(way.text) || (isOnly && !isCounted && !isNumbered));
    };
    return { sure: all.filter((span) => isFit(span) && isPlainly(span)), near: seen };
  };

  const byWay = (way: SaidWay): Finds => {
    const { text, label, noun } = way;
    if (as === "field") {
      const fitOf = fitOfLabel(text, page.topics);
      const fields = page.blocks.filter(
        ({ kinds, name }) => kinds.includes("entry") && fitOf(name ?? "") !== undefined,
      );
      const own = fields.filter((field) => page.isWithin(field, scope));
      const near = spansSaying(page, text).filter((span) => page.isWithin(span, scope));
      return { sure: own.filter(({ name = "" }) => fitOf(name) !== 2), near: [...own, ...near] };
    }
    const truths = [/^(ticked|checked|yes|true)$/i, /^(unticked|unchecked|no|false)$/i].find(
      (words) => label && is !== "quoted" && words.test(text),
    );
    const spellings = truths ? (truths.source.match(/\w+/g) ?? []) : text ? [text] : [];
    const isOtherCase = (span: Span) =>
      is === "quoted" &&
      /\p{L}/u.test(text) &&
      !/\d{4}/.test(text) &&
      !textPattern(text).test(page.textOf(span)) &&
      !page.isIn(span, "recased");
    const everywhere =
      is === "gist"
        ? spansOfGist(page, text, as !== undefined)
        : spellings.flatMap((one) => spansSaying(page, one, bound));
    const all = everywhere.filter((span) => page.isWithin(span, scope));
    // What the test has typed is no page text, and what is struck out is no longer a value.
    const isHeld = (span: Span) =>
      page.isIn(span, "entry") || (page.isIn(span, "hint") && as !== "control" && as !== "image");
    const isOld = (span: Span) => as !== "struck" && (label || isFigure(text)) && page.isIn(span, "struck");
    const isQuoted = ({ from, to }: Span) => /^["“'‘].*["”'’]$/s.test(page.text.slice(from - 1, to + 1));
    // The words may have been cut into a label and its value.
    const withLabel = ({ from, to }: Span): Span[] =>
      label
        ? [
            { from: from - label.length - 1, to },
            { from, to: to + label.length + 1 },
          ]
        : [];
    const isQuotedByError = (span: Span) =>
      !as && !isPart && page.isIn(span, "error") && [span, ...withLabel(span)].some(isQuoted);
    const endsInField = ({ from, to }: Span) => !isHeld({ from, to }) && page.isIn({ from: to - 1, to }, "entry");
    const seen = all.filter(
      (span) =>
        !isOld(span) &&
        !endsInField(span) &&
        !isQuotedByError(span) &&
        !isOtherCase(span) &&
        isOfSort(span) &&
        (label || isRecord || !isHeld(span)),
    );
    if (label) return byLabel(way, label, seen);
    // A button that says "Archive" or "Done" is no state of its row.
    const isOffer = (span: Span) =>
      !as &&
      (isRecord ? page.isIn(span, "button") : is === "described" && page.isIn(span, "button", "navigation")) &&
      !scope.some((outer) =>
        page.around(span).some((block) => block.kinds.includes("button") && page.isWithin(outer, [block])),
      );
    const isFit = (span: Span) => isPart || is === "gist" || isWholeName(page, span, noun);
    // In "Rent invoice" the line's own noun may follow the name.
    const [, name] = (is === "stated" && /^((?:[\p{Lu}\d]\S* )+)\p{Ll}/u.exec(text)) || [];
    const starts = name
      ? spansSaying(page, name.trim()).filter(
          (span) => page.isWithin(span, scope) && !page.isIn(span, "button") && isWholeName(page, span),
        )
      : [];
    const isKnown =
      !noun ||
      way.isPlain ||
      rootsOfWords(noun).every((word) => rootsOfWords(`${page.topics} ${page.text}`).includes(word));
    // "The Lamp review" is no page about Lamp.
    const isThing = (span: Span) => !noun || way.isPlain || page.around(span).some(({ item }) => item?.isSure);
    const sure = isKnown ? seen.filter((span) => isFit(span) && !isOffer(span) && isThing(span)) : [];
    return { sure, near: [...all.filter((span) => !isOld(span)), ...starts] };
  };

  const finds = term.ways.map(byWay);
  return {
    sure: finds.find(({ sure }) => sure.length > 0)?.sure ?? [],
    near: finds.find(({ instead }) => instead)?.near ?? finds.flatMap(({ near }) => near),
    instead: finds.find(({ instead }) => instead)?.instead,
  };
}
