import type { Step, StepOf } from "../../../model/step";
import { MAIL_CODE, TOTP_CODE } from "../../../model/steps/mail";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import { type Details, joined, waitsFor } from "../slots/mail";
import { isDenied } from "./shared";

function arrival(slots: Filled, more: Details = {}): Step[] | undefined {
  const { mail, mailDetails = {}, duration: patient } = slots;
  const details = joined(mail.details, joined(more, mailDetails));
  const not = mail.article === "no" || isDenied(slots) || undefined;
  if (!details || (isDenied(slots) && /^(no|only one)$/.test(mail.article))) return;
  const step = { kind: "mail", ...details, not, patient } as const;
  return mail.article === "only one" ? [step, { ...step, isAnother: true, not: true, patient: undefined }] : [step];
}

/** Who "I" am is known only where the test has typed just one address. */
function received(slots: Filled, { mail }: Context): Step[] | undefined {
  if (slots.recipient) return arrival(slots, { to: slots.recipient });
  if (slots.mail.details.to) return arrival(slots);
  const [to, other] = mail?.addresses ?? [];
  return to && !other && mail?.isOfSelf ? arrival(slots, { to }) : undefined;
}

const holding =
  (part: StepOf<"mailHas">["part"], { isWhole = false, lacks = false } = {}) =>
  (slots: Filled, context: Context): Step[] | undefined => {
    const { mail = { details: {}, article: "the" }, texts = { items: [slots.expected], isEither: false } } = slots;
    const not = isDenied(slots) || lacks || undefined;
    // Until a message is in hand, these words are about the page.
    const isMail = context.mail?.hasMessage || mail.details.to;
    const waits =
      isMail && !(lacks && isDenied(slots)) && (not || !texts.isEither) ? waitsFor(mail, context) : undefined;
    const checks = texts.items.map(
      (text): Step => ({ kind: "mailHas", part, text, isWhole: isWhole || undefined, not }),
    );
    return waits && [...waits, ...checks];
  };

const ITS = "the (email|e-mail|mail|email's|e-mail's|mail's)|that (email's|e-mail's)|{itsMail}";
const partOf = (nouns: string): string => `((${ITS}) (${nouns})|the (${nouns}) of {mail})`;
const SUBJECT = partOf("subject [line]");
const HOLDS = "[{aux}] (contain*|include*|mention*|say*|show*|has|have)";
const LINK = "({texts} (link*|button*)|(link*|button*) [to|named|called|labelled|labeled] {texts})";
const FILE = "(attachment* [named|called] {texts}|{texts} (attachment|attached))";

export const MAIL_CHECKS: Record<string, Form[]> = {
  "Checking mail": cued(/mail|\bits?\b/, [
    form(
      [
        'An e-mail is sent to ada@example.com with the subject "Welcome"',
        "No email is sent to ada@example.com",
        "Exactly one e-mail to ada@example.com arrives",
      ],
      [
        "{mail} ({be} (sent [out]|received|delivered)|[{aux}] (arrive*|come*)|{perfect} (arrived|come|been (sent|received|delivered))) [{mailDetails}]",
        "(the [app|application|system|site]|it) [{aux}] send* {mail}",
        "the (inbox|mailbox) [{aux}] (has|have|contain*) {mail}",
        "there {be} {mail} in the (inbox|mailbox)",
      ],
      (slots) => arrival(slots),
    ),
    form(
      'ada@example.com receives an e-mail containing "Your order"',
      [
        "[i|we|you|[the] user|{recipient}] ([{aux}] (receive*|get*)|{perfect} (received|got)|{be} sent) {mail}",
        "the (inbox|mailbox) (of|for) {recipient} [{aux}] (has|have|contain*) {mail}",
      ],
      received,
    ),
    form(
      'The subject of the e-mail to ada@example.com is "Welcome"',
      [
        `${SUBJECT} ({be} [exactly]|[{aux}] (read*|equal*)) {expected}`,
        "{mail} [{aux}] (has|have) [the] subject [line] {expected}",
      ],
      holding("subject", { isWhole: true }),
    ),
    form([], `${SUBJECT} ${HOLDS} {texts}`, holding("subject")),
    form(
      "The sender of the e-mail to ada@example.com is shop@example.com",
      [`${partOf("sender")} {be} {expected}`, "{mail} ({be} [sent]|[{aux}] come*) from {expected}"],
      holding("sender", { isWhole: true }),
    ),
    form(
      'The e-mail to ada@example.com has a "Track parcel" link',
      `{mail} ${HOLDS} [a|an|the] ${LINK}`,
      holding("link"),
    ),
    form([], `{mail} ${HOLDS} no ${LINK}`, holding("link", { lacks: true })),
    form(
      'The e-mail to ada@example.com has the attachment "invoice.pdf"',
      `{mail} ${HOLDS} [a|an|the] ${FILE}`,
      holding("attachment", { isWhole: true }),
    ),
    form([], `{mail} ${HOLDS} no ${FILE}`, holding("attachment", { isWhole: true, lacks: true })),
    form([], `${partOf("body|text|content")} ${HOLDS} [the (text|words)] {texts}`, holding("body")),
    form(
      'The e-mail to ada@example.com does not mention "password"',
      [
        `{mail} ${HOLDS} [the (text|words)] {texts}`,
        "{texts} ({be} [<shown>|mentioned|included]|[{aux}] appear*) in {mail}",
      ],
      holding("text"),
    ),
  ]),
};

