// What a check can say is shown: text, an element, or a message; one or a list of them.

import { KINDS } from "../../model/element-kinds";
import { enteredBy, type Step, targetsOf } from "../../model/step";
import type { Tone } from "../../model/steps/checks";
import type { Modifiers } from "../../model/steps/kind";
import type { Target } from "../../model/target";
import type { Value } from "../../model/value";
import type { Context } from "./context";
import { after, fits } from "./pattern";
import { inside, isControl, target } from "./targets";
import { isCapitalised, type Token } from "./tokens";
import { amount, stated } from "./values";

export type Thing =
  | { text: Value; in?: Target; tone?: Tone }
  | { message: "toast" | "alert" | "message"; text?: Value; tone?: Tone; isOfInput?: true }
  | { element: Target };
/** `isEither` is set for "A or B", which only an absence can use. */
export type List<Item> = { items: Item[]; isEither: boolean };

const TOAST = KINDS.toast.nouns.join("|");
const ALERT = "[browser|native|javascript] (alert [box|dialog|message|popup]|confirm [dialog|box]|prompt)";

const UNWORDED =
  "[inline] ((error|validation [error]|warning|success) (message|text|banner|alert|notification)|[validation] error|warning)";

/** A noun with its text before or after it: the message "Saved", a "Saved" toast. */
function withText(noun: string, tokens: Token[], context: Context): Value | undefined {
  const leading = after(`(${noun}) [<saying>]`, tokens)
    .map((rest) => stated(rest, context) ?? (noun === "<message>" ? amount(rest) : undefined))
    .find(Boolean);
  return leading ?? (fits(noun, tokens.slice(1)) ? stated(tokens.slice(0, 1), context) : undefined);
}

const TONES = {
  success: "success|confirmation",
  error: "error|validation|failure",
  warning: "warning",
  title: "title",
};

/** What the unquoted words call a text. */
export function toneOf(tokens: Token[]): { tone?: Tone } {
  const isSaid = (words: string): boolean => tokens.some((token) => !token.quote && fits(words, [token]));
  const tone = (Object.keys(TONES) as (keyof typeof TONES)[]).find((one) => isSaid(TONES[one]));
  return tone ? { tone } : {};
}

/** '"Required" as an error'. */
function calledAs(tokens: Token[], context: Context): Value | undefined {
  return fits("as (a|an|the) <message>", tokens.slice(1)) ? stated(tokens.slice(0, 1), context) : undefined;
}

/** After an entry or a click, "it is shown" is seldom said of the field's label or the control's own words. */
function mayBeOutcome({ last, done = [], wasPressed }: Context): boolean {
  const isEntry = (step: Step): boolean => enteredBy(step, "text", "option").length > 0;
  const isFilled = done.some((step) => isEntry(step) && targetsOf(step).some((one) => one === last));
  return !last?.kind && (isFilled || wasPressed === true);
}

export function thing(all: Token[], context: Context): Thing | undefined {
  if (fits("it", all) && mayBeOutcome(context)) return;
  const [tokens = all] = after("the|a|an", all);
  const element = target(fits("a|an", all.slice(0, 1)) ? tokens : all, context);
  if (element?.css) return { element };
  const bare = stated(all, context) ?? stated(tokens, context) ?? amount(tokens);
  const text = bare ?? withText("<message>", tokens, context) ?? calledAs(tokens, context);
  const tone = bare ? {} : toneOf(tokens);
  if (text) return text.length ? { text, ...tone } : undefined;
  const isOfInput = tokens.some(({ word }) => word === "validation");
  if (tone.tone && fits(UNWORDED, tokens)) return { message: "message", ...tone, ...(isOfInput && { isOfInput }) };
  for (const [message, noun] of [
    ["toast", `[success|error|warning] (${TOAST})`],
    ["alert", ALERT],
  ] as const) {
    const text = withText(noun, tokens, context);
    if (text || fits(message === "toast" ? TOAST : noun, tokens)) return { message, text, ...tone };
  }
  for (const kind of ["tooltip", "dialog", "popup"] as const) {
    const text = after(`(${KINDS[kind].nouns.join("|")}) (<saying>)`, tokens)
      .map((rest) => stated(rest, context))
      .find(Boolean);
    if (text) return { text, in: { kind } };
  }
  if (element && fits("it", all) && !element.kind && !element.within && !element.near && element.name && element.quoted)
    return { text: element.name };
  // A page goes by its heading. Its name is a description, so a miss is undecided.
  const pageName = withText("page|screen", tokens, context);
  if (pageName) return { element: { name: pageName, kind: "heading", isPage: true } };
  if (
    element?.quoted &&
    element.name &&
    (!element.kind || element.kind === "text") &&
    !element.near &&
    !element.ordinal
  )
    return { text: element.name, in: element.within };
  if (element?.kind || element?.quoted) return { element };
  // Bare words are text only if a capital in mid-sentence marks them as the page's own.
  const isProper =
    element?.name &&
    isCapitalised(tokens[0]) &&
    tokens.length <= 4 &&
    !fits("<message>|page|homepage|screen|view", tokens.slice(-1));
  return isProper ? { element: { ...element, kind: "text" } } : undefined;
}

