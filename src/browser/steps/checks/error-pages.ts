// What counts on a page that answered with HTTP 400 or more.
import { locatorOf } from "../../../model/binding";
import type { Performed } from "../../../model/performed";
import { expectedOf, isNegated, type Step, traitsOf } from "../../../model/step";
import { failed, final, type Unmet, undecided } from "../../../model/unmet";
import { showValue, type Value } from "../../../model/value";
import { isOnlySiteFrame } from "../../portable/is-only-site-frame";
import { isUnloaded } from "../../portable/is-unloaded";
import { purposeOfRequest } from "../../portable/purpose-of-request";
import { textPattern } from "../../portable/text-pattern";
import type { Printer } from "../definition";
import type { StepDriver } from "../step-driver";

export function serverError(status: number): Unmet {
  return failed(`The page is an error page (HTTP ${status}).`, {
    hint: `If that is expected, write: Verify the HTTP status is ${status}.`,
  });
}

/** The words that a check looks for, and where. */
function soughtAt(step: Step, address: string): string {
  const [words = ("target" in step && step.target?.name) || []] = expectedOf(step);
  return `${address} ${showValue(words)}`;
}

/** An address has turned its user away, let them in, and turned them away again, by no deed of their own. */
function isTurnedAwayAgain(status: number, step: Step, { browsing, history }: StepDriver): boolean {
  const { statedPage, foundInstead } = history;
  if (status >= 500 || statedPage?.status() !== status || statedPage.url() !== browsing.page.url()) return false;
  const sent = browsing.requests.sent();
  const since = sent.slice(sent.findIndex(({ request }) => request === statedPage.request()) + 1);
  const hasWritten = since.some(
    ({ request, isOfLoad }) =>
      !isOfLoad && request.method() !== "GET" && /^(write|page)$/.test(purposeOfRequest(request) ?? ""),
  );
  return !hasWritten && foundInstead.has(soughtAt(step, statedPage.url()));
}

/** Whether this check, one before it or one that must hold next names the status. A figure that was typed names none. */
function isStated(status: number, step: Step, driver: StepDriver): boolean {
  const { browsing, context, history } = driver;
  if (history.statedPage === browsing.document || browsing.answers.isMocked(browsing.page)) return true;
  if (isTurnedAwayAgain(status, step, driver)) return true;
  const figure = new RegExp(`(?<![\\w.,\\p{Sc}])${status}(?![\\w]|[.,]\\d)`, "u");
  const names = (value: Value): boolean => value.some((part) => typeof part === "string" && figure.test(part));
  return [step, ...(context.checksAhead ?? [])].some((check) => {
    const { reads = "" } = traitsOf(check);
    const isWording = /^(text|title|value|presence)$/.test(reads) && !history.mentioned.has(String(status));
    const name = "target" in check && check.target?.name;
    const values = reads === "presence" && name ? [name] : expectedOf(check);
    return (reads === "status" || isWording) && !isNegated(check) && values.some(names);
  });
}

/** Nothing passes on a server's error page, and nearly everything is absent from a page that was not found. */
export function assertWorkingPage(step: Step, isAbsence: boolean, driver: StepDriver): void {
  const { browsing, page, history } = driver;
  const status = browsing.answers.statusOf(page);
  if (traitsOf(step).reads === "status" || (status >= 400 && isStated(status, step, driver))) return;
  if (status >= 500) throw serverError(status);
  if (!isAbsence) return;
  if (isUnloaded(page)) throw failed("The page is an error page.");
  if ([404, 410].includes(status) && history.expectedPage !== browsing.document)
    throw final(
      undecided(`The page was not found (HTTP ${status}), so an absence on it proves nothing.`, {
        hint: "If that is expected, first check for something that the page shows.",
      }),
    );
}

/** Called once a check has held. A site draws its navigation, header and footer around its error pages too. */
export async function acceptErrorPage(step: Step, isAbsence: boolean, driver: StepDriver): Promise<void> {
  const { browsing, page, history, performed } = driver;
  const status = browsing.answers.statusOf(page);
  if (status < 400) {
    if (!isAbsence && history.statedPage?.url() === page.url()) history.foundInstead.add(soughtAt(step, page.url()));
    return;
  }
  performed.status = status;
  const { reads } = traitsOf(step);
  if (isStated(status, step, driver)) history.statedPage = browsing.document;
  else if (reads === "address") return;
  else if (!isAbsence) {
    const [binding] = performed.bindings;
    const [words] = reads === "text" ? expectedOf(step) : [];
    const found = binding
      ? locatorOf(page, binding, driver.context.variables.get)
      : words && textPattern(driver.text(words));
    if (found && (await browsing.read(() => isOnlySiteFrame(page, found))))
      throw undecided(`The page answered with HTTP ${status}, and has this only in its navigation, header or footer.`, {
        hint: `If that page is expected, first write: Verify the HTTP status is ${status}.`,
      });
    performed.isInContent = Boolean(found);
    history.expectedPage = browsing.document;
  }
  browsing.answers.accept(page);
}

export function printInContent(
  step: Step,
  { isInContent, bindings: [binding] }: Performed,
  printer: Printer,
): string[] {
  if (!isInContent) return [];
  const found = binding ? printer.locator(binding) : `textPattern(${printer.text(expectedOf(step)[0] ?? [])})`;
  return [`expect(await isOnlySiteFrame(page, ${found})).toBe(false);`];
}