const MAKE = "(generate*|compute*|calculate*|work* out|get*|create*)";

/** Each wording of typing, for a code that is only known when it is due. */
const typing = (slot: string): string[] => [
  `(<type>|copy*) {${slot}} [<into> {target}]`,
  `(<fill>|set*) {target} (with|to) {${slot}}`,
  `((in|into) {target} [,] <type>|<type> (in|into) {target}) {${slot}}`,
];

function typed(variable: string, { target }: Filled): Step {
  const value = [{ variable }];
  return target ? { kind: "fill", target, value } : { kind: "type", value };
}

export const MAIL_ACTIONS: Record<string, Form[]> = {
  "Mail and one-time codes": [
    ...cued(/mail|\b(message|it|link|code)\b/, [
      form(
        ['Wait for an email to ada@example.com with the subject "Welcome"', "Wait up to 2 minutes for another e-mail"],
        [
          "(wait* [(up to|at most) {duration}] for|await*) {mail} [to (arrive|come|be (sent|received|delivered)) [{mailDetails}]] [within {duration}]",
          "(check*|look* in) (the|my) (inbox|mailbox) for {mail}",
        ],
        (slots) => slots.mail.article !== "no" && arrival(slots),
      ),
      form("Open the e-mail to ada@example.com", "(open*|read*) {mail}", (slots, { mail }) => {
        // A page may have an email to open, too.
        const isMail = slots.mail.details.to || mail?.hasMessage;
        return isMail && slots.mail.article === "the" ? arrival(slots) : undefined;
      }),
      form(
        ["Open the link in that email", 'Click the "Confirm" link in the e-mail to ada@example.com'],
        "(<click>|open*|follow*|visit*|use*|(go*|navigate*) to) {mailLink}",
        ({ mailLink: { waits, ...choice } }) => [...waits, { kind: "followLink", ...choice }],
      ),
      form([], "<click> {text} (in|from) {mail}", ({ text, mail }, context) => {
        const waits = context.mail?.hasMessage ? waitsFor(mail, context) : undefined;
        return waits && [...waits, { kind: "followLink", named: text }];
      }),
      form('Enter the code from the e-mail into "Code"', typing("mailCode"), (slots) => {
        const { waits, ...choice } = slots.mailCode;
        return [...waits, { kind: "mailCode", ...choice }, typed(MAIL_CODE, slots)];
      }),
      form(
        "Remember the code in the e-mail as pin",
        "(<remember>|take*|get*|copy*|read*|extract*) {mailCode} [as {name}]",
        ({ mailCode: { waits, ...choice }, name = "code" }) => [...waits, { kind: "mailCode", ...choice, as: name }],
      ),
    ]),
    ...cued(/code|otp|password|token|pin/, [
      form(
        'Type the one-time code for {{TOTP_KEY}} into "Code"',
        [...typing("totpKey"), `${MAKE} {totpKey} [,] (and|then) <type> (it|the code) <into> {target}`],
        (slots) => [{ kind: "totp", secret: slots.totpKey }, typed(TOTP_CODE, slots)],
      ),
      form(
        [],
        [
          "<type> {totp} <into> {target} [,] [generated] (using|with|from|for) {secretKey}",
          "(using|with) {secretKey} [,] <type> {totp} <into> {target}",
        ],
        (slots) => [{ kind: "totp", secret: slots.secretKey }, typed(TOTP_CODE, slots)],
      ),
      form("Generate a one-time code from {{TOTP_KEY}}", `${MAKE} {totpKey}`, ({ totpKey }) => ({
        kind: "totp",
        secret: totpKey,
      })),
      form([], "<type> (the|that) [generated] (code|{totp}) <into> {target}", (slots, { mail }) =>
        mail?.hasTotp ? typed(TOTP_CODE, slots) : undefined,
      ),
    ]),
  ],
};
