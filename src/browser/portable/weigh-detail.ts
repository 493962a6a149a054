import type { Explorer } from "./explore-map";
import { findTerm, type SaidTerm } from "./find-term";
import { isNoOwnState } from "./is-no-own-state";
import { isOfAnother } from "./is-of-another";
import { isOtherAttribute } from "./is-other-attribute";
import { isSecondFigure } from "./is-second-figure";
import { isStated } from "./is-stated";
import { isUnsaved } from "./is-unsaved";
import type { Block, Span } from "./map-page";
import { objectionAt } from "./objection-at";
import type { Belongings } from "./record-holding";
import { spanAfterTitle } from "./span-after-title";
import { standsAlone } from "./stands-alone";
import { textPattern } from "./text-pattern";
import type { Weighed } from "./weigh-fact";

/**
 * `name` is where the thing that is spoken of has its name. `isOfThing`: it is a place, and has a name as a thing does.
 * `said` are all the words of the line.
 */
type Holder = Belongings & { name?: Span; isOfThing?: boolean; isSole?: boolean; not?: boolean; said: string };

/** Whether a row, a card or a part of a page has one thing that a line says of it. */
export function weighDetail(page: Explorer, term: SaidTerm, holder: Holder): Weighed {
  const { own, widest, item, name, isOfThing, isSole, not, said } = holder;
  const [{ text = "", label, isPlain } = {}] = term.ways;
  const words = [label, term.bound, text ? `"${text}"` : "empty"].filter(Boolean).join(" ");
  const object = (reason: string, isFalse: boolean, span: Span | undefined = item): Weighed =>
    objectionAt(page, reason, isFalse, span);
  const isRecord = item !== undefined;
  const found = findTerm(page, term, { scope: own, isRecord, isSole });

  // On a page about one thing, a figure in a list of others is theirs.
  const isOthers = (span: Span) =>
    !isRecord &&
    name !== undefined &&
    !/\p{L}/u.test(page.textOf(span)) &&
    page
      .around(span)
      .some((block) => block.item?.isSure && block.item.isRich && page.childrenOf(block)[0]?.tag !== "th" && !label);
  // Neither "the task shows Done" nor "the cart has a total of $8" is borne out by whichever of many rows does.
  const isOneOfMany = (span: Span) => {
    const around = page.around(span);
    const row = around.find((block) => block.item?.isSure && block.item.isRich && !block.item.isNested);
    if (isRecord || !row) return false;
    if (!label) return isSole && !name;
    const isInColumn = around.some((cell) => cell.tag === "td" && /total/i.test(cell.name ?? ""));
    return /^(sub)?total$/i.test(label) && isInColumn && !/total/i.test(page.textOf(row));
  };
  const isName = (span: Span) =>
    name !== undefined && !label && !term.as && !term.isPart && page.isWithin(span, [name]);
  // Outside a record, a value with no label is a thing's own only right beside its name, or under it as a title.
  const isFar = (span: Span) => {
    if (!name || item?.item?.isSure || (isRecord && !isSole) || label) return false;
    if (page.isIn(name, "heading") && !isSole) return false;
    const next = page.lines.find(({ from }) => from >= page.lineOf(name).to);
    return !page.isWithin(span, [page.lineOf(name), ...(next ? [next] : [])]);
  };
  // A word that is struck out, offered as an action, beside an empty tick box or not the current step is no state of the thing.
  const isNoState = (span: Span) => {
    if (!(name || item || isSole || label) || /^actions?$/i.test(label ?? "") || (term.as && term.as !== "done"))
      return false;
    const around = page.around(span).filter((block) => !name || !page.isWithin(name, [block]));
    // A button beside a cell's own words offers another state.
    const cell = label && page.isIn(span, "button") && around.find(({ tag }) => tag === "td");
    const isAction =
      term.as === "done" ||
      (cell && /\p{L}/u.test(page.text.slice(cell.from, span.from) + page.text.slice(span.to, cell.to))) ||
      around.some(({ tag, name }) => /^actions?$/i.test(name ?? "") || (tag === "td" && name === ""));
    const isOtherStep = ({ item, kinds, parent }: Block) =>
      item?.isRich === false &&
      !kinds.includes("current") &&
      page.childrenOf(page.blocks[parent]).some((step) => step.kinds.includes("current"));
    const isUnticked = (block: Block) =>
      block.name?.trim() === page.textOf(span) && page.textOf(block) === "unticked" && page.isWithin(block, own);
    return (
      around.some(({ kinds }) => kinds.includes("struck") || (isAction && kinds.includes("control"))) ||
      around.some(isOtherStep) ||
      page.blocks.some(isUnticked)
    );
  };
  // Where each thing has a heading, the label under its own is the one that counts.
  const isHeaded = name && !item && page.around(name).some(({ tag }) => /^h[2-6]$/.test(tag));
  const section = isHeaded ? spanAfterTitle(page, name, true) : undefined;
  const isOverruled = section && label && findTerm(page, term, { scope: [section], isSole }).instead;
  // That a page merely shows some words is true whatever stands beside them.
  const isValue = Boolean(label || item || name || isSole || isOfThing) && text !== "" && term.is !== "gist";
  const isQualified = (span: Span) =>
    isValue && !term.isPart && (!term.as || term.as === "done") && !standsAlone(page, span, { said, label, item });
  // "Ann is Admin" may be read with her name as the label.
  const isOfTitle = page.blocks.some(
    (block) => (block.tag === "h1" || (block.tag === "td" && block.name)) && page.textOf(block) === label,
  );
  const isState =
    (term.isState || isSole) && (!label || isOfTitle) && (!term.as || term.as === "done") && /^\p{L}/u.test(text);
  const isOfOtherAttribute = (span: Span) =>
    isState && isOtherAttribute(page, span, said, Boolean(name ?? item ?? label));
  const isInDoubt = (span: Span) =>
    isOfOtherAttribute(span) ||
    (label && isSecondFigure(page, span, label)) ||
    isOneOfMany(span) ||
    (isSole && !name && !item && !term.as && (!label || isPlain) && isNoOwnState(page, span, own, label)) ||
    isQualified(span) ||
    ((name || (isOfThing && label)) &&
      term.as !== "field" &&
      (isUnsaved(page, span) || isOfAnother(page, span, { name, item, label })));
  const sure = found.sure.filter(
    (span) => !isOverruled && !isOthers(span) && !isName(span) && !isFar(span) && !isNoState(span) && !isInDoubt(span),
  );

  if (term.as === "done" && sure.length === 0 && item) {
    const boxes = page.blocks.filter(
      (block) => page.isWithin(block, own) && /^(un)?ticked$/.test(page.textOf(block)) && block.kinds.includes("entry"),
    );
    const [box, other] = boxes;
    const isStruck = name !== undefined && page.isIn(name, "struck");
    const isDone = isStruck || (box && !other ? page.textOf(box) === "ticked" : undefined);
    if (isDone !== undefined)
      return isDone === !not ? {} : object(`It is ${isDone ? "" : "not "}marked as done.`, true);
  }

  if (not) {
    if (sure[0]) return object(`${words} is there.`, true, item ?? page.lineOf(sure[0]));
    const near = found.instead
      ? found.near
      : findTerm(page, term, { scope: widest, isRecord }).near.filter((span) => !isName(span));
    const isCalledSo = (block: Block) =>
      block.kinds.includes("control") &&
      page.isWithin(block, own) &&
      textPattern(text, "part", "i").test(block.name ?? "");
    const icon = term.as === "control" && text ? page.blocks.find(isCalledSo) : undefined;
    const doubtful = near[0] ?? icon ?? found.sure.find((span) => !isName(span) && isInDoubt(span));
    if (doubtful) return object(`${words} may be there.`, false, page.lineOf(doubtful));
    const isUnlabelled = label && !found.instead && (isSole || !text || term.bound);
    return isUnlabelled ? object(`Nothing there goes by "${label}".`, false) : {};
  }
  if (sure[0]) return { evidence: [sure[0]] };

  if (found.instead && found.near.length === 0)
    return object(`It does not have ${words}.`, isStated(term), found.instead);
  const wider = findTerm(page, term, { scope: widest, isRecord });
  const [like] = [...found.sure, ...wider.sure, ...wider.near].filter((span) => !isName(span));
  if (like) {
    const reason = `"${text}" is there, but nothing shows that it is what the line says.`;
    return { ...object(reason, false, item ?? page.lineOf(like)), isMisleading: found.sure.some(isOfOtherAttribute) };
  }
  return object(`${words} is not there.`, isStated(term) && text !== "" && !term.bound);
}
