import { targetsOf } from "../../../model/step";
import type { Tone } from "../../../model/steps/checks";
import type { Modifiers } from "../../../model/steps/kind";
import type { Target } from "../../../model/target";
import type { Value } from "../../../model/value";
import type { Context } from "../context";
import { entersValue } from "../context";
import { nounsFor } from "../nouns";
import { after, fits } from "../pattern";
import { isCapitalised, type Token } from "../tokens";
import { type List, listOf } from "./listed";
import { target } from "./targets";
import { amount, stated } from "./values";

export type Thing =
  | { text: Value; in?: Target; tone?: Tone }
  | { message: "toast" | "alert" | "message"; text?: Value; tone?: Tone; isOfInput?: true }
  | { element: Target };

const TOAST = nounsFor("toast");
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
  const isFilled = done.some((step) => entersValue(step) && targetsOf(step).some((one) => one === last));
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
    const text = after(`(${nounsFor(kind)}) (<saying>)`, tokens)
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

export type Showing = Modifiers & { fades?: boolean };
