// Values, addresses, numbers and keys, as lines write them.
import type { Value } from "../../../model/value";
import { type Context, dataValue, rememberedValue } from "../context";
import { after, fits } from "../pattern";
import { type Token, toValue, wording, written } from "../tokens";
import { KEYS, MODIFIER_KEYS, NEVER_IN_NAMES, NUMBERS, PLACEHOLDERS, PREPOSITIONS, QUALIFIERS } from "../words";
import { enteredValue } from "./references";
import { uniqueAsked, uniqueMeant } from "./unique";

const isPlain = ({ word }: Token): boolean => word !== "" && !/^[.,;:]$|[()<>[\]]|["“”]/.test(word);

/** "The email from the test data", "the remembered order number", "stored value "total"". */
function reference(tokens: Token[], context: Context): Value | undefined {
  const [named] = after("[the] (remembered|stored|saved|noted|captured) [value]", tokens);
  const [only, other] = context.remembered;
  if (named?.length === 0) return only && !other ? [{ variable: only.name }] : undefined;
  if (named)
    return (
      rememberedValue(context, written(named)) ??
      (named[0]?.quote && named.length === 1 ? [{ variable: written(named) }] : undefined)
    );
  const label = written(tokens).replace(/^(the|my) /i, "");
  const fromData = /^(.+?) (?:(?:given |listed )?above|from (?:the )?(?:test )?data)$/i.exec(label)?.[1];
  if (fromData) return dataValue(context, fromData);
  return tokens.every(isPlain)
    ? rememberedValue(context, label.replace(/ (remembered|noted|from) (earlier|before)$/i, ""))
    : undefined;
}

/** Text that the line states beyond doubt: a quote, a variable or a remembered value. */
export function stated(tokens: Token[], context: Context): Value | undefined {
  const [first] = tokens;
  if (tokens.length === 1 && (first?.quote || first?.text.includes("{{"))) return toValue(tokens);
  return reference(tokens, context) ?? enteredValue(tokens, context) ?? uniqueMeant(tokens, context);
}

export function amount(tokens: Token[]): Value | undefined {
  return tokens.every(isPlain) && /^[-+#]?\p{Sc}?\d([\d.,:/-]*\d)?( ?[%\p{Sc}])?$/u.test(written(tokens))
    ? toValue(tokens)
    : undefined;
}

/** A value to enter. Unquoted, it must not read like a description of one. */
export function value(tokens: Token[], context: Context): Value | undefined {
  const [bare = tokens] = after("[the] (text|value|word|number)", tokens).filter(({ length }) => length === 1);
  const known =
    stated(bare, context) ??
    uniqueAsked(tokens, context) ??
    (tokens.every(isPlain) ? dataValue(context, written(tokens).replace(/^(the|my) /i, "")) : undefined);
  if (known || !tokens.every(isPlain) || tokens.length > 4) return known;
  const isVague = ({ word }: Token): boolean =>
    [NEVER_IN_NAMES, PREPOSITIONS, PLACEHOLDERS].some((words) => words.has(word)) ||
    /^(the|an?|empty|blank)$/.test(word);
  const isLiteral =
    tokens.length === 1
      ? !QUALIFIERS.has(tokens[0]?.text ?? "")
      : tokens.every(({ text }) => /^[\p{Lu}\d]/u.test(text));
  return isLiteral && !tokens.some(isVague) ? toValue(tokens) : undefined;
}

/** A value to compare with. Unquoted, it is a number, an address or a proper name. */
export function expected(tokens: Token[], context: Context): Value | undefined {
  const isProper = /^\p{Lu}|\d|@/u.test(written(tokens)) && !tokens.some(({ text }) => QUALIFIERS.has(text));
  // Nothing can be expected of a value that is only now made up.
  if (uniqueAsked(tokens, context)) return;
  return stated(tokens, context) ?? amount(tokens) ?? (isProper ? value(tokens, context) : undefined);
}

const ADDRESS = /^(https?:\/\/|file:\/\/|about:|\/|\{\{|localhost\b|\d+(\.\d+){3}|([\w-]+\.)+[a-z]{2,}([:/?#]|$))\S*$/i;

export function address(tokens: Token[], context: Context): Value | undefined {
  const text = written(tokens).replace(/^<(.+)>$/, "$1");
  if (tokens.length === 1 && ADDRESS.test(text.replace(/\{\{[^}]*\}\}/g, "{{}}"))) return toValue([{ text, word: "" }]);
  return reference(tokens, context);
}

/** Part of an address: "/cart", "q=mug", "#/active". */
export function urlPart(tokens: Token[], context: Context): Value | undefined {
  return (
    stated(tokens, context) ??
    (tokens.length === 1 &&
    /[/=#?.]/.test(written(tokens)) &&
    written(tokens).length > 0 &&
    tokens.every(({ word }) => word !== ".")
      ? toValue(tokens)
      : undefined)
  );
}

export function fileName(tokens: Token[], context: Context): Value | undefined {
  return tokens.length === 1 && /\.\w+$|\{\{/.test(written(tokens)) ? toValue(tokens) : reference(tokens, context);
}

export function number(tokens: Token[]): number | undefined {
  const word = wording(tokens);
  if (/^\d+(\.\d+)?$/.test(word)) return Number(word);
  return NUMBERS.includes(word) ? NUMBERS.indexOf(word) : undefined;
}

export function duration(tokens: Token[]): number | undefined {
  const [, count = "", unit = ""] =
    /^(\S+?) ?(ms|milliseconds?|s|secs?|seconds?|mins?|minutes?)$/.exec(wording(tokens)) ?? [];
  const times = count === "a" ? 1 : number([{ text: count, word: count }]);
  return times === undefined
    ? undefined
    : times * (/^(ms|milli)/.test(unit) ? 1 : unit.startsWith("s") ? 1_000 : 60_000);
}

/** A key or a combination, in Playwright's spelling. */
export function key(tokens: Token[]): string | undefined {
  const isCalledKey = fits("key", tokens.slice(-1));
  const text = written(isCalledKey ? tokens.slice(0, -1) : tokens)
    .toLowerCase()
    .replace(/^the /, "");
  const parts = text.replaceAll(" ", "").split(/(?<=.)[+-]/);
  const last = parts.pop() ?? "";
  const modifiers = parts.map((part) => (Object.hasOwn(MODIFIER_KEYS, part) ? MODIFIER_KEYS[part] : undefined));
  const isSure = isCalledKey || modifiers.length > 0;
  // 'Press "Delete"' is more likely a button than a key, and so is "Press Home".
  const isAlsoButton =
    /^(delete|home|end|insert|return|up|down|left|right)$/.test(last) &&
    (tokens.some(({ quote }) => quote) || /^(home|delete|insert)$/.test(last));
  const main = Object.hasOwn(KEYS, last)
    ? isSure || !isAlsoButton
      ? KEYS[last]
      : undefined
    : isSure && /^[!-~]$/.test(last)
      ? last
      : undefined;
  return main && modifiers.every(Boolean) ? [...modifiers, main].join("+") : undefined;
}
