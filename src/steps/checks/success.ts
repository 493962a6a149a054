// What a line asks for beyond the words, when it calls them a success message.
import { z } from "zod";
import { undecided } from "../../browser/unmet";
import { textPattern } from "../../portable/text-pattern";
import type { Stage } from "../stage";
import { quoteValue, type Value } from "../value";

export const Tone = z.literal("success").optional();

export async function assertSuccess(text: Value, stage: Stage, { mayBeOld = false } = {}): Promise<void> {
  if (stage.scene.question) return;
  const wanted = stage.text(text);
  const pattern = textPattern(wanted);
  const top = { frame: stage.page.mainFrame() };
  const hint = `If the words alone are enough, write: Verify ${quoteValue(text)} is shown.`;
  const isAnnounced = pattern.test(stage.scene.notices.text());
  const place = await stage.ask(top, "whyNoSuccess", wanted, isAnnounced);
  if (place) throw undecided(`"${wanted}" is shown, but ${place}.`, { hint });
  if (isAnnounced || mayBeOld) return;
  if ((await stage.ask(top, "notices")).some(({ isMarked, text }) => isMarked && pattern.test(text)))
    throw undecided(`"${wanted}" is shown, but in a message that was there before the last action.`, { hint });
}
