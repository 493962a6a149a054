// What memory must never hold: all that a test typed or was given, and the tokens in its addresses.

import { readTest } from "../../language/rules/rules";
import { wordsOf } from "../../model/name-key";
import { looksPrivate, SENSITIVE } from "../../model/private-looking";
import { enteredBy, type Step } from "../../model/step";
import type { Test } from "../../model/test";
import { showValue, type Value } from "../../model/value";
import { HiddenValues, stringsIn } from "../../sessions/hidden-values";
import { piecesOf } from "./wording";

const LONGEST_INSIGHT = 500;
const TOKEN_NAME = /token|key|code|secret|sig|auth|session|sid|pass|otp|state|nonce|ticket/i;
/** A name or a code may come back alone: "Ann Smith" as "Hello, Ann". */
const TELLING_WORD = /(?<![\p{L}\p{N}])(\p{Lu}\p{L}{2,}|(?=\p{L}*\p{N})[\p{L}\p{N}]{4,})|[^\s@]{3,}(?=@)/gu;

export function typedBy(step: Step): Value[] {
  return enteredBy(step, "text", "answer", "files");
}

/** The values that some steps typed, key by key too. */
export function typedIn(steps: Step[], fill: (value: Value) => string): string[] {
  const keys = steps.map(
    (step) => /^(Shift\+)?(Key|Digit)?(.)$/u.exec(showValue(enteredBy(step, "key").flat()))?.[3] ?? "\n",
  );
  return [...steps.flatMap(typedBy).map(fill), ...keys.join("").split("\n")].filter(Boolean);
}

/** What the lines would type, for a test that stopped before it did. Of a line beyond the rules, any value may be. */
export function statedValues(test: Test, reached: number): string[] {
  return readTest(test).flatMap((steps, index) => {
    if (steps) return typedIn(steps, showValue);
    const pieces = index < reached ? [] : piecesOf(test.lines[index]?.text ?? "");
    return pieces.flatMap(({ form, text }) => (/quote|figure|name/.test(form) ? text : []));
  });
}

function tokensIn(address: string): string[] {
  const url = URL.parse(address);
  if (!url) return [];
  const pairs = [url.search, url.hash.replace(/^#([^?=]*\?)?/, "")].flatMap((part) => [...new URLSearchParams(part)]);
  // "?tab=orders" is no token, and must not hide every "Orders".
  const isToken = (name: string, value: string): boolean =>
    value.length > 3 && (TOKEN_NAME.test(name) || /\d/.test(value) || value.length > 15);
  return [url.username, url.password, ...pairs.flatMap(([name, value]) => (isToken(name, value) ? value : []))];
}

/** `values` are those that were typed, and those of variables. */
export function hiddenValuesOf(
  test: Pick<Test, "lines" | "data">,
  values: string[],
  addresses: string[],
): HiddenValues {
  const all = [...values, ...Object.values(test.data)]
    // A secret's placeholder is no secret.
    .flatMap((value) => value.split(/\{\{.*?\}\}/))
    .filter((value) => value.trim());
  const lines = test.lines.map(({ text }) => text).join("\n");
  const wording = new Set(wordsOf(all.reduce((rest, value) => rest.replaceAll(value, " "), lines)));
  const parts = all.flatMap((value) => value.match(TELLING_WORD) ?? []);
  return new HiddenValues([
    ...all,
    ...parts.filter((part) => !wording.has(part.toLowerCase())),
    ...[...addresses, ...all].flatMap(tokensIn),
  ]);
}

/** A model's prose, without the values that are known and without what only looks like one. */
export function insightText(text: string, hidden: HiddenValues): string {
  const masked = SENSITIVE.reduce((rest, pattern) => rest.replace(pattern, "…"), hidden.mask(text));
  return masked
    .replace(/…(?:[^\p{L}\p{N}"'…]*…)+/gu, "…")
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_INSIGHT);
}

/** Whether a page's words may be stored: they hold no value, and nothing like one. */
export function isPublic(data: unknown, hidden: HiddenValues): boolean {
  return !stringsIn(data).some(looksPrivate) && !hidden.areIn(data);
}
