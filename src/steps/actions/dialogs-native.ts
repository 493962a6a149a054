// Answers to alert, confirm and prompt. The script sets them up before the action that raises the dialog.

import type { Printer } from "../kind";
import type { Performed } from "../performed";
import type { Stage } from "../stage";
import type { Target } from "../target";
import type { Value } from "../value";

/** Answers the open question, or takes the alert that was already dismissed. False if there is neither. */
export async function answerNative(answer: boolean | Value, stage: Stage): Promise<boolean> {
  const { scene, performed } = stage;
  const { question } = scene;
  if (!question) {
    const alert = scene.recent.dialogs.find((dialog) => /alert|beforeunload/.test(dialog.type) && !dialog.isAnswered);
    if (!alert || Array.isArray(answer) || (alert.type === "beforeunload" && !answer)) return false;
    alert.isAnswered = true;
    performed.way = "alert";
    return true;
  }
  if (Array.isArray(answer) && question.type() !== "prompt") return false;
  scene.question = undefined;
  for (const dialog of scene.recent.dialogs) dialog.isAnswered = true;
  await (answer === false
    ? question.dismiss()
    : question.accept(answer === true ? question.defaultValue() : stage.text(answer)));
  stage.history.lastAction.at = Date.now();
  Object.assign(
    performed,
    Array.isArray(answer) ? { way: "prompt", detail: answer } : { way: answer ? "accept" : "dismiss" },
  );
  // Typing in a prompt confirms it, so an "OK" on the next line has nothing left to do.
  if (Array.isArray(answer)) scene.recent.dialogs.push({ type: "alert", message: "" });
  return true;
}

/** People click "OK" and "Cancel" in a native dialog as they do anywhere else. */
export async function answerByButton({ name, within }: Target, stage: Stage): Promise<boolean> {
  const label =
    name && (!within || within.kind === "dialog" || within.kind === "popup") ? stage.text(name).toLowerCase() : "";
  return label === "ok"
    ? answerNative(true, stage)
    : label === "cancel" && stage.scene.question !== undefined && answerNative(false, stage);
}

export function printAnswer({ way, detail }: Performed, printer: Printer): string[] {
  if (!way) return printer.calls();
  const answer = way === "alert" ? "" : detail ? printer.text(detail) : String(way === "accept");
  printer.beforeAction("dialogs", (earlier = "dialogs.answerWith();") =>
    earlier.replace(/(\(?)\);$/, (_, open) => `${open || (answer && ", ")}${answer});`),
  );
  return [`await expect.poll(() => dialogs.messages${printer.timeout()}).not.toHaveLength(0);`];
}
