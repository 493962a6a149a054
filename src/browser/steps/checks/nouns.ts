// What a line asks for beyond the words, when it calls them an error, a warning, a success message, a title or listed.
import type { Locator } from "playwright-core";
import type { Performed } from "../../../model/performed";
import type { StepOf } from "../../../model/step";
import { failed, undecided } from "../../../model/unmet";
import { quoteValue } from "../../../model/value";
import { doubtAbout } from "../../portable/doubt-about";
import { textPattern } from "../../portable/text-pattern";
import type { Printer } from "../definition";
import type { StepDriver } from "../step-driver";

type Step = StepOf<"text" | "message">;

export async function assertNoun({ text, tone, still, not }: Step, driver: StepDriver, scope?: Locator): Promise<void> {
  const { browsing, page, performed, history } = driver;
  if (!text || !tone || browsing.question || performed.way === "dialog") return;
  const wanted = driver.text(text);
  const pattern = textPattern(wanted);
  const hint = not ? undefined : `If the words alone are enough, write: Verify ${quoteValue(text)} is shown.`;
  const before = /error|warning/.test(tone) ? history.textBefore : undefined;
  performed.needsTextBefore = before !== undefined;
  const doubt = await browsing.read(() => doubtAbout(tone, pattern, scope ?? page, before));
  if (doubt) throw (tone === "listed" ? failed : undecided)(`"${wanted}" is shown, but ${doubt}.`, { hint });

  if (tone !== "success" || not || still || pattern.test(browsing.notices.text())) return;
  const notices = await driver.ask({ frame: page.mainFrame() }, "notices");
  if (notices.some(({ isMarked, text }) => isMarked && pattern.test(text)))
    throw undecided(`"${wanted}" is shown, but in a message that was there before the last action.`, { hint });
}

export function printNoun(step: Step, performed: Performed, printer: Printer): string[] {
  const { text, tone, not } = step;
  const { way, needsTextBefore, bindings } = performed;
  if (!text || !tone || not || way === "dialog" || way === "tab") return [];
  if (needsTextBefore) printer.beforeAction("textBefore", () => "textBefore = await shownText(page);");
  const scope = "scope" in step && step.scope ? printer.locator(bindings[0] ?? []) : "page";
  const doubt = `doubtAbout("${tone}", textPattern(${printer.text(text)}), ${scope}${needsTextBefore ? ", textBefore" : ""})`;
  return [`await expect.poll(() => reread(() => ${doubt})${printer.timeout()}).toBeUndefined();`];
}
