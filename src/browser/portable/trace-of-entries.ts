import type { Effect, Entered } from "./effect-of";
import type { Glance } from "./glance-at-work";
import { hasGoneToAnother } from "./has-gone-to-another";
import { isAbout } from "./is-about";
import type { Aftermath } from "./keep-journal";
import { stemsOf } from "./stems-of";
import { textPattern } from "./text-pattern";

/** Where the page shows what was entered. */
export type Trace = {
  /** The entries by which a record could be told. */
  telling: Entered[];
  /** One that is shown outside the form more often than before. */
  shown?: Entered;
  /** That is no mere quotation by a form that has come back. */
  isShown: boolean;
  isListed: boolean;
  /** Those that the page has nowhere. */
  unseen: Entered[];
  /** One of those, though the page shows the record, and has a place for it or has shown what it replaces. */
  lost?: Entered;
  /** Those that it has no more often than before. */
  unwritten: Entered[];
  /** They are all in their fields still, or again. */
  isHeld: boolean;
  /** One in whose place the page has what its field held before. */
  reverted?: Entered;
  /** One that is newly listed, while the record that was acted on, or the words that its field held, are as they were. */
  outlived?: Entered;
  isReloaded: boolean;
  /** The list in which they would be. It is shown even where the page says that it is empty. */
  list: { isShown: boolean; isUnchanged: boolean; hasGrown: boolean; isOf(noun: string): boolean };
  /** The page as it last was before they were entered. */
  earlier?: Glance;
};

export function traceOfEntries(effect: Effect, { actions, now }: Aftermath): Trace {
  const { entries, at, tellsOfSuccess, tellsOfError } = effect;
  const numbersIn = (text: string) =>
    (text.match(/\d+(?:,\d{3})*(?:[.,]\d+)?/g) ?? []).map((figure) =>
      Number(figure.replace(/,(?=\d{3})/g, "").replace(",", ".")),
    );
  const isFigure = (value: string) => /^\d+([.,]\d+)?$/.test(value);
  const countOf = (value: string, pieces: string[] = []) => {
    if (isFigure(value))
      return pieces.filter((piece) => numbersIn(piece).includes(numbersIn(value)[0] ?? Number.NaN)).length;
    // A list may cut a long text short.
    const pattern = textPattern(
      value.length > 40 ? value.slice(0, 40).replace(/(?<=\S) \S*$/, "") : value,
      "part",
      "i",
    );
    return pieces.filter((piece) => pattern.test(piece)).length;
  };
  const glances = actions.slice(0, Math.min(at, ...entries.map(({ since }) => since)) + 1).map(({ before }) => before);
  const earlier = glances.findLast(({ route }) => route === now.route);
  const open = entries.filter(({ sort }) => sort !== "secret");
  const worded = open.filter(({ sort, value }) => sort === "text" && /\p{L}{2}/u.test(value));
  // Any list has figures and options, so they tell only against the same page as it was.
  const telling =
    worded.length > 0 ? worded : open.filter(({ value }) => earlier && /\p{L}{2}|^\d+([.,]\d+)?$/u.test(value));
  const isNewIn = (part: "pieces" | "listed") => (entry: Entered) =>
    countOf(entry.value, now[part]) > countOf(entry.value, earlier?.[part]);

  const fieldOf = ({ key }: Entered) => now.fields.find((field) => field.key === key);
  const isReverted = (entry: Entered) => {
    const { before = "", value, sort } = entry;
    if (!before || countOf(value, now.pieces) > 0) return false;
    // A form for new records goes back to its defaults.
    if (telling.some(isNewIn("pieces")) && fieldOf(entry)) return false;
    return (
      fieldOf(entry)?.value === before || (sort === "text" && /\p{L}{2}/u.test(before) && now.pieces.includes(before))
    );
  };
  const isOutlived = ({ before = "" }: Entered) => {
    const [then, still] = [earlier, now].map((glance) => glance?.listed.filter((piece) => piece === before).length);
    return Boolean(then) && then === still && actions.some(({ record }) => record?.includes(before));
  };
  const edit = {
    opener: actions.slice(0, glances.length - 1).findLast(({ pressed }) => pressed),
    held: glances.at(-1)?.fields.flatMap(({ sort, value }) => (sort === "text" ? value : [])) ?? [],
    earlier: earlier?.lists,
    now: now.lists,
  };
  const isAstray = ({ value }: Entered) => hasGoneToAnother(edit, (rows) => countOf(value, rows));
  const isInField = (entry: Entered) => fieldOf(entry)?.value === entry.value;
  const kept = open.length > 0 ? open : entries;
  const isHeld = kept.length > 0 && kept.every(isInField);
  const [shown, isListed] = [telling.find(isNewIn("pieces")), telling.some(isNewIn("listed"))];
  const due = open.filter((entry) => /[\p{L}\p{N}]/u.test(entry.value) && !isInField(entry));
  const unseen = due.filter(({ value }) => countOf(value, now.pieces) === 0);
  const isLost = ({ sort, value, label, key, before }: Entered) => {
    const name = stemsOf(label || key).join();
    if (/^(titl|nam|subject)$/.test(name) && isListed && !before) return true;
    const hasPlace =
      now.labels.some((own) => stemsOf(own).join() === name) || (isListed && earlier?.listed.includes(before ?? ""));
    // A page may cut a text short, or show it in another form.
    const words = value.match(/\p{L}{2,}/gu) ?? [];
    const isReworded = words.some((word) => countOf(word, now.pieces) > countOf(word, earlier?.pieces));
    return shown !== undefined && sort === "text" && hasPlace && /^\D+$/.test(value) && !isReworded;
  };
  return {
    telling,
    shown,
    isShown: shown !== undefined && (isListed || ((!isHeld || tellsOfSuccess) && !tellsOfError)),
    isListed,
    unseen,
    lost: unseen.find(isLost),
    unwritten: due.filter((entry) => !isNewIn("pieces")(entry)),
    isHeld,
    reverted: open.find(isReverted),
    outlived: worded.filter(isNewIn("listed")).find((entry) => isOutlived(entry) || isAstray(entry)),
    isReloaded: actions.slice(at + 1).some(({ hasLoaded }) => hasLoaded),
    list: {
      isShown: now.listed.length > 0 || now.pieces.some((piece) => /^(there (are|is) )?no \w+|\bempty\b/i.test(piece)),
      isUnchanged: earlier !== undefined && earlier.listed.join() === now.listed.join() && !now.hasPager,
      hasGrown: earlier !== undefined && now.listed.length > earlier.listed.length,
      isOf: (noun) => isAbout(noun, [now.route, ...now.titles]),
    },
    earlier,
  };
}
