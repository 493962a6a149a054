// From an element to the words that a careful tester would use. Every line is read back, and must mean that element.
import type { Frame } from "playwright-core";
import type { Spot } from "../../../browser/find";
import { Inquiry } from "../../../browser/steps/misses/inquiry";
import type { StepContext } from "../../../browser/steps/step-driver";
import { readLine } from "../../../language/rules/sentences";
import { hasLetter, nameKey } from "../../../model/name-key";
import type { Purpose } from "../../../model/query";
import { type Step, targetsOf, traitsOf } from "../../../model/step";
import { describeTarget, type Target } from "../../../model/target";
import { showValue, variablesIn } from "../../../model/value";
import type { ToolDriver } from "../../../runner/tools/driver";
import { Aiming } from "../../../runner/tools/targets";
import { LONGEST_TEXT } from "../../../suite/live-draft/page-names";
import type { HandScope } from "./gestures";

/** An element of a gesture, and what it shows or holds. */
export async function spotOf(element: number, frame: Frame): Promise<Spot & { text: string }> {
  const found = await frame.evaluate((number) => {
    const own = (window as unknown as HandScope).zibbyHand?.elements.get(number) as HTMLInputElement;
    const value =
      own instanceof HTMLSelectElement ? own.selectedOptions[0]?.label : own.matches("input, textarea") && own.value;
    return { id: window.zibbyProbe.adopt(own), text: (value || own.innerText || "").trim() };
  }, element);
  return { frame, ...found };
}

/** The one step that the rules read a line as, if it uses no other variables than these. */
export function stepOf(line: string, variables: string[]): Step | undefined {
  const [step, more] = /\p{Cc}/u.test(line) ? [] : (readLine(line, { data: {}, remembered: [] }) ?? []);
  return step && !more && variablesIn(step).every((name) => variables.includes(name)) ? step : undefined;
}

/** "Press Delete" would click a button of that name. */
export function pressOf(keys: string): string | undefined {
  return [`Press ${keys}`, `Press the ${keys} key`, `Press the "${keys}" key`].find((line) => {
    const step = stepOf(line, []);
    return step && traitsOf(step).enters === "key";
  });
}

/** Without the colon, the star or the sign beside its words, which a person would not read out. */
export function undecorated(name: string): string {
  const bare = name.replace(/^[^\p{L}\p{N}]+\s|[\s:*]+$|\s[\p{So}\p{Sm}›»]+$/gu, "");
  return hasLetter(bare) && nameKey(bare) === nameKey(name) ? bare : name;
}

/** With a page's braces and quote marks escaped, and a selector in place of the words that stand for it. */
function spell(target: Target, tidy: (name: string) => string = String): string {
  const escaped = (key: string, value: unknown): unknown => {
    if (key === "called") return undefined;
    if (key !== "name" || !Array.isArray(value)) return value;
    return value.map((part) =>
      typeof part === "string"
        ? (value.length === 1 ? tidy(part) : part).replace(/\s+/g, " ").replace(/\{\{|"/g, "\\$&")
        : part,
    );
  };
  return describeTarget(JSON.parse(JSON.stringify(target, escaped)))
    .replace(/\bthe ("(?:\\"|[^"])*") (row|card|item)\b/g, "the $2 for $1")
    .replace(/ in the main$/, " in the main area");
}

/** Plainer ways to say a target, best first, and then itself. Any of them may mean more than one element. */
export function plainerThan(target: Target, purpose: Purpose): Target[] {
  const { name, kind, within } = target;
  if (!name) return [target];
  const repeatsPlace = !!within?.name && showValue(name).includes(showValue(within.name));
  // The groups of a form look like cards.
  const isFormGroup = within?.kind === "card" && /^(fill|choose|tick)$/.test(purpose);
  const isNeedless =
    repeatsPlace || isFormGroup || within?.css || kind === "option" || (kind === "link" && within?.ordinal);
  // "The last row" is in a table anyway.
  const isObvious = within?.within?.kind === "table" && !within.within.name;
  const isWaypoint = within?.within && !within.name && !within.ordinal;
  const shorter = [
    ...(isNeedless ? [undefined] : []),
    ...(isObvious ? [{ ...within, within: undefined }] : []),
    ...(isWaypoint ? [within.within] : []),
  ];
  const placed = [...shorter.map((within) => ({ ...target, within })), target];
  return [
    ...(repeatsPlace && kind === "checkbox" ? [{ kind, within }] : []),
    ...placed.flatMap((one) => [{ ...one, kind: undefined }, one]),
  ];
}

type Pointed = Spot & { text?: string };

/** The ways to say an element, best first. The later ones are worked out only if they are asked for. */
async function* targetsFor(spot: Pointed, purpose: Purpose, inquiry: Inquiry, checked: string): AsyncGenerator<Target> {
  // Describing an element needs no view of the page, and performs nothing.
  const aiming = new Aiming({ context: inquiry.driver.context, said: "" } as ToolDriver, checked);
  const described = (inWords: boolean): Promise<Target[]> =>
    aiming.describe(spot, purpose, inWords).then(
      ({ target }) => plainerThan(target, purpose),
      () => [],
    );
  const found = await described(true);
  const { name } = (await inquiry.driver.examine(spot)).facts;
  const shown = purpose === "click" || purpose === "point" ? spot.text?.split("\n")[0] : undefined;
  const own = [name, shown].flatMap((one): Target[] =>
    one && one !== checked && one.length <= LONGEST_TEXT ? [{ name: [one], quoted: true }] : [],
  );
  yield* found.at(-1)?.name ? [...found, ...own] : [...own, ...found];
  yield* await described(false);
  const selectors = await inquiry.driver.ask(spot, "queriesFor", spot.id, {
    purpose,
    said: "",
    checked,
    inWords: true,
  });
  yield* selectors.flatMap(({ css, ordinal, within }) => (css && !within ? { css, ordinal } : []));
}

async function isMeant(target: Target, spot: Spot, purpose: Purpose, inquiry: Inquiry): Promise<boolean> {
  const [only, other] = await inquiry.find(target, purpose).catch(() => []);
  if (!only || other || only.frame !== spot.frame) return false;
  const { driver } = inquiry;
  return (
    (await driver.ask(spot, "standsFor", only.id, spot.id)) ||
    (await driver.ask(spot, "standsFor", spot.id, only.id)) ||
    (purpose === "click" && driver.ask(spot, "areOneLink", only.id, spot.id))
  );
}

/**
 * The shortest words for an element with which `lineOf` makes a line that finds it and no other. `checked` is the text
 * that it is to be checked for, and so cannot go by.
 */
export async function wordsFor(
  spot: Pointed,
  purpose: Purpose,
  lineOf: (words: string) => string,
  context: StepContext,
  checked = "",
): Promise<string | undefined> {
  const inquiry = Inquiry.of(context);
  for await (const target of targetsFor(spot, purpose, inquiry, checked))
    for (const words of new Set([spell(target, undecorated), spell(target)])) {
      const step = stepOf(lineOf(words), variablesIn(target));
      const [read] = step ? targetsOf(step) : [];
      if (read && (await isMeant(read, spot, purpose, inquiry))) return words;
    }
}
