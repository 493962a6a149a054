// Colours, sides and the things that have them, as lines write them.
import { everydayColours } from "../../../model/portable/everyday-colours";
import type { Step } from "../../../model/step";
import type { ColourPart, Side } from "../../../model/steps/looks";
import type { Target } from "../../../model/target";
import type { Context } from "../context";
import { NO_CONTEXT } from "../context";
import { after, fits } from "../pattern";
import { type Token, tokenise, withoutPossessive, written } from "../tokens";
import { target } from "./targets";
import { thing } from "./things";

/** `also` checks what the line calls its words, such as an error. */
export type Drawn = { target: Target; also: Step[] };

const ERROR = ":is([role=alert], [class*=error i], [id*=error i], .invalid-feedback)";
const ERROR_MESSAGE = `${ERROR}:not(:empty, input, select, textarea, :has(input, select, textarea), :has(${ERROR}))`;

/** Something that has a colour and a place. */
export function drawn(all: Token[], context: Context): Drawn | undefined {
  const owner = withoutPossessive(all.at(-1));
  const tokens = owner ? all.with(-1, owner) : all;
  if (tokens.length === 0 || fits("<page>", tokens)) return;
  if (fits("[the|an] (error|validation) (message|text)|[the|an] error", tokens))
    return { target: { css: ERROR_MESSAGE, called: "the error message" }, also: [] };
  const item = thing(tokens, context);
  if (item && "message" in item) {
    const toast: Target = { kind: "toast", ...(item.text && { name: item.text, quoted: true, partial: true }) };
    return item.message === "toast" && !item.tone ? { target: toast, also: [] } : undefined;
  }
  if (item && "text" in item) {
    const { text, tone, in: scope } = item;
    const also: Step[] = tone ? [{ kind: "text", text, tone, scope }] : [];
    return { target: { name: text, quoted: true, kind: "text", within: scope }, also };
  }
  const element = item?.element ?? target(tokens, context);
  // A button that was pressed may have a new name.
  const isLost = element === context.last && context.wasPressed && fits("it", tokens) && !element?.kind;
  return element && !element.isPage && !isLost ? { target: element, also: [] } : undefined;
}

const CODE = /^(#([\da-f]{3}|[\da-f]{6})|(rgb|hsl)a?\([\d\s.,%/]+\))$/;
const SHADES: Record<string, string> = { light: "light ", pale: "light ", dark: "dark ", deep: "dark ", "": "" };

/** "Dark blue" or a code, in any case, quoted or not. */
export function colourName(tokens: Token[]): string | undefined {
  const words = written(tokens).toLowerCase().replace("navy blue", "navy").replace("lime green", "lime");
  if (CODE.test(words)) return words;
  const [, shade = "", name = ""] = /^(?:(light|pale|dark|deep)[ -]?)?([a-z]+)$/.exec(words) ?? [];
  const isKnown = Object.hasOwn(everydayColours(), name) && !(shade && /white|black/.test(name));
  return isKnown ? `${SHADES[shade]}${name}` : undefined;
}

/** Where the line does not say "colour", a capital or quotes make it a value: the Team is "Red". */
export function colour(tokens: Token[]): string | undefined {
  const isValue = tokens.some(({ quote, text }) => quote || /^\p{Lu}/u.test(text));
  // "#123" is more often an order's number.
  const isNumber = /^#\d+$/.test(written(tokens));
  return isNumber || (isValue && !CODE.test(written(tokens).toLowerCase())) ? undefined : colourName(tokens);
}

const PARTS: [string, ColourPart | undefined][] = [
  ["(background|fill) [colour|color]|background-color", "background"],
  ["(text|font|foreground) [colour|color]|lettering|letters", "text"],
  ["(border|outline) [colour|color]|borders|border-color", "border"],
  ["colour|color", undefined],
];

export function colourPart(tokens: Token[]): { part?: ColourPart; saysColour: boolean } | undefined {
  const found = PARTS.find(([words]) => fits(words, tokens));
  return found && { part: found[1], saysColour: /colou?r$|background/.test(tokens.at(-1)?.word ?? "") };
}

const SIDES: [string, Side][] = [
  ["above|higher [up] than", "above"],
  ["below|beneath|underneath|under|lower [down] than", "below"],
  ["[to|on|at] [the] (left|left-hand) [side] of", "left"],
  ["[to|on|at] [the] (right|right-hand) [side] of", "right"],
  ["beside|next to|alongside|adjacent to|side by side with", "beside"],
  ["[contained] (inside [of]|within)|contained in", "inside"],
];

/** `isFiling`: "under" may say where something is listed, not where it is drawn. */
export function side(all: Token[]): { side: Side; isDirect?: true; isFiling: boolean } | undefined {
  for (const tokens of after("[directly|immediately|just|right]", all)) {
    const [, found] = SIDES.find(([words]) => fits(words, tokens)) ?? [];
    const isDirect = tokens.length < all.length && found !== "inside";
    if (found) return { side: found, ...(isDirect && { isDirect }), isFiling: fits("under", all) };
  }
}

/** An agent's "red border" or "background blue". */
export function readColour(words: string): { colour: string[]; part?: ColourPart } | undefined {
  const tokens = tokenise(words);
  for (let cut = 0; cut <= tokens.length; cut++) {
    const halves = [tokens.slice(0, cut), tokens.slice(cut)];
    for (const [first = [], second = []] of [halves, halves.toReversed()]) {
      const [name, part] = [colourName(first), colourPart(second)];
      if (name && (part || second.length === 0)) return { colour: [name], part: part?.part };
    }
  }
}

/** An agent's 'left of the "Pay" button'. */
export function readPosition(words: string): { side: Side; isDirect?: true; other: Target } | undefined {
  const tokens = tokenise(words);
  for (let cut = Math.min(6, tokens.length - 1); cut > 0; cut--) {
    const [found, other] = [side(tokens.slice(0, cut)), drawn(tokens.slice(cut), NO_CONTEXT)];
    if (found && other) return { side: found.side, isDirect: found.isDirect, other: other.target };
  }
}
