// `${p.email}` and `${url("/")}` are put into a string before zibby sees it. Each leaves a mark there, which is read here.
import { ZibbyError } from "../../base/errors";
import { trimmed } from "../../model/address";
import { TestFileError } from "./errors";
import type { Argument, Place, Text } from "./model";

export type Slot = Exclude<Text[number], string>;

const MARK = /\uE000zibby([\da-f]+)_\uE001/;
/** What is left of a mark after toUpperCase(), slice() or encodeURIComponent(). */
const REMAINS = /(\uE000|%EE%80%80)zibby|_\uE001/i;
const ABSOLUTE = /^https?:\/\//i;

export function mark(slot: Slot): string {
  return `\uE000zibby${Buffer.from(JSON.stringify(slot)).toHex()}_\uE001`;
}

export function parseText(marked: string, place: Place): Text {
  const parts = marked.split(MARK).map((part, index): Text[number] => {
    if (index % 2) return JSON.parse(Buffer.from(part, "hex").toString());
    if (part.includes("\0"))
      throw new TestFileError(place, "A text holds a NUL character.", "No command can be given one.");
    if (!REMAINS.test(part)) return part;
    throw new TestFileError(
      place,
      "A parameter or url() was changed in JavaScript, where it has no value yet.",
      "Put it into the text as it is, and change it in the command or before the component is called.",
    );
  });
  return parts.filter((part) => part !== "");
}

/** Also those within others. */
export function slotsIn(text: Text): Slot[] {
  return text.flatMap((part) => {
    if (typeof part === "string") return [];
    return [part, ...slotsIn("url" in part ? part.url : "name" in part ? (part.value ?? []) : [])];
  });
}

export function argumentsIn(text: Text): Argument[] {
  return slotsIn(text).filter((slot) => "name" in slot);
}

/** Puts a call's arguments in place of its component's parameters. */
export function bind(text: Text, given: Record<string, Argument>): Text {
  return text.map((part) => {
    if (typeof part === "string") return part;
    if ("param" in part) return given[part.param] ?? part;
    return "url" in part ? { url: bind(part.url, given) } : { ...part, value: part.value && bind(part.value, given) };
  });
}

export function fill(text: Text, base: string | undefined): string {
  return text.map((part) => (typeof part === "string" ? part : valueFor(part, base))).join("");
}

export function valueFor(slot: Slot, base: string | undefined): string {
  if ("param" in slot) throw new Error(`The parameter ${slot.param} was never bound.`);
  if ("url" in slot) return addressOf(slot.url, base);
  if (slot.value) return fill(slot.value, base);
  throw new TestFileError(
    slot.place,
    `The parameter "${slot.name}" is undefined.`,
    "Give it a value. If that comes from the environment, set the variable or add { env: … } to the test's requires.",
  );
}

function addressOf(path: Text, base: string | undefined): string {
  let address = "";
  for (const part of path) {
    const value = fill([part], base);
    address += typeof part !== "string" && address.includes("?") ? encodeURIComponent(value) : value;
  }
  if (ABSOLUTE.test(address)) return address;
  if (base !== undefined) return `${trimmed(base)}/${address.replace(/^\//, "")}`;
  throw new ZibbyError(
    `url("${address}") needs a base URL, and none is set.`,
    "Pass --base-url, or set baseUrl or branches in .zibby.config.mjs.",
  );
}

/** For a step's name, which is known before the run: an address is only its path. */
export function show(text: Text): string {
  const shown = (slot: Slot): string =>
    "url" in slot ? show(slot.url) : "param" in slot ? slot.param : show(slot.value ?? [slot.name]);
  return text.map((part) => (typeof part === "string" ? part : shown(part))).join("");
}

/** An English line in which each slot is a `{{variable}}`. */
export function asLine(text: Text): { line: string; slots: Map<string, Slot> } {
  const slots = new Map<string, Slot>();
  const word = (slot: Slot): string => {
    if ("url" in slot && slotsIn(slot.url).length === 0) return addressOf(slot.url, "{{baseUrl}}");
    const name = "name" in slot ? `p.${slot.name}` : `url${slots.size + 1}`;
    slots.set(name, slot);
    return `{{${name}}}`;
  };
  return { line: text.map((part) => (typeof part === "string" ? part : word(part))).join(""), slots };
}
