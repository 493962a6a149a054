// Whether something was saved, refused or deleted, and what became of the page or the form.

import { literal } from "../../../model/code";
import { describeStep, type StepOf } from "../../../model/step";
import { failed, final, undecided } from "../../../model/unmet";
import { type OutcomeClaim, weighOutcome } from "../../portable/weigh-outcome";
import type { Definition, Printer } from "../definition";
import { printPoll, verify } from "./checking";
import { dialogText, printDialogText } from "./messages";

const HINT = 'Say what shows it, as in: Verify "Saved" is shown.';

const claimOf = ({ kind: _kind, patient: _patient, still: _still, ...claim }: StepOf<"outcome">): OutcomeClaim => claim;

export function printWeighed(claim: OutcomeClaim, printer: Printer, alerts?: string): string[] {
  const given = [literal(claim), "aftermath", ...(alerts ? [alerts] : [])].join(", ");
  const weighed = `journal.aftermath(page).then((aftermath) => weighOutcome(${given}))`;
  return printPoll({ still: true }, printer, weighed, "toMatchObject({ holds: true })");
}

export const outcome: Definition<"outcome"> = {
  async perform(step, driver) {
    const { browsing, history, performed } = driver;
    const { journal } = history;
    const doubt = `Nothing shows for sure that ${describeStep(step)}`;
    if (!journal) throw final(undecided(`${doubt}: the actions before it were not followed.`, { hint: HINT }));
    if (step.is === "asked" && browsing.question) {
      performed.way = "question";
      return;
    }
    // That nothing more happens is an absence, which waits for the page's timers too.
    const not = step.not || /^(stayed|idle|refused|held|emptied|uncounted)$/.test(step.is);
    await verify({ ...step, not, still: true }, driver, async () => {
      browsing.assertUsable();
      const alerts = dialogText(driver);
      const aftermath = await browsing.read(() => journal.aftermath(driver.page));
      const { holds, why } = weighOutcome(claimOf(step), aftermath, alerts);
      performed.way = alerts ? "dialog" : undefined;
      if (holds === undefined) throw undecided(`${doubt}: ${why}.`, { hint: HINT });
      if (!holds) throw failed(`It is not so that ${describeStep(step)}: ${why}.`);
    });
  },
  print(step, { way }, printer) {
    if (way === "question") return printPoll({}, printer, printDialogText(printer), "toMatch(/\\S/)");
    return printWeighed(claimOf(step), printer, way === "dialog" ? printDialogText(printer) : undefined);
  },
};
