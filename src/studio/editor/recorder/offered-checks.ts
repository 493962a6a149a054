// Checks that a person may want next: of what an action changed, or of an element. Each holds when it is offered.
import type { Spot } from "../../../browser/find";
import { Inquiry } from "../../../browser/steps/misses/inquiry";
import type { StepContext } from "../../../browser/steps/step-driver";
import { KINDS } from "../../../model/element-kinds";
import { isCheck } from "../../../model/step";
import { LONGEST_TEXT, type Spell, textsIn } from "../../../suite/live-draft/page-names";
import { stepOf, wordsFor } from "./wording";

const MOST = { come: 4, gone: 2, tried: 12 };
/** A time, a date, a duration or a long number is another one in the next run. */
const PASSING = /\d:\d\d|\d{4,}|\d[/.]\d+[/.]\d|\d ?ms\b|\b(ago|now)\b/i;
const SERIAL = /\s#\d+$/;
/** What a server draws as a message has often no role. This only puts it first among the offers. */
const MARKED = ":is([class*=success i], [class*=error i], [class*=flash i]):not(html, body, :has(input, button))";
const CONTROLS = `${KINDS.link.css}, ${KINDS.button.css}, ${KINDS.navigation.css}, label`;

const isLasting = (text: string): boolean =>
  /[\p{L}\p{N}]/u.test(text) && text.length <= LONGEST_TEXT && !PASSING.test(text);

async function holding(
  lines: (string | false | undefined)[],
  context: StepContext,
  most = Infinity,
): Promise<string[]> {
  const inquiry = Inquiry.of(context);
  const held: string[] = [];
  for (const line of [...new Set(lines.flatMap((one) => one || []))].slice(0, MOST.tried)) {
    const step = held.length < most && stepOf(line, [...context.variables.inUse().keys()]);
    if (step && isCheck(step) && (await inquiry.holds(step))) held.push(line);
  }
  return held;
}

export type Sorts = { messages: string[]; headings: string[]; controls: string[]; mentioned: string[] };

/** Messages come first, then what holds the test's own words, then headings, and the names of controls last. */
export function byWorth(texts: string[], { messages, headings, controls, mentioned }: Sorts): string[] {
  const isOwn = (text: string): boolean =>
    mentioned.some((own) => own.length > 2 && (controls.includes(text) ? text === own : text.includes(own)));
  const rank = (text: string): number =>
    [messages.includes(text), isOwn(text), headings.includes(text), !controls.includes(text), true].indexOf(true);
  return texts.filter(isLasting).toSorted((a, b) => rank(a) - rank(b));
}

/** Not those that only have another figure now: that "3 items" has gone says nothing of what there is. */
export function textsGone(before: string, shown: string): string[] {
  const withoutFigures = (text: string): string => text.replace(/\d+/g, "0");
  const left = withoutFigures(shown);
  return textsIn(before).filter((text) => !left.includes(withoutFigures(text)));
}

/** `urlBefore` is the page that the action was made on. */
export async function checksOfChange(context: StepContext, urlBefore: string, spell: Spell): Promise<string[]> {
  const { browsing, history } = context;
  const { page, activity, options, question } = browsing;
  if (question) return [];
  await browsing.read(() => activity.settled(page, options.timeouts.quiet, { timeout: 3_000 }));
  const [shown, before] = [await browsing.text(), history.textBefore ?? ""];
  const textsOf = async (css: string): Promise<string[]> =>
    textsIn((await browsing.read(() => page.locator(css).allInnerTexts())).join("\n"));
  const [marked, headings, controls] = await Promise.all([
    textsOf(MARKED),
    textsOf(KINDS.heading.css),
    textsOf(CONTROLS),
  ]);
  const messages = textsIn(browsing.notices.text());
  const sorts = { messages: [...messages, ...marked], headings, controls, mentioned: [...history.mentioned] };
  const come = byWorth(
    textsIn(`${messages.join("\n")}\n${shown}`).filter((text) => !before.includes(text)),
    sorts,
  );
  const [path, pathBefore] = [page.url(), urlBefore].map((url) => URL.parse(url)?.pathname);
  const hasMoved = path !== pathBefore && history.textBefore !== undefined;
  const gone = hasMoved ? [] : byWorth(textsGone(before, shown), { ...sorts, messages: [] });
  const lines = (texts: string[], verb: string): string[] =>
    texts.flatMap((text) => spell(text.replace(SERIAL, "")) ?? []).map((text) => `Verify ${text} ${verb}`);
  const place = hasMoved && path && path.length > 1 && !/\d/.test(path) && spell(path);
  // A message may have gone again, and a run would have seen it.
  const flashed = lines(
    come.filter((text) => messages.includes(text) && !shown.includes(text)),
    "is shown",
  );
  return [
    ...flashed,
    ...(await holding(
      lines(come, "is shown").filter((line) => !flashed.includes(line)),
      context,
      MOST.come,
    )),
    ...(await holding(lines(gone, "is not shown"), context, MOST.gone)),
    ...(await holding([place && `Verify the URL contains ${place}`], context)),
  ];
}

/** `text` is what the element shows or holds. That of a password field is never spelt out. */
export async function checksOfElement(spot: Spot, text: string, context: StepContext, spell: Spell): Promise<string[]> {
  const { facts } = await Inquiry.of(context).driver.examine(spot);
  const value = facts.type === "password" || text.length > LONGEST_TEXT ? undefined : spell(text);
  const about = async (purpose: "state" | "read", predicate: string): Promise<string | undefined> => {
    const lineOf = (words: string): string => `Verify ${words} ${predicate}`;
    const words = await wordsFor(spot, purpose, lineOf, context, purpose === "read" ? text : "");
    return words?.includes("`") ? undefined : words && lineOf(words);
  };
  const isField = facts.typable || facts.options !== undefined;
  const lines = [
    facts.checked !== undefined && (await about("state", facts.checked ? "is checked" : "is not checked")),
    isField && (value || !text) && (await about("read", value ? `has the value ${value}` : "is empty")),
    !facts.isControl && value && (await about("read", `shows ${value}`)),
    !isField && value && `Verify ${value} is shown`,
    facts.isControl && facts.role !== "link" && (await about("state", facts.disabled ? "is disabled" : "is enabled")),
  ];
  return holding(lines, context);
}
