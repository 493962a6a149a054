import type { BaseUrls } from "../../model/address";
import { enters, type Step } from "../../model/step";
import type { Line } from "../../model/test";
import { parseValue } from "../../model/value";
import type { Demands } from "./demands";
import { OPENS } from "./lexicon";

/**
 * The page to open before an agent gets a test's first line, so that its prompt has something to show.
 * `isAsked` where opening it is part of what the line says to do.
 */
export function startOf(
  { text }: Line,
  { values, read: [action] = [] }: Demands,
  bases: BaseUrls,
): { step: Step; isAsked: boolean } | undefined {
  const [first] = values;
  const isAddress =
    first && /^(https?:\/\/|localhost\b|\/\w|\{\{.*\}\}\/)\S*$/.test(first.text) && /^(used|either)$/.test(first.role);
  if (isAddress && (bases.active || !first.text.startsWith("/"))) {
    // In "Paste the link … into the field", the address is only a text.
    const before = text.slice(0, text.indexOf(first.text));
    if (OPENS.test(before) || !bases.active || before.split(" ").length <= 2)
      return { step: { kind: "open", address: parseValue(first.text) }, isAsked: true };
  }
  // The rules know more ways to name a page, such as "/" and {{baseUrl}}.
  if (bases.active && action && enters(action, "address")) return { step: action, isAsked: true };
  if (bases.active) return { step: { kind: "open", address: [] }, isAsked: false };
}
