// What a line asks for beyond the words, when it calls them a success message.
import { undecided } from "../../../model/unmet";
import { quoteValue, type Value } from "../../../model/value";
import { textPattern } from "../../portable/text-pattern";
import type { StepDriver } from "../step-driver";

export async function assertSuccess(text: Value, driver: StepDriver, { mayBeOld = false } = {}): Promise<void> {
  if (driver.browsing.question) return;
  const wanted = driver.text(text);
  const pattern = textPattern(wanted);
  const top = { frame: driver.page.mainFrame() };
  const hint = `If the words alone are enough, write: Verify ${quoteValue(text)} is shown.`;
  const isAnnounced = pattern.test(driver.browsing.notices.text());
  const place = await driver.ask(top, "whyNoSuccess", wanted, isAnnounced);
  if (place) throw undecided(`"${wanted}" is shown, but ${place}.`, { hint });
  if (isAnnounced || mayBeOld) return;
  if ((await driver.ask(top, "notices")).some(({ isMarked, text }) => isMarked && pattern.test(text)))
    throw undecided(`"${wanted}" is shown, but in a message that was there before the last action.`, { hint });
}
