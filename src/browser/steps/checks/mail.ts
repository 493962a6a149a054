// Checks that a message came, that none did, and on what one holds.
import type { Config } from "../../../base/project/config";
import type { Modifiers } from "../../../model/steps/kind";
import { assertLetterHas } from "../../portable/assert-letter-has";
import type { Definition } from "../definition";
import { assertOwnMail, filled, printFields, printLetter, transcribeLetter, withLetter, withMailbox } from "../mailing";
import { verify } from "./checking";

/** Apps queue their mail, so it gets the longer timeout unasked. An absence is watched for the whole of its time. */
function timeFor({ not, patient }: Modifiers, { step, wait }: Config["timeouts"]): number {
  return typeof patient === "number" ? patient : not && !patient ? step : wait;
}

export const mail: Definition<"mail"> = {
  async perform(step, driver) {
    // Mail that has come stays, whatever the page does next.
    if (driver.isGlance) return;
    const { kind: _, not, patient: _patient, still: _still, ...fields } = step;
    const expected = filled(fields, (value) => driver.text(value));
    const time = timeFor(step, driver.browsing.options.timeouts);
    await withMailbox(driver, async (mailbox) => {
      if (step.to || not || !step.isAnother || !mailbox.hasCurrent()) assertOwnMail(step.to, driver);
      // An app that has not answered yet, or that broke, has sent nothing either.
      if (not) await verify({ not }, driver, async () => {});
      if (not) return mailbox.expectNone(expected, time);
      await mailbox.waitFor(expected, time);
      // Where several came, the line holds all the same, and none is shown.
      const letter = await mailbox.current(0).catch(() => undefined);
      if (letter) transcribeLetter(letter, driver);
    });
  },
  print(step, _, printer) {
    const { kind: _kind, not, patient: _patient, still: _still, ...fields } = step;
    return [
      ...(not ? printer.settled() : []),
      `await mailbox.${not ? "expectNone" : "waitFor"}(${printFields(fields, printer)}, ${timeFor(step, printer.timeouts)});`,
    ];
  },
};

export const mailHas: Definition<"mailHas"> = {
  perform: ({ part, text, isWhole, not }, driver) =>
    withLetter(driver, (letter) => assertLetterHas(letter, { part, text: driver.text(text), isWhole, not })),
  print: ({ part, text, isWhole, not }, _, printer) => [
    `assertLetterHas(${printLetter(printer)}, ${printFields({ part, text, isWhole, not }, printer)});`,
  ],
};
