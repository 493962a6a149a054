import type { BrowserContext } from "playwright-core";

export type Dialogs = {
  messages: string[];
  /** Clears the messages and sets the coming answers: true for OK, false for Cancel, or a prompt's text. */
  answerWith(...answers: (boolean | string)[]): void;
};

/** Answers native dialogs. Alerts and leave-page prompts are accepted; a question with no answer set is an error. */
export function watchDialogs(context: BrowserContext): Dialogs {
  const messages: string[] = [];
  let coming: (boolean | string)[] = [];
  context.on("dialog", async (dialog) => {
    messages.push(dialog.message());
    const answer = /alert|beforeunload/.test(dialog.type()) || coming.shift();
    await (answer === false || answer === undefined
      ? dialog.dismiss()
      : dialog.accept(answer === true ? dialog.defaultValue() : answer));
    if (answer === undefined) throw new Error(`Nothing answers the dialog: ${dialog.message()}`);
  });
  return {
    messages,
    answerWith(...answers) {
      messages.length = 0;
      coming = answers;
    },
  };
}
