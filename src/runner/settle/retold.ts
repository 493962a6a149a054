// What a person would still do, where the words of an action find no one element as they stand.

import { Inquiry } from "../../browser/steps/misses/inquiry";
import type { StepContext, StepDriver } from "../../browser/steps/step-driver";
import { GRADES } from "../../language/likeness/likeness";
import { plainWords } from "../../language/likeness/synonyms";
import { type Retelling, retellingsOf } from "../../language/rules/loose/retellings";
import { isOwnNoun } from "../../language/rules/slots/descriptions";
import { isOneOf } from "../../model/element-kinds";
import { singularOf } from "../../model/portable/singular-of";
import type { Purpose } from "../../model/query";
import { isCheck, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import type { Describer, Meant } from "./meant";

/** What each test has last looked for or pointed at. */
const IN_VIEW = new WeakMap<StepContext["history"], Target | undefined>();

export function noteView(step: Step, { history }: StepContext): void {
  const [target] = targetsOf(step);
  const onlyLooks = isCheck(step) || /^(nothing|pointer)$/.test(traitsOf(step).changes ?? "");
  if (!onlyLooks) IN_VIEW.delete(history);
  else if (target?.name && !isCheck(step)) IN_VIEW.set(history, { name: target.name, quoted: target.quoted });
}

/** Whether the page's titles or its address have these words. */
export async function isTopic(noun: string, driver: StepDriver): Promise<boolean> {
  const topics = await driver.ask({ frame: driver.page.mainFrame() }, "topics");
  return plainWords(noun).every((word) => plainWords(topics).map(singularOf).includes(singularOf(word)));
}

/** The "Add" of the site's own bars is not the one on the board. */
async function isInFrame(target: Target, purpose: Purpose, describer: Describer): Promise<boolean> {
  for (const kind of ["navigation", "header", "sidebar", "footer"] as const)
    if ((await describer.matches({ ...target, within: { kind } }, purpose)).length > 0) return true;
  return false;
}

/** `found` is what the words find as they stand: nothing, or several. */
export async function retold(
  target: Target,
  purpose: Purpose,
  found: Meant | undefined,
  describer: Describer,
  driver: StepDriver,
): Promise<Meant | undefined> {
  const inView = IN_VIEW.get(driver.history);
  // After "Find Ada", the Edit link is Ada's.
  const beside: Retelling[] =
    found && inView && !target.near && !target.within
      ? [{ target: { ...target, near: { side: "for" as const, of: inView } } }]
      : [];
  for (const { target: other, noun, mustBeLink, unless, isInContent } of found
    ? beside
    : retellingsOf(target, purpose)) {
    if (unless && (await describer.meant({ ...unless, area: undefined }, "scope"))) continue;
    const meant = await describer.meant(JSON.parse(JSON.stringify(other)), purpose);
    if (!meant?.target || (mustBeLink && !/^(link|menuitem|tab|treeitem)/.test(meant.element))) continue;
    if (isInContent && (await isInFrame(meant.target, purpose, describer))) continue;
    if (!noun || isOwnNoun(noun, true) || (await isTopic(noun, driver)))
      return { ...meant, grade: Math.max(meant.grade, GRADES.part) };
  }
  return found;
}

/**
 * The step that brings a hidden control into sight: the pointer over its row, or a click on its menu. A quoted name
 * with no place says that the control is in sight.
 */
export async function wayTo(step: Step, context: StepContext): Promise<Step | undefined> {
  const [target] = targetsOf(step);
  const { purpose } = traitsOf(step);
  if (!target?.name || (purpose !== "click" && purpose !== "tick")) return;
  const isInMenu = isOneOf(target.within?.kind, "menu", "dropdown", "navigation", "sidebar", "header");
  if (target.quoted && !target.near && !target.within) return;
  const inquiry = new Inquiry(step, context);
  const query = inquiry.queryOf(isInMenu ? { ...target, within: undefined } : target);
  const [hiding, ...others] = (await inquiry.ask("hiddenNamed", query, "*")).flat().filter(({ openings }) => openings);
  const [opening, more] = hiding?.openings ?? [];
  if (!opening || more || others.some((other) => !Bun.deepEquals(other, hiding))) return;
  const mayOpen = opening.by === "point" || (hiding?.isMenu && (isInMenu || !target.quoted));
  return mayOpen ? (await inquiry.after([opening]))?.[0] : undefined;
}