export function listOf<Item>(tokens: Token[], read: (tokens: Token[]) => Item | undefined): List<Item> | undefined {
  const [all = tokens] = after("both", tokens);
  const parts: Token[][] = [[]];
  for (const token of all) {
    if (!/^(,|and|or|nor)$/.test(token.word)) parts.at(-1)?.push(token);
    else if (parts.at(-1)?.length) parts.push([]);
  }
  const items = parts.map((part) => (part.length ? read(part) : undefined));
  return items.every((item) => item !== undefined)
    ? { items, isEither: all.some(({ word }) => /^n?or$/.test(word)) }
    : undefined;
}

function hasPlace(item: Thing): boolean {
  return "element" in item ? Boolean(item.element.within ?? item.element.near) : "in" in item && item.in !== undefined;
}

export function things(tokens: Token[], context: Context): List<Thing> | undefined {
  const list = listOf(tokens, (part) => thing(part, context));
  // In '"A" and "B" in the dialog' the place may be meant for both, and 'Terms and Conditions link' is one name.
  const isDoubtful = (item: Thing): boolean =>
    hasPlace(item) ||
    ("element" in item && (item.element.partial === true || (!item.element.quoted && !item.element.kind)));
  const bare = list?.items.filter(
    (item) => "element" in item && item.element.kind === "text" && !item.element.quoted,
  ).length;
  return list && list.items.length > 1 && (list.items.some(isDoubtful) || (bare && bare < list.items.length))
    ? undefined
    : list;
}

/** An absence is checked only for stated text, or an element that is named with its role. */
function canBeAbsent({ kind, name, quoted, css, isPage, ordinal, whole }: Target): boolean {
  if (css) return true;
  if (!kind || isPage || ordinal || whole || !KINDS[kind].roles) return false;
  const isDescription =
    /^(section|image|cell|menu|toolbar)$/.test(kind) ||
    (/^(row|card|item|toast)$/.test(kind) && /^\p{Ll}/u.test(String(name?.[0])));
  return name
    ? quoted === true || !isDescription
    : /^(dialog|popup|table|tooltip|spinner|button|link|checkbox|field|image|row)$/.test(kind);
}

export type Showing = Modifiers & { fades?: boolean };

/** What is not in the section under something may still be below it, so "below" cannot be read as "in". */
function stepBelow(item: Thing, { below: kind, ...section }: Target, showing: Showing): Step | undefined {
  if (!isControl(kind) || "message" in item) return showing.not ? undefined : stepFor(item, showing, section);
  const control = { ...section, kind };
  if ("element" in item)
    return stepFor({ element: { ...item.element, near: { side: "below", of: control } } }, showing);
  const step = stepFor(item, showing);
  return step?.kind === "text" && !step.scope ? { ...step, below: control } : undefined;
}

function stepFor(item: Thing, { fades, ...modifiers }: Showing, scope?: Target): Step | undefined {
  if (scope?.below) return stepBelow(item, scope, { fades, ...modifiers });
  const own = "element" in item ? item.element.within : "in" in item ? item.in : undefined;
  if (own?.below) {
    const unplaced =
      "element" in item ? { element: { ...item.element, within: undefined } } : { ...item, in: undefined };
    return stepFor(unplaced, { fades, ...modifiers }, inside(own, scope));
  }
  if ("element" in item) {
    const { near, ...plain } = item.element;
    if (!modifiers.not) return { kind: "presence", target: inside(item.element, scope), ...modifiers };
    // The row must be there for "no Delete button for Lamp" to mean anything.
    const element = near
      ? near.side === "for" &&
        near.of.name && { ...plain, within: { ...near.of, kind: "item" as const, within: plain.within } }
      : plain;
    return element && canBeAbsent(element)
      ? { kind: "presence", target: inside(element, scope), ...modifiers }
      : undefined;
  }
  if ("message" in item) {
    if (scope || modifiers.still || (item.message === "message" && modifiers.not)) return;
    const { message, ...said } = item;
    if (!fades) return { kind: "message", as: message, ...said, ...modifiers };
    return item.text
      ? stepFor({ text: item.text }, { fades, ...modifiers })
      : item.message === "toast"
        ? { kind: "presence", target: { kind: "toast" }, ...modifiers }
        : undefined;
  }
  const list = item.in ?? scope;
  if (list?.kind === "dropdown") return { kind: "value", target: list, how: "offers", value: item.text, ...modifiers };
  // "The cart" may turn out to be a badge, from which everything is absent.
  if (modifiers.not && list && !list.kind && !list.quoted && !list.css) return;
  // The text of a tooltip or dialog that must be absent is absent from the page.
  const holder =
    modifiers.not && !item.in?.name && /^(tooltip|dialog|popup)$/.test(item.in?.kind ?? "") ? undefined : item.in;
  return {
    kind: "text",
    text: item.text,
    tone: item.tone,
    scope: holder ? inside(holder, scope) : scope,
    ...modifiers,
    ...(modifiers.not && (fades || modifiers.patient) && { fades: true }),
  };
}

export function stepsShowing({ items, isEither }: List<Thing>, modifiers: Showing, scope?: Target): Step[] | undefined {
  const steps = items.map((item) => stepFor(item, modifiers, scope));
  return (modifiers.not || !isEither) && steps.every((step) => step !== undefined) ? steps : undefined;
}
