// The data of every check. How each is performed and printed is in src/browser/steps/checks.

import { z } from "zod";
import { describeTarget, Target } from "../target";
import { parseValue, quoteValue, showValue, Value } from "../value";
import { COLLECTION_CHECKS } from "./collections";
import { DOWNLOAD_CHECKS } from "./downloads";
import { fact } from "./facts";
import { FIGURE_CHECKS } from "./figures";
import { GOAL_CHECKS } from "./goals";
import { HEALTH_CHECKS } from "./health";
import { Comparison, check } from "./kind";
import { LOOK_CHECKS } from "./looks";
import { MAIL_CHECKS } from "./mail";
import { NETWORK_CHECKS } from "./network";
import { outcome } from "./outcomes";
import { clipboard } from "./surroundings";

/** What the line calls the words, which is part of its claim. */
const Tone = z.enum(["success", "error", "warning", "title", "listed"]).optional();
export type Tone = z.infer<typeof Tone>;
/** Unquoted words: "stated" to be the text, or perhaps a description, unless a sentence is so as a "whole" or in its "opening". */
const Bare = z.enum(["stated", "opening", "whole"]);
export type Bare = z.infer<typeof Bare>;
const AS = {
  success: "a success message",
  error: "an error",
  warning: "a warning",
  title: "a title",
  listed: "listed",
};
const isAlarm = ({ tone }: { tone?: Tone }): boolean => tone === "error" || tone === "warning";
const Fit = z.enum(["is", "contains", "starts", "ends"]);
const State = z.enum(["enabled", "checked", "selected", "focused", "editable", "required", "expanded"]);

const VERBS = {
  is: "be",
  contains: "contain",
  starts: "start with",
  ends: "end with",
  shows: "show",
  offers: "offer",
};
const OPPOSITES: Record<string, string> = {
  enabled: "disabled",
  editable: "read-only",
  required: "optional",
  expanded: "collapsed",
};
const SINCE_ACTION = "came since the last action";

/** "Not contain", to follow "must" or "should". */
export function describeVerb({ how, not }: { how: keyof typeof VERBS; not?: boolean }): string {
  return `${not ? "not " : ""}${VERBS[how]}`;
}

export function describeExpected(step: { how: keyof typeof VERBS; not?: boolean; value: Value }): string {
  return `${describeVerb(step)} ${step.value.length ? quoteValue(step.value) : "empty"}`;
}

export function describeState(state: z.infer<typeof State>, holds: boolean): string {
  return holds ? state : (OPPOSITES[state] ?? `not ${state}`);
}

export const text = check("text", {
  shape: {
    text: Value,
    scope: Target.optional(),
    /** The control that it is drawn below. */
    below: Target.optional(),
    /** "Disappears": it may be there at first. */
    fades: z.boolean().optional(),
    tone: Tone,
    bare: Bare.optional(),
  },
  describe: ({ text, scope, not, tone, below }) =>
    [
      scope ? describeTarget(scope) : "the page",
      not ? "does not show" : "shows",
      quoteValue(text),
      tone && !not && `as ${AS[tone]}`,
      below && `below ${describeTarget(below)}`,
    ]
      .filter(Boolean)
      .join(" "),
  reads: "text",
  asksWhatCame: (step) => isAlarm(step) || Boolean(step.bare && step.not),
  serves: () => ["text", "visible", "toast", "number"],
  asked: { that: ["text"], means: "the page, or target, shows expected", canBeNegated: true },
});

export const presence = check("presence", {
  shape: { target: Target },
  describe: ({ target, not }) => `${describeTarget(target)} is ${not ? "not " : ""}shown`,
  reads: "presence",
  purpose: "presence",
  serves: () => ["visible", "text", "count"],
  asked: { that: ["visible"], canBeNegated: true },
});

