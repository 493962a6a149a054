import { z } from "zod";
import { failed, undecided } from "../../browser/unmet";
import { action } from "../kind";
import type { Stage } from "../stage";
import { quoteValue, Value } from "../value";
import { answerNative, printAnswer } from "./dialogs-native";
import { pressOn, type Surface, surfaceOf } from "./pointer";

const BUTTONS = { accept: ["OK", "Yes", "Confirm", "Accept"], dismiss: ["Cancel", "No", "Dismiss", "Close"] };

/** The page's own dialog is answered only by a button that plainly says so. */
async function buttonFor(answer: keyof typeof BUTTONS, stage: Stage): Promise<Surface> {
  if ((await stage.look({ kind: "dialog" }, "scope")).matches.length === 0) throw failed("No dialog appeared.");
  for (const name of BUTTONS[answer]) {
    const [button] = (await stage.look({ name: [name], kind: "button", within: { kind: "dialog" } }, "presence"))
      .matches;
    if (button) return surfaceOf(await stage.examine(button), stage);
  }
  throw undecided(`The dialog is part of the page, and has none of the buttons ${BUTTONS[answer].join(", ")}.`, {
    hint: 'Name the button: Click "…" in the dialog.',
  });
}

export const answer = action({
  schema: z.object({ kind: z.literal("answer"), with: z.union([z.enum(["accept", "dismiss"]), Value]) }),
  describe: (step) =>
    Array.isArray(step.with) ? `answer the prompt with ${quoteValue(step.with)}` : `${step.with} the dialog`,
  async perform(step, stage) {
    const button = await stage.until(async () => {
      const question = stage.scene.question;
      if (await answerNative(Array.isArray(step.with) ? step.with : step.with === "accept", stage)) return;
      if (Array.isArray(step.with))
        throw failed("No prompt appeared.", { actual: question && `a ${question.type()}: "${question.message()}"` });
      // A native dialog that opens during the look is answered in the next round.
      return buttonFor(step.with, stage).catch((error) =>
        Promise.reject(stage.scene.question ? failed("The dialog came too late.") : error),
      );
    });
    if (!button) return;
    await stage.begin();
    await pressOn(button, stage);
  },
  print: (_, performed, printer) => printAnswer(performed, printer),
});
