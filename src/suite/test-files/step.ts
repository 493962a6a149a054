import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { Milliseconds, section } from "../../base/project/config";
import { caller, TestFileError } from "./errors";
import type { FileStep, Place } from "./model";
import { checked, Words } from "./options";
import { mark, parseText } from "./text";

/** What `step()`, `agentStep()` and the call of a component give. */
export class Step {
  constructor(readonly steps: FileStep[]) {}
}

/** A string is an English line. */
export type Steps = readonly (Step | string | Steps)[];

const ShellOptions = section({ name: Words, run: Words, timeoutMs: Milliseconds.optional() });
const AgentOptions = section({ name: Words, prompt: Words });
const OneLine = Words.regex(/^[^\n]*$/, "an English step is one line");

/** One bash command, which passes by exiting with 0. Or one English line, as a spec would have it. */
export function step(options: { name: string; run: string; timeoutMs?: number } | string): Step {
  const place = caller();
  if (typeof options === "string") return new Step([english(options, place)]);
  const usage = 'step({ name: "The order is stored", run: "test -f order.json", timeoutMs: 5000 })';
  const { name, run, timeoutMs } = checked(ShellOptions, options, "step()", place, usage);
  return new Step([{ kind: "shell", place, name: parseText(name, place), body: parseText(run, place), timeoutMs }]);
}

/** A question about the page as it is now, which the agent answers from a screenshot. */
export function agentStep(options: { name: string; prompt: string }): Step {
  const place = caller();
  const usage = 'agentStep({ name: "The chart is drawn", prompt: "Does the chart show three bars?" })';
  const { name, prompt } = checked(AgentOptions, options, "agentStep()", place, usage);
  return new Step([{ kind: "agent", place, name: parseText(name, place), body: parseText(prompt, place) }]);
}

/** A page's address under the base URL of this run. It has its value only inside a step's text. */
export function url(path = "/"): string {
  const place = caller();
  return mark({ url: parseText(checked(z.string(), path, "url()", place, 'url("/orders")'), place) });
}

function english(line: string, place: Place): FileStep {
  const body = parseText(checked(OneLine, line.trim(), "step()", place, `step('Click "Save"')`), place);
  return { kind: "english", place, name: body, body };
}

/** `owner` is the test or the component that holds the list. */
export function stepsOf(list: unknown[], key: string, owner: Place): FileStep[] {
  return list.flat(Number.POSITIVE_INFINITY).flatMap((item, index) => {
    if (item instanceof Step) return item.steps;
    if (typeof item === "string") return [english(item, placeOfText(item, owner))];
    const isComponent = typeof item === "function";
    throw new TestFileError(
      owner,
      `Entry ${index + 1} of ${key} is ${isComponent ? "a function" : item === undefined ? "undefined" : "not a step"}.`,
      isComponent
        ? "Call a component, as in sign_in({})."
        : "An entry is step({ name, run }), agentStep({ name, prompt }), the call of a component or an English line.",
    );
  });
}

/** A string has no call to tell its line, so it is looked for below its owner. */
export function placeOfText(text: string, owner: Place): Place {
  const [start = ""] = /^[^\uE000\n]*/.exec(text.trim()) ?? [];
  const rows = existsSync(owner.file) ? readFileSync(owner.file, "utf8").split("\n") : [];
  const offset = rows.slice(owner.line - 1).findIndex((row) => row.replaceAll("\\", "").includes(start));
  return { ...owner, line: owner.line + Math.max(0, offset) };
}
