// The names that are on the page now, and the lines that they make possible.
import { distance } from "fastest-levenshtein";
import { raceDeadline } from "../../base/race-deadline";
import { Inquiry } from "../../browser/steps/misses/inquiry";
import type { StepContext } from "../../browser/steps/step-driver";
import { lineFor } from "../../language/rules/line-for";
import { tokenise } from "../../language/rules/tokens";
import { normalise } from "../../language/spec/text";
import type { Event } from "../../model/event";
import { nameKey } from "../../model/name-key";
import type { Offer } from "../../model/offer";
import { changesPage, type Step, targetsOf, traitsOf, withTarget } from "../../model/step";
import type { Line } from "../../model/test";
import { parseValue, showValue } from "../../model/value";
import type { Plan } from "../../runner/recordings/plan";
import { lineOnPage } from "../../runner/unread";
import type { Secrets } from "../../sessions/secrets";
import type { Trial } from "./trial";

export type PageName = Pick<Offer, "sort" | "options"> & { name: string };

/** A longer text is not offered in a line. */
export const LONGEST_TEXT = 100;
const PATIENCE_MS = 15_000;
const MOST_TRIED = 8;
const MOST_OFFERED = 3;
/** In shares of a name's letters. */
const NEARLY_AS_NEAR = 0.2;

/** A page's text as a line must spell it to mean only that text. Undefined where no quote marks can hold it. */
export function quoted(given: string): string | undefined {
  const text = normalise(given).replace(/[\s\p{Cc}]+/gu, " ");
  const escaped = text.replaceAll("{{", "\\{{");
  return [`"${escaped.replaceAll('"', '\\"')}"`, `'${escaped}'`].find((spelt) => {
    const [token, more] = tokenise(spelt);
    return !more && token?.quote && Bun.deepEquals(parseValue(token.text), [text]);
  });
}

/** The lines and cells of a page's text, each once. */
export const textsIn = (shown: string): string[] => [...new Set(shown.split(/[\n\t]/).map((text) => text.trim()))];

export type Spell = (text: string) => string | undefined;

/** Quotes a page's text with the test's unique values and dates as their variables. A secret is not spelt at all. */
export function spellerFor({ variables }: StepContext, secrets?: Secrets): Spell {
  const passing = variables.recognisable().filter(([name]) => variables.isBuiltIn(name));
  return (text) => {
    if (!text.trim() || secrets?.redactPage(text) !== text) return;
    return passing.reduce((spelt, [name, value]) => spelt?.replaceAll(value, `{{${name}}}`), quoted(text));
  };
}

/** The controls that show, those of an open dialog first and those of the site's margins last. */
export async function namesOn(context: StepContext): Promise<PageName[]> {
  const rank = ({ place }: Offer): number =>
    place === "dialog" ? 0 : place === "margin" || place === "footer" ? 2 : 1;
  const offers = (await Inquiry.of(context).ask("offers")).flat();
  const names = offers
    .filter(({ isShown }) => isShown)
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ sort, options, names: [name] }) => (name ? { sort, options, name } : []));
  return [...new Map(names.map((one) => [`${one.sort} ${one.name}`, one])).values()];
}

/** The same deed on the controls whose names are nearest. A check gets none: another expectation is no remedy. */
async function deedsLike(step: Step, context: StepContext): Promise<string[]> {
  const [[missed], { purpose = "click" }] = [targetsOf(step), traitsOf(step)];
  if (!changesPage(step) || !missed?.name) return [];
  const wanted = nameKey(showValue(missed.name));
  const farness = ({ name }: PageName): number =>
    distance(wanted, nameKey(name)) / Math.max(wanted.length, name.length);
  const isField = ({ sort }: PageName): boolean => sort === "field" || sort === "list";
  const nearestFirst = (await namesOn(context))
    .filter((one) => nameKey(one.name) !== wanted && isField(one) === (traitsOf(step).enters !== undefined))
    .toSorted((a, b) => farness(a) - farness(b));
  const inquiry = new Inquiry(step, context);
  const lines: string[] = [];
  const reach = nearestFirst[0] ? farness(nearestFirst[0]) + NEARLY_AS_NEAR : 0;
  for (const { name } of nearestFirst.filter((one) => farness(one) <= reach).slice(0, MOST_TRIED)) {
    const target = { name: [name], quoted: true, within: missed.within, near: missed.near };
    const line =
      lines.length < MOST_OFFERED && (await inquiry.isUsable(target, purpose)) && lineFor(withTarget(step, target));
    if (line) lines.push(line);
  }
  return lines;
}

async function linesInPlaceOf(line: Line, plan: Plan, events: Event[], context: StepContext): Promise<string[]> {
  const [only, more] = plan.steps ?? [];
  // With several steps, the others would be lost.
  if (only) return more || events.at(-1)?.status === "passed" ? [] : deedsLike(only, context);
  const own = await lineOnPage(line, context);
  return own ? [own] : [];
}

/** For a line that missed, where its step has not said what would work. */
export async function alternativesTo(
  { status, problem }: Trial,
  ...missed: Parameters<typeof linesInPlaceOf>
): Promise<string[]> {
  if (status === "error" || problem?.instead) return [];
  return raceDeadline(linesInPlaceOf(...missed), PATIENCE_MS).catch(() => []);
}
