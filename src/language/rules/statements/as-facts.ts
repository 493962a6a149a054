// A line is read once more with its statements as facts, for a page that has the names of no other reading.
import { plainSteps, readingsOf } from "../../../model/readings";
import { isLastResort, type Step } from "../../../model/step";
import type { Context } from "../context";
import { readLine } from "../sentences";
import { mayMiss } from "./clause";
import { readExpectedTable } from "./tables";
import { topicAfter } from "./topic";

const MOST_RESTATED = 24;

/** `plain` is what the other rules make of the line. */
export function asFacts(text: string, plain: Step[] | undefined, context: Context, isExpected: boolean): Step[][] {
  if (plain && !plainSteps(plain).some(mayMiss)) return [];
  const own = { ...context, restates: true };
  const readings = readExpectedTable(text, own) ?? readingsOf(readLine(text, own, isExpected) ?? []);
  return JSON.parse(JSON.stringify(readings.filter((steps) => steps.some(isLastResort)).slice(0, MOST_RESTATED)));
}

/** Facts say best what a later "it" stands for, whichever reading runs. */
export function withTopicOf([facts]: Step[][], context: Context): Context {
  return facts ? { ...context, topic: facts.reduce((topic, step) => topicAfter(step, topic), context.topic) } : context;
}
