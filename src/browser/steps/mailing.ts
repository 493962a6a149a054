// What the steps on mail share.

import { ZibbyError } from "../../base/errors";
import { Code, literal } from "../../model/code";
import { isOwnAddress } from "../../model/mail-use";
import { final, Unmet, undecided } from "../../model/unmet";
import type { Value } from "../../model/value";
import type { Letter } from "../portable/letter-of";
import type { MailProblem } from "../portable/mail-problem";
import type { Mailbox } from "../portable/open-mailbox";
import { withoutCodes } from "../portable/without-codes";
import type { Printer } from "./definition";
import type { StepDriver } from "./step-driver";
import { transcribe } from "./transcribe";

export const NO_INBOX = {
  message: "This line reads mail, and no inbox is set up.",
  hint: "In .zibby.config.mjs, set mail: { smtp: 2525 } and have the app send to that port, or mail: { mailpit: URL }.",
};

type Fields = Record<string, Value | string | boolean | undefined>;
type Filled<Own, Text> = { [Key in keyof Own]: NonNullable<Own[Key]> extends Value ? Text : Own[Key] };

/** A step's fields as a helper takes them. */
export function filled<Own extends Fields, Text>(fields: Own, text: (value: Value) => Text): Filled<Own, Text> {
  const given = Object.entries(fields).filter(([, field]) => field !== undefined);
  const entries = given.map(([name, field]) => [name, Array.isArray(field) ? text(field) : field]);
  return Object.fromEntries(entries);
}

export function printFields(fields: Fields, printer: Printer): string {
  return literal(filled(fields, (value) => new Code(printer.text(value))));
}

export async function withMailbox<Result>(
  { context: { mail } }: StepDriver,
  use: (mailbox: Mailbox) => Promise<Result>,
): Promise<Result> {
  if (!mail) throw undecided(NO_INBOX.message, { hint: NO_INBOX.hint });
  try {
    if (!mail.mailbox) throw mail.fault;
    return await use(mail.mailbox);
  } catch (error) {
    if (!(error instanceof Error && "verdict" in error)) throw error;
    const { verdict, reason, details } = error as MailProblem;
    if (verdict === "error") throw new ZibbyError(reason, details.hint ?? "");
    throw new Unmet(verdict, { reason, ...details }, { handOn: verdict === "undecided" });
  }
}

/** Where it could not be known beforehand that a test must run alone, as in a test file. */
export function assertOwnMail(to: Value | undefined, { context: { mail } }: StepDriver): void {
  if (!mail?.hasCompany || isOwnAddress(to)) return;
  throw final(
    undecided("Other tests are running, and this mail could be theirs.", {
      hint: "Wait for mail to a unique address, such as {{unique.email}}, or tag the test @serial.",
    }),
  );
}

export function transcribeLetter({ sender, recipients, subject, body, attachments }: Letter, driver: StepDriver): void {
  const head = [
    `From: ${sender[0]}`,
    `To: ${recipients.join(", ")}`,
    `Subject: ${subject}`,
    ...attachments.map((name) => `Attachment: ${name}`),
  ];
  transcribe("E-mail", withoutCodes([...head, "", body].join("\n")), driver);
}

/** Reads the message that the test has in hand. */
export function withLetter<Result>(driver: StepDriver, read: (letter: Letter) => Result): Promise<Result> {
  return withMailbox(driver, async (mailbox) => {
    if (!mailbox.hasCurrent()) assertOwnMail(undefined, driver);
    const letter = await mailbox.current(driver.browsing.options.timeouts.wait);
    transcribeLetter(letter, driver);
    return read(letter);
  });
}

export function printLetter(printer: Printer): string {
  return `await mailbox.current(${printer.timeouts.wait})`;
}
