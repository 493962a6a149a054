// Signing in and out, and checks of who is signed in.

import { enteredBy, type Step, targetsOf } from "../../../model/step";
import { describeTarget } from "../../../model/target";
import { cued, type Form, form } from "../form";
import { type Credentials, usualCredentials } from "../slots/credentials";
import type { Showing } from "../slots/things";
import { flipped, plain } from "./shared";

const APP = "[the|my|your|his|her|their] (app|application|site|website|system|portal|account)";
const SIGN_IN = `(<signIn> [to ${APP}]|(log*|sign*) into ${APP}|(log*|sign*) back in|sign-in|signin|authenticate*) [again]`;
const SIGN_IN_TO = "(<signIn> [again] to|(log*|sign*) (into|back in to))";
const FORM = "the (login|sign-in|sign in|log in) form";
const WITH = "(as|with|using|by (entering|using)) [:]";
const IN = `(logged|signed) (in [to ${APP}]|into ${APP}|on)`;
const OUT = `(logged|signed) (out|off) [(of|from) ${APP}]`;
const IS = "(am|is|are|must be|should be)";
const LOGIN = "[the] [user] (login|log in|log-in|sign in|sign-in|authentication) [attempt]";

const submit: Step = { kind: "click", target: { kind: "submitButton" } };
const enter = ({ name, password, nameLabel, passwordLabel }: Credentials): Step[] => [
  { kind: "fill", target: { kind: "loginName" }, value: name },
  { kind: "goal", to: "password", noun: nameLabel, name: passwordLabel },
  { kind: "fill", target: { kind: "password" }, value: password },
];
const signIn = (credentials?: Credentials): Step[] | undefined =>
  credentials && [{ kind: "goal", to: "signInForm" }, ...enter(credentials), submit];

export const SIGNING_IN: Record<string, Form[]> = {
  "Signing in and out": [
    form(
      [
        'Log in as "ada" with password {{PASSWORD}}',
        'Sign in with email "ada@example.com" and password "open sesame"',
        "Log in with the email and password above",
        "Log in with valid credentials",
      ],
      [
        `${SIGN_IN} (${WITH}|:|,|-) {credentials}`,
        `${SIGN_IN} {credentials:bracketed}`,
        `${SIGN_IN} as [a|an|the] {ownNoun} (with|using) [the] credentials [:] {credentials}`,
        `${SIGN_IN_TO} {credentials:account}`,
        `${SIGN_IN_TO} {appName} [(${WITH}|:|,) {credentials}|{credentials:bracketed}]`,
      ],
      ({ credentials }, context) => signIn(credentials ?? usualCredentials(context)),
    ),
    form("Log in", SIGN_IN, (_, context) => {
      const { field, last, wasPressed, done = [] } = context;
      // A tick on "Remember me" may come between.
      const isInHand = field === last || (!wasPressed && targetsOf(done.at(-2) ?? submit)[0] === field);
      const hasTyped = field && isInHand && /password/i.test(describeTarget(field));
      const hasCleared = Bun.deepEquals(enteredBy(context.done?.at(-1) ?? submit, "text"), [[]]);
      return hasTyped || hasCleared ? submit : signIn(usualCredentials(context));
    }),
    form(
      "Enter valid credentials",
      [
        "<type> [the|my|your] [valid|correct] [login] credentials",
        "<type> [the] [valid|invalid|correct|incorrect|wrong] [login] credentials [:] {credentials}",
        `<type> {credentials} (in|into) ${FORM}`,
        `<fill> ${FORM} (with|:) {credentials}`,
      ],
      ({ credentials }, context) =>
        [credentials ?? usualCredentials(context)].flatMap((given) => (given ? enter(given) : [])),
    ),
    form(
      'Given I am logged in as "ada" with password {{PASSWORD}}',
      `[[{firstName}] ${IS}|has|have] [already|successfully] (${IN}|(logged|signed) (in to|into) {appName}) [${WITH} {credentials}|{credentials:bracketed}]`,
      ({ credentials, firstName }, context) => {
        const steps =
          context.isSetUp && (credentials || !firstName) && signIn(credentials ?? usualCredentials(context));
        return steps && [...steps, { kind: "page", name: ["login"], not: true }];
      },
    ),
    form(
      "Given I am not logged in",
      [
        `(${IS}|has|have) (not [yet|currently] ${IN}|${OUT})`,
        `${IS} [browsing as] [a|an] (anonymous|unauthenticated|logged-out|signed-out|guest) [visitor|user] [on the (home page|homepage|site)]`,
      ],
      (_, { isSetUp }) => isSetUp && { kind: "goal", to: "signedOut" },
    ),
    form([], "open* the sign-in form", () => ({ kind: "goal", to: "signInForm" })),
    form(
      [],
      "without (logging|signing) in",
      (_, { isSetUp, field }) => (isSetUp || !field) && { kind: "goal", to: "signedOut" },
    ),
    form(
      "Sign out",
      `((log*|sign*) (out|off)|logout*|log-out|signout|sign-out) [(of|from) ${APP}] [(from|via|using|through|with) the {sight}]`,
      () => ({ kind: "goal", to: "signOut" }),
    ),
  ],
};

const signedIn = (modifiers?: Showing): Step => ({ kind: "signedIn", ...plain(modifiers) });

export const SIGNED_IN_CHECKS: Record<string, Form[]> = {
  "Signed in or out": cued(/log|sign|authenticat/, [
    form(
      ["The user is logged in", "Login succeeds"],
      [
        `{be} [successfully] (${IN}|authenticated) [successfully]`,
        `${LOGIN} ([{be}] successful|[{aux}] (succeed*|succeeded))`,
        "[a] successful (login|sign in|sign-in)",
      ],
      // As a starting state it must be brought about, which takes credentials.
      ({ be, aux }, { isSetUp }) => isSetUp !== true && signedIn(be ?? aux),
    ),
    form(
      ["The user is signed out", "Login fails"],
      [
        `{be} [successfully] ${OUT} [successfully]`,
        "[the] (logout|log out|sign out|sign-out) ([{be}] successful|[{aux}] succeed*)",
        `${LOGIN} ({be} (unsuccessful|rejected|denied|refused|blocked)|[{aux}] fail*)`,
      ],
      ({ be, aux }) => signedIn(flipped(be ?? aux)),
    ),
  ]),
};
