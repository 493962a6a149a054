// Checks on what the last action brought: toasts, native dialogs and tabs.
import type { StepOf } from "../../../model/step";
import { failed, final, undecided } from "../../../model/unmet";
import { quoteValue } from "../../../model/value";
import { messageBrought } from "../../portable/message-brought";
import { textPattern } from "../../portable/text-pattern";
import type { Definition, Printer } from "../definition";
import type { StepDriver } from "../step-driver";
import { excerpt, printPoll, verify } from "./checking";
import { assertNoun, printNoun } from "./nouns";

export function dialogText({ browsing }: StepDriver): string {
  return browsing.recent.dialogs.map(({ message }) => message).join("\n");
}

export function printDialogText(printer: Printer): string {
  printer.beforeAction("dialogs", (earlier = "dialogs.answerWith();") => earlier);
  return 'dialogs.messages.join("\\n")';
}

const sortOf = ({ tone }: StepOf<"message">): "success" | "error" | "warning" =>
  tone === "success" || tone === "warning" ? tone : "error";

/** "An error message appears": with no words to look for, only a mark tells the message from other text. */
async function assertBrought(step: StepOf<"message">, driver: StepDriver): Promise<void> {
  const { browsing, history, page } = driver;
  const sort = sortOf(step);
  const hint = `Quote it, as in: Verify the ${sort} message "…" is shown.`;
  if (browsing.question)
    throw final(undecided(`Nothing marks the browser's dialog as a message of that sort.`, { hint }));
  const noticed = browsing.notices.text();
  const found = await browsing.read(() => messageBrought(sort, page, history.textBefore, noticed, step.isOfInput));
  if (found === "marked") return;
  if (found === "of something else")
    throw undecided("The last action brought an error, but nothing shows that it is about what was entered.", { hint });
  const isSure = found === "the opposite" || (found === "nothing" && !dialogText(driver));
  if (!isSure)
    throw undecided(
      `Nothing that the last action brought is marked as ${sort === "error" ? "an" : "a"} ${sort} message.`,
      { hint },
    );
  throw failed(`The last action brought no ${sort} message.`, { actual: excerpt(noticed) });
}

function printBrought(step: StepOf<"message">, printer: Printer): string[] {
  printer.beforeAction("textBefore", () => "textBefore = await shownText(page);");
  return printPoll(
    step,
    printer,
    `messageBrought("${sortOf(step)}", page, textBefore, notices.text()${step.isOfInput ? ", true" : ""})`,
    'toBe("marked")',
  );
}

export const message: Definition<"message"> = {
  perform: (step, driver) =>
    verify(step, driver, async (isLate) => {
      const { as, text, not } = step;
      if (as === "message") return assertBrought(step, driver);
      const pattern = text ? textPattern(driver.text(text)) : /\S/;
      const [dialogs, notices] = [as === "alert" ? dialogText(driver) : "", driver.browsing.notices.text()];
      driver.performed.way = pattern.test(dialogs) ? "dialog" : "notice";
      const [expected, actual] = [text && `"${driver.text(text)}"`, excerpt(`${dialogs}\n${notices}`)];
      const hasAppeared = pattern.test(dialogs) || pattern.test(notices);
      if (not && hasAppeared)
        throw final(
          failed(`The last action brought ${as === "alert" ? "an" : "a"} ${as}.`, { expected: "none", actual }),
        );
      if (hasAppeared) return assertNoun(step, driver);
      const isUnmarked =
        text && (not || isLate) && !driver.browsing.question && pattern.test(await driver.browsing.text());
      const isOld =
        isUnmarked &&
        (await driver.ask({ frame: driver.page.mainFrame() }, "notices")).some(
          (notice) => notice.isMarked && pattern.test(notice.text),
        );
      if (isUnmarked && !isOld)
        throw undecided(
          `The page shows ${expected}, but not in anything marked as ${as === "alert" ? "an" : "a"} ${as}.`,
          { hint: `Write: Verify ${quoteValue(text)} is ${not ? "not " : ""}shown.` },
        );
      if (not && isOld) throw failed(`${expected} is still shown.`);
      if (!not)
        throw failed(`No ${as}${expected ? ` saying ${expected}` : ""} appeared since the last action.`, {
          expected,
          actual,
          seen: (notices || dialogs).split("\n").at(-1),
        });
    }),
  print: (step, performed, printer) =>
    step.as === "message"
      ? printBrought(step, printer)
      : [
          ...printPoll(
            step,
            printer,
            performed.way === "dialog" ? printDialogText(printer) : "notices.text()",
            `toMatch(${step.text ? `textPattern(${printer.text(step.text)})` : "/\\S/"})`,
          ),
          ...printNoun(step, performed, printer),
        ],
};

export const newTab: Definition<"newTab"> = {
  perform: (step, driver) =>
    verify(step, driver, async () => {
      const [tab] = driver.browsing.recent.tabs;
      if (!tab === !step.not)
        throw failed(tab ? `The last action opened ${tab.url()} in a new tab.` : "The last action opened no new tab.");
    }),
  print(step, _, printer) {
    printer.beforeAction("tabs", () => "tabsBefore = tabs.length;");
    return printPoll(step, printer, "tabs.length", "toBeGreaterThan(tabsBefore)");
  },
};
