import { expect, test } from "bun:test";
import { mailUseOf } from "../../../model/mail-use";
import { describeStep } from "../../../model/step";
import { readTest } from "../rules";

const read = (spec) => readTest({ lines: spec.split("\n").map((text) => ({ text, section: "step" })), data: {} });
const described = (spec) => read(spec).at(-1)?.map(describeStep).join("; ");
const TYPED = 'Enter a unique email address in "Email"\n';
const HAD = "Wait for an email to a@b.test\n";
const TOTP = 'work out the one-time code for "{{KEY}}"; fill "Code" with "{{one-time code}}"';

test.each([
  [
    'Wait for an email to carol@acme.test with the subject "Recover your account"',
    'an e-mail comes to carol@acme.test with the subject "Recover your account"',
  ],
  [
    'Verify that an email with subject "Hi" was sent to "a@b.test"',
    'an e-mail comes to a@b.test with the subject "Hi"',
  ],
  ["A password reset email should be sent to {{EMAIL}}", "a password reset e-mail comes to {{EMAIL}}"],
  ['a@b.test should have received an email from "Shop"', "an e-mail comes to a@b.test from Shop"],
  ["a@b.test should not receive any emails", "no e-mail comes to a@b.test"],
  ["No email should be sent to a@b.test within 10 seconds", "no e-mail comes to a@b.test"],
  ["Only one email is sent to a@b.test", "an e-mail comes to a@b.test; no other e-mail comes to a@b.test"],
  [`${TYPED}Wait for an e-mail to that address`, "an e-mail comes to {{unique.email}}"],
  [`${TYPED}Then I should receive a "Welcome" email`, 'an e-mail comes to {{unique.email}} with the subject "Welcome"'],
  [`${HAD}Open the link in that email`, "open the link in the e-mail"],
  [`${HAD}The user follows the reset link from the email`, "open the reset link in the e-mail"],
  [`${HAD}Click "Confirm" in the email`, 'open the "Confirm" link in the e-mail'],
  [`${HAD}Open the link in the new email`, "another e-mail comes; open the link in the e-mail"],
  ["Wait for an email to a@b.test and open the link in it", "an e-mail comes to a@b.test; open the link in the e-mail"],
  [
    `${HAD}The email contains "A" and does not contain "B"`,
    `the e-mail's text contains "A"; the e-mail's text does not contain "B"`,
  ],
  [`${TYPED}${HAD}It does not contain "A"`, `the e-mail's text does not contain "A"`],
  [`${HAD}Its subject is "Hi"`, `the e-mail's subject is "Hi"`],
  [`${HAD}Follow the link`, "open the link in the e-mail"],
  [`${HAD}Enter the code in "Code"`, 'take the code in the e-mail; fill "Code" with "{{mail code}}"'],
  [`${HAD}The email subject should be "Hi"`, `the e-mail's subject is "Hi"`],
  [`${HAD}The email has no "Pay" link`, 'the e-mail has no link "Pay"'],
  [
    `${HAD}Fill in "Code" with the 6-digit code from the email`,
    'take the 6-digit code in the e-mail; fill "Code" with "{{mail code}}"',
  ],
  [`${HAD}Remember the code in the email\nType the code into "A"`, 'fill "A" with "{{code}}"'],
  ['Type the one-time code for {{KEY}} into "Code"', TOTP],
  ['I enter the current TOTP code for the secret "{{KEY}}" in "Code"', TOTP],
  ['Fill in "Code" with a 2FA code generated from {{KEY}}', TOTP],
  ['Enter the authenticator code for the secret key {{KEY}} into "Code"', TOTP],
  ['Enter the code for the TOTP secret {{KEY}} into "Code"', TOTP],
  ['Type into "Code" the one-time password for {{KEY}}', TOTP],
  ['Enter a one-time code into "Code" using the secret {{KEY}}', TOTP],
  ['Enter the six-digit code that the authenticator app shows for {{KEY}} in "Code"', TOTP],
  ['Enter the authenticator code (secret "{{KEY}}") into "Code"', TOTP],
  ['Using the secret {{KEY}}, enter the one-time code into "Code"', TOTP],
  ['Generate a TOTP from {{KEY}} and enter it in "Code"', TOTP],
  ['Generate a TOTP from {{KEY}}\nType the code into "Code"', 'fill "Code" with "{{one-time code}}"'],
  ['Remember the secret key\nType the 2FA code for the secret key into "Code"', TOTP.replace("KEY", "secret key")],
  ['Type the code for "JBSWY3DPEHPK3PXP" into "Code"', TOTP.replace("{{KEY}}", "JBSWY3DPEHPK3PXP")],
  ["Call seed from helpers.ts", "call seed() from helpers.ts"],
  ['I run the function seed() in "./a/b.mjs" with "x", 2 and "007"', 'call seed("x", 2, "007") from ./a/b.mjs'],
  ['Call seed from h.ts with user = "bob" and save the result as id', 'call seed(user = "bob") from h.ts, as {{id}}'],
  ['Call seed from h.ts as order\nType the order into "A"', 'fill "A" with "{{order}}"'],
])("%s", (spec, steps) => expect(described(spec)).toBe(steps));

test.each([
  "Two emails are sent to a@b.test",
  "Emails are sent to a@b.test",
  "An email is sent to the owner",
  "An email is sent to a@b.test and b@b.test",
  "No email is not sent to a@b.test",
  "I receive an email",
  `${TYPED}The admin should receive an email`,
  `As Ann, go to /\n${TYPED}As Bob, go to /\nBob should not receive an email`,
  `${HAD}Reload the page\nClick the link`,
  'The email contains "@"',
  'Type the email into "Login"',
  `${HAD}The Email contains "@"`,
  `${HAD}The email contains "A" or "B"`,
  `${HAD}Open the second link in the email`,
  `${HAD}Do not open the link in the email`,
  `${HAD}Enter a wrong code from the email into "Code"`,
  'Enter the one-time code "234567" into "Code"',
  'Enter the secret code "ABCDEF" into "Code"',
  'Enter the verification code for "Ada" into "Code"',
  'Enter the one-time code for "ada@b.test" into "Code"',
  'Enter an expired one-time code for {{KEY}} into "Code"',
])("%s reads no mail and makes no code", (spec) => expect(described(spec) ?? "").not.toMatch(/e-mail|one-time code}/));

test.each([
  [`${TYPED}Wait for an email to that address\nOpen the link in it\nWait for another email`, "own"],
  ["No email is sent to x-{{unique}}@b.test", "own"],
  [HAD, "shared"],
  [`${TYPED}Open the link in the email`, "shared"],
  [`${TYPED}Wait for an email to that address\nNo other email is sent`, "shared"],
  [TYPED, undefined],
])("whose mail is read by %j", (spec, use) => expect(mailUseOf(read(spec).flatMap((steps) => steps ?? []))).toBe(use));
