import { People } from "../rules/people";
import { maskQuotes, quotedParts, unquote } from "./text";

const ADDRESS = String.raw`(?:[a-z]+://|\.{0,2}/|\{\{|localhost\b|[\w-]+(?:\.[\w-]+)*(?:\.[a-z]{2,}|:\d+)(?![\w@]))`;
const AN_ADDRESS = new RegExp(String.raw`(?:^|[\s"'“‘\x60(*])(${ADDRESS}[^\s"'”’\x60)*]*)`, "gi");
const ONLY_AN_ADDRESS = new RegExp(String.raw`^${ADDRESS}(?:\{\{.*?\}\}|\S)*$|^\{\{.*\}\}\S*$`, "i");
const OPENING =
  /^(?:given |when )?(?:i |(?:the |a )?user )?(?:go(?:es)?|opens?|visits?|navigates?|browses?|loads?|starts?|launch|am on|is on)\b/i;
const EXPECTATION =
  /\b(?:verify|should|shouldn['’]t|must|mustn['’]t|assert|ensure|expect|make sure|(?:check|confirm|validate) that)\b/i;
const ACTION = new RegExp(
  `^(?:${[
    "given|when|then|first|go|open|visit|navigate|start|log ?(?:in|out)|sign ?(?:in|up|out)|click|tap|press|type|enter",
    "fill|select|choose|tick|check|confirm|validate|add|create|delete|remove|edit|set|submit|search|upload|wait|use",
  ].join("|")})\\b`,
  "i",
);

export function isAddress(text: string): boolean {
  return ONLY_AN_ADDRESS.test(unquote(text));
}

export function addressesIn(text: string): string[] {
  return [...text.matchAll(AN_ADDRESS)].map((match) => match[1] ?? "").filter((address) => address !== "/");
}

export function opensAddress(text: string): boolean {
  return OPENING.test(text) && (addressesIn(text).length > 0 || /\s["'`]?\/["'`]?\.?$/.test(text));
}

/** The quoted values and addresses of a text: what a step has and a caption lacks. */
export function literalsOf(text: string): string[] {
  return [...quotedParts(text), ...addressesIn(text)];
}

export function statesExpectation(text: string): boolean {
  return EXPECTATION.test(maskQuotes(text));
}

export function startsAsOrder(text: string): boolean {
  return (
    /^(?:verify|assert|ensure|expect|make sure)\b/i.test(text) || (ACTION.test(text) && literalsOf(text).length > 0)
  );
}

/** Whether prose could be meant to run, and so must not be filed as a note. */
export function mayBeStep(text: string, isInstruction: (text: string) => boolean): boolean {
  if (statesExpectation(text) || ACTION.test(text) || isInstruction(text)) return true;
  // Who is a person of the test is not known yet.
  const byAnybody = text.replace(/^(?:\p{Lu}\p{Ll}+|The \p{Ll}+) (?=\p{Ll}+s )/u, "The user ");
  return new People().part(text) !== undefined || (byAnybody !== text && isInstruction(byAnybody));
}

/** What people write where a template demands an entry and they have none. */
export function meansNothing(text: string): boolean {
  return /^(?:none|n\/?a|nil|not applicable|no pre-?conditions?|no post-?conditions?|all (?:steps|checks|verifications) pass|[-–—]+|\[\])\.?$/i.test(
    text,
  );
}

/** How test data says that a field gets no value. With a capital and no brackets, it may be the value. */
export function meansEmpty(value: string): boolean {
  return (
    /^(?:empty|blank|[Ll]eave (?:it )?(?:empty|blank))$/.test(value) || /^[([<](?:empty|blank)[)\]>]$/i.test(value)
  );
}

/** "Valid credentials", "Any existing product": test data that gives no value, and asks for nothing unusual. */
export function onlyDescribes(data: string): boolean {
  const usual = /(?:an? )?(?:(?:valid|existing|registered|correct|unique|any) )+\p{Ll}+(?: \p{Ll}+){0,2}/u.source;
  const isUnusual = /\b(?:invalid|incorrect|wrong|blank|empty|not?|without|with|but)\b/i.test(data);
  return (
    !isUnusual &&
    new RegExp(`^${usual}(?:(?:,| and|, and| &) (?:${usual}|\\p{Ll}+))*$`, "u").test(
      data.replace(/^./, (first) => first.toLowerCase()),
    )
  );
}
