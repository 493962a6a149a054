// Whether signing in or out has worked, said as what the user can do or is asked to.

import type { Step } from "../../../model/step";
import { cued, type Form, form } from "../form";
import { ABLE, UNABLE, WELL } from "./outcomes";

const APP = "[(to|into|of|from) (the|my|your|his|her|their) (app|application|site|website|system|portal|account)]";
const SIGN_IN = `(<signIn>|(log*|sign*) into the (app|application|site|website|system|portal)) ${APP}`;
const SIGN_OUT = `((log*|sign*) (out|off)|logout*) ${APP}`;

const signedIn = (is: boolean): Step => ({ kind: "signedIn", ...(!is && { not: true }) });

export const SESSION_OUTCOMES: Record<string, Form[]> = {
  "The password field": cued(/password/, [
    form(
      "The password is masked",
      "[the] [entered|typed] password [field|input|characters|value|text] {be} (masked|obscured|<shown> as (dots|asterisks|bullets))",
      ({ be }) =>
        !be.not && {
          kind: "presence",
          target: { css: "input[type=password]", called: "the field that masks a password" },
        },
    ),
  ]),
  "What has become of the session": cued(/log|sign|session|authenticat/, [
    // Before an attempt, nobody is signed in whatever the app would do.
    form(
      [],
      [
        `${ABLE} [successfully] ${SIGN_IN} ${WELL}`,
        `[should|must|will] (successfully ${SIGN_IN}|${SIGN_IN} successfully)`,
      ],
      (_, { isResult }) => isResult && signedIn(true),
    ),
    form(
      [],
      [`${UNABLE} ${SIGN_IN}`, `<page> (does|should|must|will) not (allow|let) [[the] user|me] [to] ${SIGN_IN}`],
      (_, { isResult, field }) => isResult && field && signedIn(false),
    ),
    form(
      [],
      [`${ABLE} [successfully] ${SIGN_OUT} ${WELL}`, `[should|must|will] ${SIGN_OUT} successfully`],
      (_, { isResult }) => isResult && signedIn(false),
    ),
    form(
      [],
      [`{be} [successfully] ${SIGN_IN} ${WELL}`, "[the] login {be} (allowed|accepted)"],
      ({ be }, { isSetUp }) => isSetUp !== true && signedIn(!be.not),
    ),
    form(
      [],
      [
        `{be} [successfully] ${SIGN_OUT} ${WELL}`,
        "[the|my] [user] session ({be} (ended|terminated|closed|destroyed|invalidated)|ends)",
      ],
      ({ be }, { isSetUp }) => isSetUp !== true && !be?.not && signedIn(false),
    ),
    // No other page counts as shown while the sign-in form is the main thing.
    form(
      [],
      "the (login|sign in|sign-in) (form|page|screen) ({be} <shown>|[{aux}] <appear>) instead [of {destination}]",
      ({ be, aux, destination: name }) =>
        !(be ?? aux)?.not && [
          { kind: "page", name: ["login"] },
          ...(name ? [{ kind: "page" as const, name, not: true }] : []),
        ],
    ),
    form(
      [],
      ["[the] (login|sign in|sign-in) works", "(is|are|am) (logged|signed) in automatically"],
      (_, { isSetUp }) => !isSetUp && signedIn(true),
    ),
    form(
      [],
      "[the|my] [user] session {be} (active|maintained|kept)",
      ({ be }, { isSetUp }) => !isSetUp && signedIn(!be.not),
    ),
    form([], "[the] [user] (login|sign in|sign-in) failed", () => signedIn(false)),
    form([], `<actor> (logs|signs) in successfully`, (_, { isResult }) => isResult && signedIn(true)),
    form(
      [],
      "{be} (logged|signed) in as {userName}",
      ({ be, userName: noun }, { isSetUp }) =>
        !isSetUp &&
        !be.not && [signedIn(true), { kind: "outcome", is: "known", noun, verb: "the one who is signed in" }],
    ),
    form(
      "The user is asked to sign in again",
      [`{be} (asked|prompted|required) to ${SIGN_IN} [again|first]`],
      ({ be }) => ({
        kind: "page",
        name: ["login"],
        ...(be.not && { not: true }),
      }),
    ),
  ]),
};
