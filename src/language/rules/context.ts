import { looseName, nameKey } from "../../model/name-key";
import { plainSteps } from "../../model/readings";
import { changesPage, enteredBy, enters, readingsIn, type Step, type StepOf } from "../../model/step";
import type { Items } from "../../model/steps/collections";
import type { Target } from "../../model/target";
import type { Line } from "../../model/test";
import { isUniqueName } from "../../model/unique";
import { parseValue, showValue, type Value, variablesIn } from "../../model/value";
import { type MailSoFar, mailAfter } from "./mail-so-far";
import type { Mentioned } from "./mentioned";
import { isRecordKind } from "./nouns";
import { type Topic, topicAfter } from "./statements/topic";
import { type Token, written } from "./tokens";

/** What earlier sentences leave for later ones to refer to. */
export type Context = {
  data: Record<string, string>;
  /** The names of remembered values, with what each was read from. */
  remembered: { name: string; target?: Target; items?: Items }[];
  /** The records that the earlier lines name. */
  mentioned?: Mentioned[];
  /** The names of the unique values so far, in the order of their first use. */
  uniques?: string[];
  mail?: MailSoFar;
  /** The actions so far, back to the last line that was not understood. Of several readings, it has those of each. */
  done?: Step[];
  /** Set where unquoted words are read freely. `known` are the texts that the test has entered or looked for. */
  loose?: { known: string[]; joinsNames?: boolean; joinsValues?: boolean };
  /** That of the line in Gherkin. */
  keyword?: Line["keyword"];
  /** The line says what the test starts from, so a state is one to bring about, and not one to check. */
  isSetUp?: true | "until an action";
  /** The next line is a check, so this one may only say where to look. */
  precedesResult?: boolean;
  /** The line is an expected result, and so says nothing that is to be done. */
  isResult?: boolean;
  /** What the last check of an outcome has said, since the last action. */
  happened?: StepOf<"outcome">;
  /** Statements are read as facts, where they can be. */
  restates?: boolean;
  /** What the last check spoke of. */
  topic?: Topic;
  /** "It". */
  last?: Target;
  /** Whether "it" was acted on in a way that may change its own words. */
  wasPressed?: boolean;
  /** "The same field". */
  field?: Target;
  /** "That row". */
  record?: Target;
  /** Whether the last action was a request to an API, so that "it" and "the status" are of its response. */
  isAfterRequest?: boolean;
  /** "The request", of those that the page sent. */
  lastSent?: StepOf<"sent">;
};

/** For words that are read apart from any test. */
export const NO_CONTEXT: Context = { data: {}, remembered: [] };

/** Words that the test has entered or seen, as it spelt them then. */
export function knownText(tokens: Token[], { loose }: Context): string | undefined {
  const key = tokens.every(({ word }) => word) && nameKey(written(tokens));
  return key ? loose?.known.findLast((one) => nameKey(one) === key) : undefined;
}

export const entersValue = (step?: Step): boolean => step !== undefined && enteredBy(step, "text", "option").length > 0;

export function dataValue({ data }: Context, label: string): Value | undefined {
  const value = Object.entries(data).find(([name]) => looseName(name) === looseName(label))?.[1];
  return value === undefined ? undefined : parseValue(value);
}

export function rememberedValue({ remembered }: Context, name: string): Value | undefined {
  const found = remembered.findLast((one) => looseName(one.name) === looseName(name));
  return found && [{ variable: found.name }];
}

function subjectOf(step: Step): Target | undefined {
  if (step.kind === "text") return step.scope ?? { name: step.text, quoted: true };
  if (step.kind === "select") return step.from;
  return "target" in step && step.kind !== "count" ? step.target : undefined;
}

function recordOf(target: Target): Target | undefined {
  if (isRecordKind(target.kind)) return target;
  const anchor = target.near?.of ?? (target.name && !target.within ? target : undefined);
  return anchor?.name
    ? { name: anchor.name, quoted: anchor.quoted, kind: "row" }
    : target.within && recordOf(target.within);
}

/** Once a form has been sent, "its row" is that of the name which the test gave. */
export function recordSent(step: Step | undefined, done: Step[]): Target | undefined {
  const button = step?.kind === "click" && !step.target.near ? showValue(step.target.name ?? []) : "";
  const isSent =
    /^(save|submit|create|add|publish)\b/i.test(button) || (step?.kind === "press" && step.key === "Enter");
  const entries = isSent ? done.slice(done.findLastIndex((one) => !/^(fill|select|tick)$/.test(one.kind)) + 1) : [];
  const title = entries.find(
    (one) => one.kind === "fill" && /^(name|title|subject)$|^new /i.test(showValue(one.target.name ?? [])),
  );
  return title?.kind === "fill" && !/password/i.test(showValue(title.target.name ?? []))
    ? { name: title.value, quoted: true, kind: "row" }
    : undefined;
}

export function following(context: Context, steps: Step[]): Context {
  const uniques = [...new Set([...(context.uniques ?? []), ...variablesIn(steps).filter(isUniqueName)])];
  const next = { ...context, uniques, mail: mailAfter(context.mail, steps) };
  if (next.isSetUp !== true && steps.some(changesPage)) next.isSetUp = undefined;
  for (const step of steps) {
    const { done = [] } = next;
    const [one, ...others] = readingsIn(step)?.map((reading) => following(next, reading)) ?? [];
    // A later word can refer only to what all readings agree on.
    for (const [key, value] of Object.entries(one ?? {})) {
      const isAgreed = others.every((other) => Bun.deepEquals(Reflect.get(other, key), value));
      if (isAgreed || !Array.isArray(value)) Reflect.set(next, key, isAgreed ? value : undefined);
    }
    next.topic = one ? one.topic : topicAfter(step, next.topic);
    const last = subjectOf(step);
    // After 'Click "Delete" in the row' or a drag, "it" could be either of two things.
    const isTwofold = step.kind === "drag" || (step.kind === "click" && Boolean(last?.within ?? last?.near));
    if (last)
      Object.assign(next, {
        last: isTwofold ? undefined : last,
        wasPressed: step.kind === "click",
        record: recordSent(step, done) ?? recordOf(last),
      });
    // "Its row" is that of what a statement spoke of.
    const spoken = step.kind === "fact" && !step.not && !step.subject?.as ? step.subject?.ways[0]?.text : undefined;
    if (spoken) next.record = { name: spoken, quoted: true, kind: "row" };
    if (step.kind === "rememberItems") {
      const { kind: _, as: name, ...items } = step;
      next.remembered = [...next.remembered, { name, items }];
    }
    if (changesPage(step))
      Object.assign(next, {
        done: [...done, ...plainSteps([step]).filter(changesPage)],
        isAfterRequest: enters(step, "request"),
        lastSent: undefined,
        happened: undefined,
      });
    if (step.kind === "mail" || step.kind === "mailHas") next.last = undefined;
    if (step.kind === "outcome") next.happened = step;
    if (step.kind === "sent") next.lastSent = step;
    if (step.kind === "rememberResponse") next.remembered = [...next.remembered, { name: step.as }];
    if (step.kind === "fill") next.field = step.target;
    if ((step.kind === "mailCode" || step.kind === "call") && step.as)
      next.remembered = [...next.remembered, { name: step.as }];
    if (step.kind === "remember") next.remembered = [...next.remembered, { name: step.as, target: step.target }];
  }
  return next;
}
