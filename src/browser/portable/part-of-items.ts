import type { Item } from "./describe-item";
import { stemsOf } from "./stems-of";

/** A text for each item, which is null where the item lacks the part; or the things that the name may mean. */
export type Part = { texts: (string | null)[] } | { candidates: string[] };

/** The part that a name stands for: a column, a labelled or marked text, or a price, date, rating or title. */
export function partOfItems(items: Item[], columns: string[], name: string): Part | undefined {
  const words = stemsOf(name);
  const isSame = (text: string) => (words.length > 0 ? stemsOf(text).join() === words.join() : text === name);
  const says = (text: string) => words.length > 0 && words.every((word) => stemsOf(text).includes(word));
  const exact = columns.filter((column) => column.trim().toLowerCase() === name.toLowerCase());
  const fitting = [exact, columns.filter(isSame), columns.filter(says)].find(({ length }) => length > 0) ?? [];
  if (fitting.length > 1) return { candidates: fitting.map((column) => `the "${column}" column`) };
  if (fitting[0] !== undefined) {
    const index = columns.indexOf(fitting[0]);
    return { texts: items.map(({ cells }) => cells[index] ?? null) };
  }

  const FIGURE = String.raw`\d(?:[\d.,'’\u00a0\u202f]*\d)?`;
  const CURRENCY = String.raw`(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|CAD|AUD|JPY|INR|SEK|NOK|DKK|PLN|kr|zł)(?!\p{L}))`;
  const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  const DAY = String.raw`\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|(?:\d\d? ${MONTH}|${MONTH} \d\d?),? \d{4}`;
  const SHAPES: [RegExp, string][] = [
    [/^(price|cost|amount|total)s?$/i, `[-−]?${CURRENCY} ?${FIGURE}|[-−]?${FIGURE} ?${CURRENCY}|^free$`],
    [/^(date|time)s?$/i, String.raw`(?:${DAY})(?:,? \d\d?:\d\d(?: ?[ap]m)?)?|\w+ \w+ ago`],
    [/^(rating|star)s?$/i, String.raw`(?<=[★⭐] ?)${FIGURE}|${FIGURE}(?= ?(?:[★⭐]|stars?|\/ ?5|out of 5))`],
  ];
  const shape = SHAPES.find(([names]) => names.test(name))?.[1];
  const shaped = shape ? new RegExp(shape, "giu") : undefined;
  const label = new RegExp(`^${name.replace(/[^\p{L}\p{N} ]/gu, ".")}(?: ?: ?| (?=[\\d\\p{Sc}#]))(.+)`, "iu");

  const ways: ((fields: Item["fields"], item: Item) => string[])[] = [
    (fields) => fields.flatMap(({ text }) => text.split(/ [·|•] /)).flatMap((text) => label.exec(text)?.[1] ?? []),
    (fields) =>
      fields.flatMap(({ text }, index) => (isSame(text) && !/\d/.test(text) && fields[index + 1]?.text) || []),
    (fields) => {
      const marked = fields
        .filter(({ marks }) => says(marks.replace(/desc(?![a-z])/gi, "description")))
        .map(({ text, time }) => time ?? text);
      const found = shaped ? marked.flatMap((text) => text.match(shaped) ?? []) : [];
      return found.length > 0 || marked.length === 0 ? found : [marked.join(" ")];
    },
    (fields) => (shaped ? fields.flatMap(({ text, time }) => (time ?? text).match(shaped) ?? []) : []),
    (_, { title }) => (/^(name|title)s?$/i.test(name) ? [title] : []),
    // "12 reviews".
    (fields) => fields.flatMap(({ text }) => (isSame(text) && /\d/.test(text) ? text : [])),
  ];
  const shown = items.map(({ fields }) => fields.filter(({ isStruck }) => !isStruck));
  const found = ways.map((way) => items.map((item, index) => [...new Set(way(shown[index] ?? [], item))]));
  // A card on sale may mark its price otherwise, so a way that serves all of them comes first.
  const chosen =
    found.find((each) => each.every(({ length }) => length === 1)) ??
    found.find((each) => each.some(({ length }) => length > 0));
  const several = chosen?.find(({ length }) => length > 1);
  if (several) return { candidates: several.map((text) => `"${text}"`) };
  return chosen && { texts: chosen.map(([text]) => text ?? null) };
}
