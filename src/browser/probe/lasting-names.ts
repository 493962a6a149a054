// Which of an element's names will still be its name when the test runs again, and may stand in a target.

import { KINDS } from "../../model/element-kinds";
import { hasLetter, isPassing, nameKey } from "../../model/name-key";
import type { Naming } from "../../model/query";
import { textPattern } from "../portable/text-pattern";
import { childrenOf, lineage, parentOf, select, textOf } from "./dom";

const LONGEST_NAME = 80;
const MOST_NAMES = 3;
const NEAR_YEARS = 5;

export const hasFigure = (text: string): boolean => /\d/.test(text);

const says = (text: string, part: string): boolean => textPattern(part, "part", "i").test(text);

export const isSaid = (name: string, { said }: Naming): boolean => says(said, name);

/** A target with this name would be found by the very text that it is checked for. */
const givesAway = (name: string, { checked }: Naming): boolean => !!checked?.trim() && says(name, checked);

/** The same for the title of a row or a card, which may also be a part of that text. */
export const isChecked = (title: string, naming: Naming): boolean =>
  givesAway(title, naming) || says(naming.checked ?? "", title);

let calendarWords: { months: RegExp; today: RegExp } | undefined;

function wordsOfCalendar(): { months: RegExp; today: RegExp } {
  const languages = ["en", navigator.language];
  const anyOf = (dates: Date[], styles: Intl.DateTimeFormatOptions[]): RegExp => {
    const formats = languages.flatMap((language) => styles.map((style) => new Intl.DateTimeFormat(language, style)));
    const words = formats.flatMap((format) => dates.map((date) => format.format(date).replace(/[^\p{L}\d]/gu, "")));
    return new RegExp(String.raw`(?<!\p{L})(${words.join("|")})(?!\p{L})`, "iu");
  };
  const months = Array.from({ length: 12 }, (_, month) => new Date(2000, month));
  return {
    months: anyOf(months, [{ month: "long" }, { month: "short" }]),
    today: anyOf([new Date()], [{ weekday: "long" }]),
  };
}

export function tellsTime(name: string): boolean {
  calendarWords ??= wordsOfCalendar();
  const { months, today } = calendarWords;
  return today.test(name) || (hasFigure(name) && (months.test(name) || /\d[/.-]\d+[/.-]\d|\bago\b/.test(name)));
}

/** It is one short line, and holds no date, time or id that the test does not give. A year alone is part of a title. */
function isLasting(name: string, naming: Naming): boolean {
  if (name.length > LONGEST_NAME || name.includes("\n")) return false;
  const isYear = (figure: string): boolean => Math.abs(Number(figure) - new Date().getFullYear()) <= NEAR_YEARS;
  const withoutYear = name.replace(/(?<=\p{L} )\d{4}\b|^\d{4}(?= \p{L})/u, (figure) => (isYear(figure) ? "" : figure));
  return !isPassing(withoutYear, naming.said) && (!tellsTime(name) || isSaid(name, naming));
}

/** The few that are fit to use: first those that the line uses, then those without figures. */
export function bestOf(names: string[], naming: Naming): string[] {
  const flaws = (name: string): number =>
    (isSaid(name, naming) ? 0 : 4) + (hasLetter(name) ? 0 : 2) + (hasFigure(name) ? 1 : 0);
  return [...new Set(names)]
    .filter((name) => nameKey(name) && isLasting(name, naming) && !givesAway(name, naming))
    .sort((a, b) => flaws(a) - flaws(b))
    .slice(0, MOST_NAMES);
}

/** A bare figure is a name among others of its sort: pages, keys, days. Beside an icon, or alone, it is a count. */
export function isNumbered(element: Element): boolean {
  const isFigure = (one: Element): boolean =>
    hasFigure(textOf(one)) && !hasLetter(textOf(one)) && select([one], KINDS.icon.css).length === 0;
  const hasNumberedPeer = (one: Element): boolean =>
    childrenOf(parentOf(one) ?? one).some((peer) => peer !== one && peer.localName === one.localName && isFigure(peer));
  return lineage(element)
    .slice(0, 3)
    .some((one) => textOf(one) === textOf(element) && isFigure(one) && hasNumberedPeer(one));
}
