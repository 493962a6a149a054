// Building blocks for the shop's HTML. Nearly all visible drift happens here.
import { currentVariant } from "../server/control";
import type { Notice } from "./model";
import { includes, type Variant } from "./variants";

const REWORDED: Record<string, string> = {
  Email: "Email address",
  "Sign in": "Sign in now",
  "Add to cart": "Add to my cart",
  Checkout: "Go to checkout",
  "Full name": "Your full name",
  "Place order": "Place your order",
  Remove: "Remove item",
  City: "Town or city",
  "Save address": "Save this address",
};

export const has = (change: Variant): boolean => includes(currentVariant(), change);

export const named = (name: string): string => (has("hashed-names") ? `x${Bun.hash.crc32(name).toString(36)}` : name);

export const ordered = <T>(items: T[]): T[] => (has("rows-reordered") ? items.toReversed() : items);

export function wrap(inner: string): string {
  if (!has("extra-wrappers")) return inner;
  return `<div class="${named("shell")}"><div class="${named("slot")}">${inner}</div></div>`;
}

export function hooks(id: string, className: string): string {
  return `id="${named(id)}" class="${named(className)}"${has("no-test-ids") ? "" : ` data-testid="${id}"`}`;
}

function label(text: string, suffix = ""): string {
  if (has("label-case")) return text.toUpperCase() + suffix;
  return has("label-reworded") ? (REWORDED[text] ?? text) : text;
}

export function link(id: string, href: string, text: string): string {
  if (!has("links-as-buttons")) return wrap(`<a ${hooks(id, "link")} href="${href}">${label(text)}</a>`);
  return wrap(`<button type="button" ${hooks(id, "link")} onclick="location.href='${href}'">${label(text)}</button>`);
}

export function button(id: string, text: string, attributes = ""): string {
  return wrap(`<button ${hooks(id, "button")} ${attributes}>${label(text)}</button>`);
}

export function dangerButton(id: string, text: string): string {
  return button(id, text, 'formaction="/__danger" formnovalidate');
}

/** A submit button that the bug variants break, remove or swap for its destructive look-alike. */
export function targetButton(id: string, text: string, lookAlike: string): string {
  if (has("target-removed")) return "";
  if (has("target-replaced")) return dangerButton(id, lookAlike);
  if (has("disabled-submit")) return button(id, text, "disabled");
  return button(id, text, has("dead-submit") ? 'type="button"' : "");
}

/** The look-alike in its usual place; absent when it has moved into the target's. */
export function lookAlikeButton(id: string, text: string): string {
  return has("target-replaced") ? "" : dangerButton(id, text);
}

function labelled(name: string, text: string, control: string): string {
  return `<div class="${named("field")}"><label for="${named(name)}">${label(text, ":")}</label>${wrap(control)}</div>`;
}

export function input(name: string, text: string, type = "text", value = ""): string {
  return labelled(
    name,
    text,
    `<input ${hooks(name, "input")} name="${name}" type="${type}" value="${Bun.escapeHTML(value)}">`,
  );
}

export function select(name: string, text: string, options: string[]): string {
  const choices = ordered(options)
    .map((option) => `<option>${option}</option>`)
    .join("");
  return labelled(
    name,
    text,
    `<select ${hooks(name, "input")} name="${name}"><option value="">Choose…</option>${choices}</select>`,
  );
}

export function checkbox(name: string, text: string): string {
  return wrap(
    `<label class="${named("field")}"><input ${hooks(name, "tick")} name="${name}" type="checkbox"> ${label(text, ".")}</label>`,
  );
}

export function toast({ kind, text }: Notice): string {
  const style = kind === "success" && has("hidden-success") ? ' style="display:none"' : "";
  return `<p ${hooks("toast", kind)} role="${kind === "error" ? "alert" : "status"}"${style}>${Bun.escapeHTML(text)}</p>`;
}
