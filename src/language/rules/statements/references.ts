// The record that "it", "the new task" or "that row" stands for.
import { wordsOf } from "../../../model/name-key";
import { enteredBy, targetsOf, traitsOf } from "../../../model/step";
import type { Term } from "../../../model/steps/facts";
import { scopesOf } from "../../../model/target";
import { showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { entersValue } from "../context";
import { isRecordKind } from "../nouns";
import { after, fits } from "../pattern";
import { isOwnNoun } from "../slots/descriptions";
import { isCapitalised, type Token } from "../tokens";
import { termOf } from "./names";
import type { Thing } from "./subjects";
import { isAttribute, isPlural, isRecordNoun, isScreenNoun, RECENT, RECORDS } from "./vocabulary";

export const WRITING = /^(comment|reply|message|note|review|answer)$/;

/** The name of the record that the test has last made or acted on. */
function nameInHand(noun: string | undefined, { done = [] }: Context): Value | undefined {
  const naming =
    noun && WRITING.test(noun)
      ? [noun, "text", "body", "content", "message", ...(noun === "note" ? ["title"] : [])]
      : [noun, "name", "title", "subject", "summary", "username"];
  const names = done.map((step) => {
    const [[target], [text]] = [targetsOf(step), enteredBy(step, "text")];
    const words = wordsOf(showValue(target?.name ?? []));
    const record =
      target && [target.near?.of, ...scopesOf(target).filter(({ kind }) => isRecordKind(kind))].find(Boolean);
    const isName =
      step.kind === "fill" && text?.length && !words.some((word) => /^(search|filter|first|last|your)$/.test(word));
    const rank = isName ? naming.indexOf(words.at(-1) ?? "-") : -1;
    // A comment goes by its own words, and "on the dashboard" names no record.
    const isRecord = (record?.quoted || /^\p{Lu}/u.test(showValue(record?.name ?? []))) && !WRITING.test(noun ?? "");
    return { step, rank, name: rank >= 0 ? text : isRecord ? record?.name : undefined };
  });
  const end = names.findLastIndex(({ name }) => name);
  // Of one form's fields, the one that is likeliest to name its record.
  const start = names.findLastIndex(({ step }, index) => index < end && !/^(fill|select|tick)$/.test(step.kind));
  const form = names.slice(start + 1, end + 1).filter(({ rank }) => rank >= 0);
  const best = form.toSorted((a, b) => a.rank - b.rank)[0];
  // A name that was typed before a password signed someone in.
  const signsIn = done.slice(start + 1, end + 3).some((step) => /password/i.test(JSON.stringify(targetsOf(step))));
  if (best && signsIn && !/^(user|account|member)$/.test(noun ?? "")) return;
  return (best ?? names[end])?.name;
}

const ENTERED =
  "[all] [the] (entered|given|submitted|same) (values|data|details|information)|[all] the (values|data|details|information) [that] [<actor>|was|were] (entered|typed|provided)";

/** "The values that you entered": each of the last form's, under its label or by itself. */
export function entered(tokens: Token[], { done = [] }: Context): Term[] | undefined {
  if (!fits(ENTERED, tokens)) return;

  const end = done.findLastIndex(entersValue);
  const start = done.findLastIndex((step, at) => at < end && traitsOf(step).awaitsLoad && !entersValue(step));
  const all = done
    .slice(start + 1, end + 1)
    .filter(entersValue)
    .map((step): Term | undefined => {
      const [[text = []], label] = [enteredBy(step, "text", "option"), showValue(targetsOf(step)[0]?.name ?? [])];
      if (!label || text.length === 0 || /password/i.test(label)) return undefined;
      // A list need not show them all, so to miss one is no failure.
      return { ways: [{ text, label, isPlain: true }], is: "described" };
    });
  return all.length > 0 && all.every((term) => term !== undefined) ? all : undefined;
}

/** The thing that the last check spoke of. After an action, "it" may be another. */
export function topicOf({ topic }: Context): Thing | undefined {
  return topic?.subject && { subject: topic.subject, isGuess: topic.isStale, isReference: true };
}

/** "It", "the new task", "that row". */
export function reference(tokens: Token[], context: Context): Thing | undefined {
  const inHand = (name?: Value): Thing | undefined =>
    name && { subject: termOf(name, "stated"), isGuess: true, isReference: true };
  const { single, places, isStale } = context.topic ?? {};
  const isLone = fits(`it|(the|that|this) (${RECORDS}|${single?.noun?.split(" ").at(-1) ?? "one"})`, tokens);
  if (single && !isStale && isLone) return { single, places, isRecord: true, isReference: true };
  if (fits("it|she|he", tokens)) return topicOf(context) ?? inHand(nameInHand(undefined, context));
  const [words = []] = after(`[the|that|this|my|your|its|his|her|a] [${RECENT}|deleted|removed]`, tokens);
  const noun = words.length === 1 && !isCapitalised(words[0]) ? words[0]?.word : undefined;
  const isRow = fits(RECORDS, words);
  const isNew = tokens.slice(0, -1).some(({ word }) => /^(new|added|created)$/.test(word));
  const isNoun =
    noun &&
    !isPlural(noun) &&
    (isRecordNoun(noun) ||
      WRITING.test(noun) ||
      (isNew && isOwnNoun(noun) && !isScreenNoun(noun) && (!isAttribute(noun) || noun === "author")));
  if ((!isRow && !isNoun) || (fits("a", tokens.slice(0, 1)) && !isNew)) return;
  // "The user" is who acts, and "the message" is the page's.
  if (!isNew && /^(user|customer|message|result)$/.test(noun ?? "")) return;
  const name = nameInHand(isRow ? undefined : noun, context);
  const topic =
    isNew || WRITING.test(noun ?? "") || (name && (context.topic?.isStale || !context.topic?.isRecord))
      ? undefined
      : topicOf(context);
  const own = topic ?? inHand(name);
  return own && { ...own, isRecord: isRow };
}

/** Whether "it" or "the order" may be what the whole page is about. */
export function isOfPage(tokens: Token[], { topic }: Context): boolean {
  const [noun, more] = after("the|this", tokens)[0] ?? (tokens[0]?.startsLine ? tokens : []);
  const isNoun =
    !more && isRecordNoun(noun?.word) && !isPlural(noun?.word) && !isCapitalised(noun) && noun?.word !== "user";
  return (fits("it", tokens) || isNoun) && (!topic?.subject || topic.isStale === true);
}