export const CHECKS = [
  text,
  check("value", {
    shape: {
      target: Target,
      /** The line says "selected". */
      isChoice: z.boolean().optional(),
      /** A field "shows" all of its value, anything else part of its text. A list "offers" its options. */
      how: z.enum(["is", "contains", "shows", "offers"]),
      /** Empty for "is empty". */
      value: Value,
      bare: Bare.optional(),
    },
    describe: (step) => `${describeTarget(step.target)} must ${describeExpected(step)}`,
    reads: "value",
    sort: ({ how }) => (how === "is" ? "value" : "text"),
    // What is not exactly a text may still hold it.
    serves: ({ how, not }) =>
      how !== "is"
        ? ["text", "visible", "number"]
        : not
          ? ["value", "selected"]
          : ["value", "selected", "text", "visible", "number"],
    asked: { that: ["value"], means: "target is exactly expected", canBeNegated: true },
  }),
  presence,
  check("count", {
    shape: { target: Target, how: Comparison, number: Value },
    describe: ({ target, how, number }) => {
      const [, things, place = ""] = /^(?:the )?((?:"[^"]*"|[^"])*?)( in .*)?$/.exec(describeTarget(target)) ?? [];
      return `the number of ${things?.replace(/x$/, "xe")}s${place} is ${how} ${showValue(number)}`;
    },
    reads: "count",
    purpose: "count",
    denies: ({ how, not }, [number]) => not === true || (how === "exactly" && number === "0"),
    serves: ({ how }) => ["count", "number", ...(/^(at most|fewer than)$/.test(how) ? [] : ["visible"])],
    asked: { that: ["count"], means: "the rows or items of target" },
  }),
  check("amount", {
    shape: { target: Target, how: Comparison, number: Value },
    describe: ({ target, how, number }) => `the number in ${describeTarget(target)} is ${how} ${showValue(number)}`,
    reads: "property",
    serves: () => ["number", "text", "value"],
    asked: { that: ["number"], means: "the figure in target" },
  }),
  ...FIGURE_CHECKS,
  ...LOOK_CHECKS,
  check("order", {
    shape: {
      texts: z.array(Value).min(2),
      scope: Target.optional(),
      /** "Above": side by side will not do. */
      isVertical: z.boolean().optional(),
    },
    describe: ({ texts, scope, isVertical }) =>
      `${texts.map(quoteValue).join(", ")} come in this order${isVertical ? " from the top down" : ""}${scope ? ` in ${describeTarget(scope)}` : ""}`,
    reads: "property",
    purpose: "scope",
    asked: {
      that: ["order"],
      means: '"a | b"',
      fields({ expected = "" }) {
        if (!expected.includes("|")) throw new Error('A check of order needs expected: "first | second".');
        return { texts: expected.split("|").map((text) => parseValue(text.trim())) };
      },
    },
  }),
  check("sorted", {
    shape: { column: Target, direction: z.enum(["ascending", "descending"]) },
    describe: ({ column, direction }) => `${describeTarget(column)} is in ${direction} order`,
    reads: "property",
    purpose: "scope",
    asked: {
      that: ["sorted"],
      means: 'column "Name", or cards by part, ascending or descending',
      fields: ({ expected = "" }) => ({ direction: /^desc/i.test(expected) ? "descending" : "ascending" }) as const,
    },
  }),
  ...COLLECTION_CHECKS,
  fact,
  check("url", {
    shape: { how: Fit, value: Value },
    describe: (step) => `the URL must ${describeVerb(step)} ${quoteValue(step.value)}`,
    reads: "address",
    asked: { that: ["url"], means: "contain it", canBeNegated: true, fields: () => ({ how: "contains" as const }) },
  }),
  check("title", {
    shape: { how: Fit.extract(["is", "contains"]), value: Value },
    describe: (step) => `the title must ${describeVerb(step)} ${quoteValue(step.value)}`,
    reads: "title",
    asked: { that: ["title"], means: "contain it", canBeNegated: true, fields: () => ({ how: "contains" as const }) },
  }),
  check("status", {
    shape: {
      code: Value,
      /** The line does not say "the page", so it may mean a request. */ isOfAction: z.boolean().optional(),
    },
    describe: ({ code, not, isOfAction }) =>
      `the ${isOfAction ? "response" : "page"}'s HTTP status is ${not ? "not " : ""}${showValue(code)}`,
    reads: "status",
    denies: () => false,
    asked: { that: ["status"], means: "HTTP, of the last action", fields: () => ({ isOfAction: true }) },
  }),
  check("message", {
    shape: {
      /** An alert may be native or drawn by the page. A mere "message" has a tone, and no text. */
      as: z.enum(["toast", "alert", "message"]),
      text: Value.optional(),
      tone: Tone,
      /** It is a validation error, which faults what was entered. */
      isOfInput: z.boolean().optional(),
    },
    describe: ({ as, text, not, tone = "error", isOfInput }) =>
      as === "message"
        ? `${isOfInput ? "a validation error" : AS[tone]} appears`
        : `${not ? "no" : as === "alert" ? "an" : "a"} ${as} ${text ? `says ${quoteValue(text)}` : "appears"}`,
    reads: "effect",
    asksWhatCame: (step) => isAlarm(step) || step.as === "message",
    serves: () => ["toast", "text", "visible"],
    asked: { that: ["toast"], means: SINCE_ACTION, canBeNegated: true, fields: () => ({ as: "alert" as const }) },
  }),
  check("download", {
    shape: { name: Value.optional(), contains: Value.optional(), isPdf: z.boolean().optional() },
    describe: ({ name, contains, isPdf, not }) =>
      `${name ? `the file ${quoteValue(name)}` : isPdf ? "a PDF" : "a file"} is downloaded${contains ? ` and ${not ? "does not contain" : "contains"} ${quoteValue(contains)}` : ""}`,
    reads: "effect",
    sort: ({ contains }) => (contains ? "downloadText" : "download"),
    asked: {
      that: ["download", "downloadText"],
      means: SINCE_ACTION,
      canBeNegated: true,
      fields({ that, expected = "", not }) {
        if (that === "download" && not) throw new Error("A check of download cannot be negated.");
        if (that === "download") return {};
        if (!expected.trim()) throw new Error("A check of downloadText needs expected.");
        return { name: undefined, contains: parseValue(expected) };
      },
    },
  }),
  ...DOWNLOAD_CHECKS,
  ...MAIL_CHECKS,
  ...HEALTH_CHECKS,
  ...GOAL_CHECKS,
  outcome,
  ...NETWORK_CHECKS,
  clipboard,
  check("newTab", {
    shape: {},
    describe: ({ not }) => `${not ? "no" : "a"} new tab opens`,
    reads: "effect",
    asked: { that: ["newTab"], means: SINCE_ACTION, canBeNegated: true },
  }),
  check("state", {
    shape: { target: Target, state: State },
    describe: ({ target, state, not }) => `${describeTarget(target)} is ${describeState(state, !not)}`,
    reads: "property",
    purpose: "state",
    // "Disabled" and "unchecked" are states like any other, not absences.
    denies: () => false,
    sort: ({ state }) => state,
    serves: ({ state }) => (/^(checked|selected)$/.test(state) ? ["checked", "selected"] : [state]),
    asked: {
      that: State.options,
      canBeNegated: true,
      // "expected: false" and "not: true" say the same.
      fields: ({ that, expected = "" }) => ({
        state: State.parse(that),
        ...(/^false$/i.test(expected) && { not: true }),
      }),
    },
  }),
];
