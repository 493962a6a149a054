// A message whose words the line gives only by an example or by their cause. Other words leave it undecided.

import { cued, type Form, form } from "../form";
import { isDenied } from "./shared";

const MESSAGE = "[a|an|the] [clear|appropriate|proper] {noun}";
const ERRORS = "(validation [error] [message|messages]|error [message|messages]|[validation] errors)";
const FOR_CREDENTIALS = "(for|about) (invalid|incorrect|wrong) credentials";
const SHOWN = "({be} <shown>|[{aux}] <appear>)";

export const EXAMPLE_CHECKS: Record<string, Form[]> = {
  "A message by example": cued(/e\.g|such as|like|similar|equivalent/, [
    form(
      [],
      [
        `${MESSAGE} {example} [${SHOWN}]`,
        `${MESSAGE} ${SHOWN} [:] {example}`,
        `[a|an|the] {example} {noun} ${SHOWN}`,
        `([{aux}] see*|<page> [{aux}] <show>) ${MESSAGE} {example}`,
      ],
      (slots) => !isDenied(slots) && { kind: "text", text: slots.example, ...slots.noun, bare: "whole" },
    ),
  ]),
  "An error by its cause": cued(/required|mandatory|credentials/, [
    form(
      [],
      [
        `[a|an|the] ${ERRORS} ${SHOWN} for [the|all] [empty] (required|mandatory) (field|fields)`,
        `[a|the] required field ${ERRORS} ${SHOWN}`,
      ],
      (slots) =>
        !isDenied(slots) && {
          kind: "fact",
          details: [{ ways: [{ text: ["required"] }], is: "gist", as: "error" }],
        },
    ),
    form(
      [],
      [`[an] ${ERRORS} ${FOR_CREDENTIALS} ${SHOWN}`, `<page> [{aux}] <show> [an] ${ERRORS} ${FOR_CREDENTIALS}`],
      (slots) =>
        !isDenied(slots) && [
          { kind: "signedIn", not: true },
          { kind: "outcome", is: "refused", noun: "login", verb: "refused" },
        ],
    ),
  ]),
};
