// The passwords that a test spells out, as far as its words tell. They are masked though their line is never reached.

import { enteredBy, type Step, traitsOf } from "../../model/step";
import { describeTarget } from "../../model/target";
import type { Test } from "../../model/test";
import { showValue, variablesIn } from "../../model/value";
import { accountsIn } from "./preconditions/premises";
import { readingsOfTest } from "./rules";
import { type Token, tokenise } from "./tokens";

const PASSWORD = /pass(wor[dt]|phrase|code|wd)|\b(pwd|pin)\b/i;
const MAY_LOG_IN =
  /(log|sign)[a-z]* ?(in|on)\b|\bas \S+ ?:|auth|credentials|bearer|token|secret|cookie|key\b|code\b|otp\b/i;
const INTO = /^(in|into|as|for)$/;
const LINK = /^(is|of|to|with|as|in|into|for|the|my|a|new|old|current|[:=])$/;

function namesPasswordField(step: Step | undefined): boolean {
  const target = step && "target" in step ? step.target : undefined;
  return target !== undefined && PASSWORD.test(describeTarget({ ...target, within: undefined }));
}

/** What some steps type, as it stands, into a field that they call a password's, or send as a credential. */
export function passwordsTypedBy(steps: Step[]): string[] {
  return steps.flatMap((step, at) => {
    if (step.kind === "repeat") return passwordsTypedBy(step.steps);
    const isTyped = namesPasswordField("target" in step ? step : steps[at - 1]);
    const values = traitsOf(step).credentials?.(step) ?? (isTyped ? enteredBy(step, "text") : []);
    return values.filter((value) => value.length > 0 && variablesIn(value).length === 0).map(showValue);
  });
}

/** A quote or a word with a digit, if it is the first of the tokens but for words such as "is" and "the". */
function valueAt(tokens: Token[]): string | undefined {
  const { text = "", quote } = tokens.find(({ word }) => !LINK.test(word)) ?? {};
  const isValue = quote ? !/^password$/i.test(text) : /\d/.test(text) && text.length > 3;
  if (!isValue || text.includes("{{")) return;
  // In "(password sesame-1)" the bracket is the sentence's.
  return quote || text.includes("(") ? text : text.replace(/\)$/, "");
}

/** For a line that the rules cannot read: `the password is X`, `X into the password` and `as user:X`. */
function passwordsNamedIn(text: string): string[] {
  const tokens = tokenise(text);
  return tokens.flatMap(({ word, text }, at) => {
    const login = tokens[at - 1]?.word === "as" && /^[\p{L}][^:\s]*:(?!\/\/|\{\{)(\S+)$/u.exec(text);
    if (login) return login.slice(1);
    if (!(word ? PASSWORD.test(word) : /^password$/i.test(text))) return [];
    const before = tokens.slice(0, at).reverse();
    const isTypedInto = before
      .slice(
        0,
        before.findIndex(({ word }) => !LINK.test(word)),
      )
      .some(({ word }) => INTO.test(word));
    return valueAt(tokens.slice(at + 1)) ?? (isTypedInto ? valueAt(before) : undefined) ?? [];
  });
}

export function passwordsIn(test: Test): string[] {
  const data = Object.entries(test.data).flatMap(([label, value]) =>
    PASSWORD.test(label) && !value.includes("{{") ? value : [],
  );
  const mentioned = test.lines.flatMap(({ section, text }) => (section === "precondition" ? accountsIn(text) : []));
  data.push(...mentioned.flatMap(({ password }) => (variablesIn(password).length > 0 ? [] : showValue(password))));
  if (!test.lines.some(({ text }) => PASSWORD.test(text) || MAY_LOG_IN.test(text))) return data;
  const read = readingsOfTest(test);
  const unread = test.lines.filter((_, index) => !read[index]?.steps).flatMap(({ text }) => passwordsNamedIn(text));
  // Of a line's readings, the first is the likeliest. The run masks whatever goes into a password field.
  return [...data, ...passwordsTypedBy(read.flatMap(({ steps, readings }) => steps ?? readings?.[0] ?? [])), ...unread];
}
