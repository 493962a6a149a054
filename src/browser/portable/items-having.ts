import type { Notation } from "./amount-readings";
import { amountReadings } from "./amount-readings";
import type { Item } from "./describe-item";
import { meetsBound } from "./meets-bound";
import { nameMatcher } from "./name-matcher";
import { partOfItems } from "./part-of-items";
import { textPattern } from "./text-pattern";
import type { Outcome } from "./weigh-collections";

export type Asked = { part?: string; how: string; values: string[]; isDescribed?: boolean };
/** `has` is undefined where that cannot be told. `shown` is what was compared. */
export type Tested = { title: string; shown: string; has?: boolean };

/** Tests each item for a quality. A denial is held to the looser match, so that it never passes by a nicety. */
export function itemsHaving(
  items: Item[],
  { columns, notation }: { columns: string[]; notation: Notation },
  { part, how, values }: Asked,
  isDenied = false,
): Tested[] | Outcome {
  const fieldsOf = ({ fields }: Item) => fields.filter(({ isStruck }) => !isStruck);
  const all = (item: Item) => fieldsOf(item).map(({ text }) => text);
  const tested = (item: Item, has?: boolean, texts = all(item)) => ({
    title: item.title,
    shown: texts.join(" | "),
    has,
  });
  if (/^(button|link|image|checkbox)$/.test(how)) {
    const patterns = values.map((value) => textPattern(value, isDenied ? "part" : "all", "i"));
    const isKind = (kind: string) =>
      kind === how || (/^(button|link)$/.test(kind) && values.length > 0 && how !== "image");
    const isNamed = (name: string) => values.length === 0 || patterns.some((pattern) => pattern.test(name));
    return items.map((item) =>
      tested(
        item,
        item.controls.some(({ kind, name }) => isKind(kind) && isNamed(name)),
      ),
    );
  }

  const isBound = !/^(shows|is|starts|ends|has)$/.test(how);
  const name = part ?? (isBound ? "price" : /^(starts|ends)$/.test(how) ? "name" : undefined);
  const found = name ? partOfItems(items, columns, name) : undefined;
  if (found && "candidates" in found) return { objection: { reason: `"${name}" may mean several things.`, ...found } };
  // A card need not say that its badge is the status, but a table does name its columns.
  if (name && !found && (columns.some(Boolean) || !/^(shows|is)$/.test(how))) {
    const candidates = columns.filter(Boolean).map((column) => `the "${column}" column`);
    return { isBeside: true, objection: { reason: `Nothing in them goes by "${name}".`, candidates } };
  }
  const textsOf = (item: Item, index: number) => (found ? [found.texts[index] ?? ""] : all(item));
  if (how === "has")
    return items.map((item, index) => tested(item, /[\p{L}\p{N}]/u.test(textsOf(item, index).join(""))));

  const compare = (text: string, value: string): number | undefined => {
    const [[shown, other], [wanted]] = [amountReadings(text, notation), amountReadings(value, notation)];
    if (!shown || other || !wanted || (shown.unit && wanted.unit && shown.unit !== wanted.unit)) return;
    const gap = shown.units * 10n ** BigInt(wanted.scale) - wanted.units * 10n ** BigInt(shown.scale);
    return Math.sign(Number(gap));
  };
  if (isBound) {
    return items.map((item, index) => {
      const sign = compare(textsOf(item, index).join(""), values[0] ?? "");
      return tested(item, sign === undefined ? sign : meetsBound(how, sign), textsOf(item, index));
    });
  }

  const isFigure = (text: string) => /^[-−\p{Sc} ]*\d[\d.,\s]*[\p{Sc}%]?$/u.test(text);
  const matchers = values.map((value) => {
    const [isCalled, { source }] = [nameMatcher(value), textPattern(value)];
    const edges = { starts: `^${source}`, ends: `${source}$` }[how];
    // "Not in stock" has the words, and does not show "In stock".
    const inside = new RegExp(edges ?? String.raw`(?<!\b(?:not|no|no longer|never) )${source}`, "iv");
    const isSameFigure = (text: string) => isFigure(value) && isFigure(text) && compare(text, value) === 0;
    const isWhole = (text: string) => isSameFigure(text) || text.split(/ [·|•] |: /).some(isCalled) || isCalled(text);
    const isInside = (text: string) =>
      inside.test(text) || (!edges && inside.test(text.replace(/(?<=\p{L}{3})s\b/gu, "")));
    const isStrict = how === "is" || (name && !found);
    // Where an item itself is the button, or all have it, the button "Open" says nothing of what is open.
    const isButton = (field: Item["fields"][number]) => field.isControl && isCalled(field.text);
    const isBesideButton = (item: Item) => fieldsOf(item).some((field) => !field.isControl && isWhole(field.text));
    const skipsButtons = !found && items.every((item) => fieldsOf(item).some(isButton)) && items.some(isBesideButton);
    return (item: Item, index: number): boolean | undefined => {
      if (item.fields.some(({ text, isUnsaved }) => isUnsaved && isWhole(text))) return;
      const plain = fieldsOf(item).flatMap((field) => (isButton(field) ? [] : field.text));
      const texts = skipsButtons ? plain : textsOf(item, index);
      if (texts.some(isWhole) && !edges) return true;
      const isPartly = [...texts, texts.join(" ")].some(isInside);
      if (!isStrict || !isPartly) return isPartly;
      return found && !isDenied ? false : undefined;
    };
  });
  return items.map((item, index) => {
    const answers = matchers.map((matches) => matches(item, index));
    const isUnknown = answers.includes(undefined) || (columns.length > 0 && found?.texts[index] === null);
    return tested(item, answers.includes(true) || (isUnknown ? undefined : false), textsOf(item, index));
  });
}
