// The passwords that a test spells out, as far as its words tell. They are masked though their line is never reached.
import type { Test } from "../spec/model";
import type { Step } from "../steps/step";
import { describeTarget } from "../steps/target";
import { showValue, variablesIn } from "../steps/value";
import { readTest } from "./rules";
import { type Token, tokenise } from "./tokens";

const PASSWORD = /pass(wor[dt]|phrase|code|wd)|\b(pwd|pin)\b/i;
const LINK = /^(is|of|to|with|as|in|into|for|the|my|a|new|old|current|[:=])$/;

function namesPasswordField(step: Step | undefined): boolean {
  const target = step && "target" in step ? step.target : undefined;
  return target !== undefined && PASSWORD.test(describeTarget({ ...target, within: undefined }));
}

/** What some steps type, as it stands, into a field that they call a password's. */
export function passwordsTypedBy(steps: Step[]): string[] {
  return steps.flatMap((step, at) => {
    if (step.kind !== "fill" && step.kind !== "type") return [];
    const isLiteral = step.value.length > 0 && variablesIn(step.value).length === 0;
    return isLiteral && namesPasswordField(step.kind === "fill" ? step : steps[at - 1]) ? showValue(step.value) : [];
  });
}

/** Of a line that the rules cannot read: a quote, or a word with a digit, next to the word for a password. */
function passwordsNamedIn(text: string): string[] {
  const tokens = tokenise(text).filter(({ word }) => !LINK.test(word));
  const isValue = (token?: Token): boolean =>
    token !== undefined &&
    !token.text.includes("{{") &&
    (token.quote ? !/^password$/i.test(token.text) : /\d/.test(token.text) && token.text.length > 3);
  return tokens.flatMap(({ word, text }, at) => {
    if (!(word ? PASSWORD.test(word) : /^password$/i.test(text))) return [];
    return [tokens[at + 1], tokens[at - 1]].find(isValue)?.text ?? [];
  });
}

export function passwordsIn(test: Test): string[] {
  const data = Object.entries(test.data).flatMap(([label, value]) =>
    PASSWORD.test(label) && !value.includes("{{") ? value : [],
  );
  if (!test.lines.some(({ text }) => PASSWORD.test(text) || /(log|sign)[a-z]* ?(in|on)\b/i.test(text))) return data;
  const read = readTest(test);
  const unread = test.lines.filter((_, index) => !read[index]).flatMap(({ text }) => passwordsNamedIn(text));
  return [...data, ...passwordsTypedBy(read.flatMap((steps) => steps ?? [])), ...unread];
}
