// Answers to alert, confirm and prompt. The script sets them up before the action that raises the dialog.

import type { Performed } from "../../../model/performed";
import type { Target } from "../../../model/target";
import type { Value } from "../../../model/value";
import type { Printer } from "../definition";
import type { StepDriver } from "../step-driver";

/** Answers the open question, or takes the alert that was already dismissed. False if there is neither. */
export async function answerNative(answer: boolean | Value, driver: StepDriver): Promise<boolean> {
  const { browsing, performed } = driver;
  const { question } = browsing;
  if (!question) {
    const alert = browsing.recent.dialogs.find(
      (dialog) => /alert|beforeunload/.test(dialog.type) && !dialog.isAnswered,
    );
    if (!alert || Array.isArray(answer) || (alert.type === "beforeunload" && !answer)) return false;
    alert.isAnswered = true;
    performed.way = "alert";
    return true;
  }
  if (Array.isArray(answer) && question.type() !== "prompt") return false;
  browsing.question = undefined;
  for (const dialog of browsing.recent.dialogs) dialog.isAnswered = true;
  await (answer === false
    ? question.dismiss()
    : question.accept(answer === true ? question.defaultValue() : driver.text(answer)));
  driver.history.lastAction.at = Date.now();
  Object.assign(
    performed,
    Array.isArray(answer) ? { way: "prompt", detail: answer } : { way: answer ? "accept" : "dismiss" },
  );
  // Typing in a prompt confirms it, so an "OK" on the next line has nothing left to do.
  if (Array.isArray(answer)) browsing.recent.dialogs.push({ type: "alert", message: "" });
  return true;
}

/** People click "OK" and "Cancel" in a native dialog as they do anywhere else. */
export async function answerByButton({ name, within }: Target, driver: StepDriver): Promise<boolean> {
  const label =
    name && (!within || within.kind === "dialog" || within.kind === "popup") ? driver.text(name).toLowerCase() : "";
  return label === "ok"
    ? answerNative(true, driver)
    : label === "cancel" && driver.browsing.question !== undefined && answerNative(false, driver);
}

export function printAnswer(_: unknown, { way, detail }: Performed, printer: Printer): string[] {
  if (!way) return printer.calls();
  const answer = way === "alert" ? "" : detail ? printer.text(detail) : String(way === "accept");
  printer.beforeAction("dialogs", (earlier = "dialogs.answerWith();") =>
    earlier.replace(/(\(?)\);$/, (_, open) => `${open || (answer && ", ")}${answer});`),
  );
  return [`await expect.poll(() => dialogs.messages${printer.timeout()}).not.toHaveLength(0);`];
}
