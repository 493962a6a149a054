// A message that has not been written again since the last action began is no evidence for that action.
import { locatorOf } from "../../../model/binding";
import type { Performed } from "../../../model/performed";
import { expectedOf, isNegated, type Step, saysStill, traitsOf } from "../../../model/step";
import { undecided } from "../../../model/unmet";
import type { Value } from "../../../model/value";
import { textPattern } from "../../portable/text-pattern";
import type { Printer } from "../definition";
import type { StepDriver } from "../step-driver";

/** The words that a check may have found in a message: none for the mere presence of one. Undefined for other checks. */
function soughtBy(step: Step, { way, bindings }: Performed): Value | undefined {
  if (isNegated(step) || saysStill(step) || /^(dialog|field|tab)$/.test(way ?? "")) return;
  const { reads } = traitsOf(step);
  if (reads === "presence") return bindings.length > 0 ? [] : undefined;
  const [words] = reads === "text" || reads === "value" ? expectedOf(step) : [];
  return words?.length ? words : undefined;
}

export async function assertNotLeftOver(step: Step, driver: StepDriver): Promise<void> {
  const { browsing, page, performed } = driver;
  const words = soughtBy(step, performed);
  if (!words) return;
  const [binding] = performed.bindings;
  const scope = binding ? locatorOf(page, binding, driver.context.variables.get) : page;
  const pattern = words.length > 0 ? textPattern(driver.text(words)) : /\S/;
  if (!(await browsing.read(() => browsing.notices.isLeftOver(scope, pattern)))) return;
  const what = words.length > 0 ? `"${driver.text(words)}"` : "It";
  throw undecided(`${what} is shown, but in a message that was there before the last action.`, {
    hint: 'Check it before that action or, if it should stay, say that it is "still" shown.',
  });
}

export function printNotLeftOver(step: Step, performed: Performed, printer: Printer): string[] {
  const words = soughtBy(step, performed);
  if (!words) return [];
  const scope = performed.bindings[0] ? printer.locator(performed.bindings[0]) : "page";
  const pattern = words.length > 0 ? `textPattern(${printer.text(words)})` : "/\\S/";
  return [`await expect.poll(() => notices.isLeftOver(${scope}, ${pattern})${printer.timeout()}).toBe(false);`];
}
