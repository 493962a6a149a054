// Reads a line that repeats something until a check holds.
import { readingsOf } from "../../model/readings";
import { enters, isCheck, rememberedBy, type Step, traitsOf } from "../../model/step";
import { repeat, USUAL_ROUNDS } from "../../model/steps/repeating";
import { type Context, following } from "./context";
import { readLineLoosely } from "./loose/lines";
import { readLine } from "./sentences";
import { untilIn } from "./until";

/** The run and the script prepare for these steps in advance, which they cannot where the page decides how many come. */
function needsPlanning(step: Step): boolean {
  const { readsMail, runsCode, movesClock, readsFiles, hasBaseline, looksBack } = traitsOf(step);
  const isPrepared = readsMail ?? runsCode ?? movesClock ?? readsFiles ?? hasBaseline ?? looksBack?.(step);
  return Boolean(isPrepared) || rememberedBy(step).length > 0 || enters(step, "files", "mock");
}

/** "Until Done is shown". Other unquoted words need a page to settle them, and what is waited for is not on it yet. */
function statedText(condition: string, context: Context): Step[] | undefined {
  const readings = readingsOf(readLineLoosely(`Verify that ${condition}`, context, true, []) ?? []);
  return readings.find(([step, other]) => !other && step?.kind === "text" && step.bare === "stated" && !step.not);
}

/** The repeating, and then its condition as a check like any other, so that nothing passes without that. */
export function readRepeating(text: string, context: Context): Step[] | undefined {
  const { body, condition = "", limit = USUAL_ROUNDS } = untilIn(text) ?? {};
  const steps = body ? readLine(body, context) : undefined;
  if (!steps || steps.every(isCheck)) return;
  // A control that is pressed until it goes keeps its name.
  const after = { ...following(context, steps), wasPressed: false };
  const until = readLine(condition, after, true) ?? statedText(condition, after);
  if (!until || [...steps, ...until].some(needsPlanning)) return;
  const step = repeat.schema.safeParse({ kind: "repeat", steps, until, limit }).data;
  return step && [step, ...until];
}
