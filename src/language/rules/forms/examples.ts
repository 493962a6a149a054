// A message whose words the line gives only as an example. Those words bear it out, and other words leave it undecided.

import { cued, type Form, form } from "../form";
import { groupOf } from "./outcomes";

const MESSAGE = "[a|an|the] [clear|appropriate|proper] {noun}";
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
      (slots) => !groupOf(slots)?.not && { kind: "text", text: slots.example, ...slots.noun, bare: "whole" },
    ),
  ]),
};
