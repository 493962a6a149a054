import type { Locator, Page } from "playwright-core";
import type { Sighting } from "./scrutinise";
import { sightOf } from "./sight-of";

/**
 * Why words that are shown may not be what a line calls them: where they stand instead.
 * `before` is the page's text as it was before the last action.
 */
export async function doubtAbout(
  noun: "success" | "error" | "warning" | "title" | "listed",
  words: RegExp,
  scope: Page | Locator,
  before?: string,
): Promise<string | undefined> {
  const page = "goto" in scope ? scope : scope.page();
  // "Issue Created" in an error is as much against a success as "created" is.
  const sought = noun === "success" ? new RegExp(words.source, `${words.flags}i`) : words;
  const { sightings } = await sightOf(scope, { words: sought, every: true });
  if (noun === "listed") {
    const ECHO =
      /\b(results?|match\w*|found|search\w*|showing)\b.*(:| (for|matching|named|called|containing|term|query)) ["“'‘]?$/i;
    const isToldOf = ({ context, called, isInNotice }: Sighting) => {
      const [lead = "", tail = ""] = (context.split("\n").find((line) => words.test(line)) ?? "").split(words);
      const isInSentence = /\p{L}[:,]? ["“'‘]?$/u.test(lead) || /^["”'’]? \p{Ll}/u.test(tail);
      return ECHO.test(lead) || (isInSentence && (isInNotice || called === "success" || called === "error"));
    };
    return sightings.every(isToldOf) ? "only in a message" : undefined;
  }
  // They were in a message that has gone.
  if (sightings.length === 0) return;

  if (noun === "title") {
    const isTitle = sightings.some(({ isTitle }) => isTitle) || words.test(await page.title());
    return isTitle ? undefined : "not in a heading or in the page's title";
  }

  if (noun === "success") {
    const DENIAL = /\b(not|cannot|never|unable|failed|failure|error)\b|n['’]t\b/i;
    if (sightings.some(({ called }) => called === "success")) return;
    // A "confirmation" may also be a dialog's question, which is rightly a warning.
    if (sightings.some(({ called, isInDialog }) => called === "error" || (called === "warning" && !isInDialog)))
      return "in a message that is marked as an error or a warning";
    const denial = sightings
      .flatMap(({ context }) => context.split(/(?<=[.!?])\s|\n/))
      .find((sentence) => sought.test(sentence) && DENIAL.test(sentence.replace(sought, " ")));
    if (denial) return `in "${denial}", which tells of no success`;
    return sightings.every(({ isListed }) => isListed) ? "in a table or a control, not in a message" : undefined;
  }

  const countIn = (text: string) => text.match(new RegExp(words.source, `${words.flags}g`))?.length ?? 0;
  const isNew = before !== undefined && countIn((await sightOf(page)).text) > countIn(before);
  const isCalled = ({ called }: Sighting) => called === "error" || called === "warning";
  const isGood = (sighting: Sighting) => !isCalled(sighting) && (sighting.called === "success" || sighting.isGreen);
  const isMarked = (sighting: Sighting) => isCalled(sighting) || (sighting.isAlarming && !sighting.called);
  // A field's label turns red with its error, and is still a label.
  const fits = (sighting: Sighting) =>
    !isGood(sighting) && (sighting.isName ? isMarked(sighting) && isNew : isMarked(sighting) || isNew);
  if (sightings.some(fits)) return;
  if (sightings.some(isGood)) return "in a message that is marked as a success";
  if (sightings.every(({ isName }) => isName)) return "only as the name of a field or a control";
  return `nothing marks it as ${noun === "error" ? "an error" : "a warning"}, and the last action did not bring it`;
}
