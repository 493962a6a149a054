// Why an element that is there cannot be used.

import { INPUT, KINDS, type Kind, TOGGLE } from "../../../model/element-kinds";
import type { Query } from "../../../model/query";
import { plainRegions } from "../by-kind";
import { consentChoiceOver, isInBanner } from "../consent";
import { backdropOver, CONTROL, coverOf, isPresent } from "../controls";
import { closest, holds, lineage, select, textOf } from "../dom";
import { allNamesOf, markupCalls } from "../names";
import { firstLineOf, firstWordsIn, queryFor, tidy, wholePage } from "./places";

const LAYERS: Kind[] = ["spinner", "toast", "tooltip", "menu", "header", "footer", "navigation", "sidebar"];
/** Not "OK", which may confirm a deed. */
const CLOSES =
  /^((close|dismiss)( (this )?(dialog|modal|popup|banner|message|notification))?|cancel|not now|no,? thanks|got it|[×✕x])$/i;

const isA = (element: Element, kind: Kind): boolean =>
  element.matches(KINDS[kind].css) || markupCalls(element, KINDS[kind].marks ?? []);

function layerOver(element: Element, cover: Element): { layer: Element; called: string } {
  const around = lineage(cover).filter((outer) => !holds(outer, element));
  const dialogs = plainRegions("dialog", wholePage()).filter((dialog) => !holds(dialog, element));
  const dialog = dialogs.find((one) => holds(one, cover)) ?? (backdropOver(element) && dialogs[0]);
  const layer = dialog || (around.at(-1) ?? cover);
  if (isInBanner(dialog || cover) || consentChoiceOver(element)) return { layer, called: "the cookie dialog" };
  const words = firstWordsIn(layer);
  const title = layer.getAttribute("aria-label") ?? (words && firstLineOf(words));
  if (dialog) return { layer, called: title ? `the "${title}" dialog` : "a dialog" };
  const parts = [...around, ...select([layer], "*").filter(isPresent)];
  const kind = LAYERS.find((kind) => (kind === "spinner" ? parts : around).some((part) => isA(part, kind)));
  if (kind) return { layer, called: `the ${KINDS[kind].nouns[0]}` };
  return { layer, called: title ? `a layer that says "${title}"` : "a layer with nothing to read on it" };
}

/** What lies over an element, and the button that takes it away. */
export function obstacleOver(element: Element): { called: string; closer?: Query } | undefined {
  const cover = coverOf(element);
  if (!cover || (holds(cover, element) && !backdropOver(element))) return;
  const { layer, called } = layerOver(element, cover);
  const closes = (control: Element): boolean =>
    isPresent(control) && allNamesOf(control).some((name) => CLOSES.test(name));
  const closer = consentChoiceOver(element) ?? select([layer], CONTROL).find(closes);
  return { called, closer: closer && queryFor(closer, "click") };
}

function describeUnfinished(field: Element): string {
  const lack = (field as HTMLInputElement).validity.valueMissing ? "is empty" : "is not valid";
  return `"${tidy(allNamesOf(field)[0] ?? "")}" ${field.matches(TOGGLE) ? "is not ticked" : lack}`;
}

/** What the page gives away of why a control is disabled. */
export function whyDisabled(element: Element): string | undefined {
  const root = element.getRootNode() as Document | ShadowRoot;
  const notes = (element.getAttribute("aria-describedby") ?? "").split(/\s+/).map((id) => root.getElementById(id));
  const titles = lineage(element)
    .slice(0, 2)
    .map((one) => one.getAttribute("title"));
  const note = [...notes.map((one) => one?.textContent), ...titles]
    .map((text) => tidy(text ?? ""))
    .find((text) => text && text !== allNamesOf(element)[0]);
  if (note) return `The page says of it: "${note}"`;
  const legend = closest(element, "fieldset:disabled")?.querySelector("legend");
  if (legend) return `All of the "${textOf(legend)}" section is disabled.`;
  const form = closest(element, KINDS.form.css);
  const unfinished = select(form ? [form] : [], `:is(${INPUT}):invalid`).filter((field) => allNamesOf(field)[0]);
  const lacks = [...new Set(unfinished.filter(isPresent).map(describeUnfinished))];
  if (lacks.length > 0) return `Its form is not complete: ${lacks.slice(0, 3).join(", ")}.`;
}
