import type { Page } from "playwright-core";
import { faultsInput } from "./faults-input";
import type { Sighting } from "./scrutinise";
import { sightOf } from "./sight-of";
import { textPattern } from "./text-pattern";
import { wordedLines } from "./worded-lines";

/**
 * Whether the last action brought a message that is marked as this sort, whatever it says. `before` is the page's text
 * before that action, and `noticed` that of the toasts and live regions since. With `isOfInput`, it must fault what was entered.
 */
export async function messageBrought(
  sort: "success" | "error" | "warning",
  page: Page,
  before: string | undefined,
  noticed: string,
  isOfInput = false,
): Promise<"marked" | "the opposite" | "unmarked" | "of something else" | "nothing"> {
  const countIn = (lines: string[], line: string) => lines.filter((other) => other === line).length;
  const [old, now] = [wordedLines(before ?? ""), wordedLines((await sightOf(page)).text)];
  const fresh = now.filter((line) => countIn(now, line) > countIn(old, line));
  // Another page has red and green of its own, so there only a notice counts.
  const isSamePage = before !== undefined && old.filter((line) => now.includes(line)).length >= old.length * 0.6;
  const lines = [...new Set([...wordedLines(noticed), ...(isSamePage ? fresh : [])])].slice(0, 30);

  const sortOf = ({ called, isRed, isGreen }: Sighting) =>
    called ?? (isRed ? "error" : isGreen ? "success" : undefined);
  const messagesWith = async (words: RegExp) =>
    (await sightOf(page, { words, every: true })).sightings.filter(({ isName, isListed }) => !isName && !isListed);
  // One that was there before may be the app's answer again.
  if (lines.length === 0)
    return fresh.length > 0 || (await messagesWith(/\p{L}.+/v)).map(sortOf).includes(sort) ? "unmarked" : "nothing";

  const messages = await messagesWith(new RegExp(lines.map((line) => textPattern(line).source).join("|"), "v"));
  const sorts = messages.map(sortOf);
  const own = messages.filter((one) => sortOf(one) === sort);
  if (isOfInput && own.length > 0 && !(await faultsInput(page, own))) return "of something else";
  const opposite = sort === "success" ? "error" : "success";
  if (sorts.includes(sort) || (sort === "warning" && sorts.includes("error")))
    return sort === "success" && sorts.includes(opposite) ? "unmarked" : "marked";
  return sorts.length > 0 && sorts.every((one) => one === opposite) ? "the opposite" : "unmarked";
}
