// The data of the steps on mail and one-time codes.
import { z } from "zod";
import { parseValue, quoteValue, showValue, Value, variablesIn } from "../value";
import { action, check } from "./kind";

export const MAIL_LINK = "mail link";
export const MAIL_CODE = "mail code";
export const TOTP_CODE = "one-time code";

/** Words by which a line may be about mail, and not just about an address. */
export const ABOUT_MAIL =
  /\b(inbox|mailbox|newsletter)|\b(e-?)?mail(s|ed)\b|\b(e-?)?mail\b(?!["”']| (address|field|input|box)\b)|\bmagic link\b/i;

const TOTP_KEY = /^[a-z2-7\s-]{2,}=*$|^otpauth:\/\/totp\/.*[?&]secret=[a-z2-7]/i;
export const NOT_A_KEY = {
  message: "The key for the one-time code is not valid.",
  hint: "Give the text that the app shows beside its QR code (letters, and the digits 2 to 7), or the code's otpauth://totp address.",
};

/** Which link or code: `named` as the mail words it, or `about` as the line describes it. */
const Choice = { named: Value.optional(), about: z.string().optional() };

function describeChoice(noun: string, { named, about }: { named?: Value; about?: string }): string {
  return `the ${named ? `${quoteValue(named)} ` : about ? `${about} ` : ""}${noun} in the e-mail`;
}

export const MAIL_ACTIONS = [
  action("followLink", {
    shape: Choice,
    describe: (step) => `open ${describeChoice("link", step)}`,
    tool: "mail_or_totp",
    changes: "address",
    enters: undefined,
    awaitsLoad: true,
    needsNoPage: true,
    remembers: () => MAIL_LINK,
    takesAnew: true,
    readsMail: () => ({}),
    askedBy:
      /\b(inbox|(e-?)?mail(ed)?|(the|that|its|confirmation|verification|activation|reset|magic|invit\w+|(sign|log)-?in) link)\b/i,
  }),
  action("mailCode", {
    shape: { ...Choice, as: z.string().optional() },
    describe: (step) => `take ${describeChoice("code", step)}${step.as ? ` as {{${step.as}}}` : ""}`,
    tool: "mail_or_totp",
    changes: "nothing",
    enters: undefined,
    remembers: ({ as = MAIL_CODE }) => as,
    takesAnew: true,
    readsMail: () => ({}),
    askedBy: /\b(code|pin|otp|passcode|token|inbox|(e-?)?mail)\b/i,
  }),
  action("totp", {
    shape: { secret: Value },
    describe: ({ secret }) => `work out the one-time code for ${quoteValue(secret)}`,
    tool: "mail_or_totp",
    changes: "nothing",
    enters: undefined,
    credentials: ({ secret }) => [secret],
    flaw: ({ secret }) =>
      variablesIn(secret).length > 0 || TOTP_KEY.test(showValue(secret))
        ? undefined
        : `${NOT_A_KEY.message} ${NOT_A_KEY.hint}`,
    remembers: () => TOTP_CODE,
    takesAnew: true,
    mayWait: true,
    askedBy: /\b(code|t?otp|passcode|token|2fa|mfa|two-(factor|step)|authenticator)\b/i,
  }),
];

const Part = z.enum(["text", "body", "subject", "sender", "link", "attachment"]);
const SORTS = { mailText: "text", mailSubject: "subject" } as const;

export const MAIL_CHECKS = [
  check("mail", {
    shape: {
      to: Value.optional(),
      from: Value.optional(),
      subject: Value.optional(),
      /** The subject need only contain that. */
      isPart: z.boolean().optional(),
      containing: Value.optional(),
      about: z.string().optional(),
      /** Not one that the test has had. */
      isAnother: z.boolean().optional(),
    },
    describe: ({ not, isAnother, about, to, from, subject, isPart, containing }) =>
      [
        not ? (isAnother ? "no other" : "no") : isAnother ? "another" : about && /^[^aeiou]/i.test(about) ? "a" : "an",
        about,
        "e-mail comes",
        to && `to ${showValue(to)}`,
        from && `from ${showValue(from)}`,
        subject && `with ${isPart ? "a subject containing" : "the subject"} ${quoteValue(subject)}`,
        containing && `containing ${quoteValue(containing)}`,
      ]
        .filter(Boolean)
        .join(" "),
    reads: "effect",
    mayWait: true,
    needsNoPage: true,
    takesExactValue: true,
    readsMail: ({ to, not, isAnother }) => ({ to, picks: !not, isAnew: Boolean(not) || !isAnother }),
    asked: {
      that: ["mail"],
      means: 'one comes, "to | subject"',
      canBeNegated: true,
      fields({ expected = "" }) {
        const [first = "", ...rest] = expected.split("|");
        const isAddress = /^\s*(\S+@\S+|\{\{[^{}]+\}\}|)\s*$/.test(first);
        const [to, subject] = isAddress ? [first.trim(), rest.join("|").trim()] : ["", expected.trim()];
        return { to: to ? parseValue(to) : undefined, subject: subject ? parseValue(subject) : undefined };
      },
    },
  }),
  check("mailHas", {
    shape: { part: Part, text: Value, isWhole: z.boolean().optional() },
    describe: ({ part, text, isWhole, not }) =>
      /^(link|attachment)$/.test(part)
        ? `the e-mail has ${not ? "no" : "the"} ${part} ${quoteValue(text)}`
        : `the e-mail's ${part} ${isWhole ? (not ? "is not" : "is") : not ? "does not contain" : "contains"} ${quoteValue(text)}`,
    reads: "effect",
    takesExactValue: true,
    needsNoPage: true,
    readsMail: () => ({}),
    sort: ({ part }) => (part === "subject" ? "mailSubject" : "mailText"),
    asked: {
      that: Object.keys(SORTS),
      canBeNegated: true,
      fields: ({ that }) => ({ part: SORTS[that as keyof typeof SORTS] }),
    },
  }),
];
