import { termsOfFormula } from "../../../model/formula";
import type { Step, StepOf } from "../../../model/step";
import type { Target } from "../../../model/target";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { cued, type Filled, type Form, form } from "../form";
import { rememberedOf } from "../slots/formulas";
import { flipped, groupOf, holds } from "./shared";

type Change = Pick<StepOf<"change">, "trend" | "by"> & Partial<Pick<StepOf<"change">, "how" | "not">>;

/** "The count" and "it" are the one value that was remembered. */
function subjectOf(figure: Target, context: Context): Target | undefined {
  const isPronoun = figure === context.last;
  const isVague = !figure.quoted && /^(count|counter|number|value|figure|amount)$/.test(showValue(figure.name ?? []));
  const [only, other] = context.remembered;
  if ((isVague || isPronoun) && !rememberedOf(figure, context) && only?.target && !other) return only.target;
  return isPronoun && context.wasPressed ? undefined : figure;
}

function changing({ figure, second }: Filled, { how = "exactly", ...change }: Change, context: Context): Step | false {
  const subject = subjectOf(figure, context);
  if (!subject || (holds(subject) && change.trend !== "unchanged")) return false;
  const earlier = rememberedOf(subject, context);
  // The line may mean a remembered value by another name.
  const mayBeOther = !earlier && !second && !subject.quoted && context.remembered.length > 0;
  const isPage =
    !earlier &&
    !subject.quoted &&
    /\b(page|screen|url|address|title|nothing|data)\b/i.test(showValue(subject.name ?? []));
  const since = second ?? (earlier && [{ variable: earlier.name }]);
  return !mayBeOther && !isPage && { kind: "change", target: earlier?.target ?? subject, how, since, ...change };
}

const BEFORE =
  "(before|earlier|previously|[what] it was [before|earlier]|(its|the) (previous|earlier|old|original|initial|remembered) (value|count|number|amount))";
const SINCE = `[(from|since|compared (to|with)) (${BEFORE}|{second:variable})]`;
const BY = "[by [exactly|only|just|{bound}] {sum}]";

const TRENDS = [
  {
    trend: "rose",
    examples: ['"Open issues" has gone up by 1', '"Balance" increases by at least $5', '"Likes" is higher than before'],
    verbs:
      "(go*|went|gone|move*|moved) up|increase*|increased|increment*|incremented|rise*|rose|risen|grow*|grew|grown|raised|climb*|climbed",
    participles: "up|increased|incremented|raised",
    comparatives: "more|greater|higher|larger|bigger",
  },
  {
    trend: "fell",
    examples: ['"Stock" has gone down', '"Price" drops by 10%', '"Seats left" is 2 less than before'],
    verbs:
      "(go*|went|gone|come*|came) down|decrease*|decreased|decrement*|decremented|fall*|fell|fallen|drop*|dropped|shrink*|shrank|shrunk|reduce*|reduced|lowered",
    participles: "down|decreased|decremented|reduced|lowered",
    comparatives: "less|fewer|lower|smaller",
  },
] as const;

export const REMEMBERING_FIGURES: Record<string, Form[]> = {
  "Remembering figures": cued(/count|number|value|figure|amount|total|current/, [
    form(
      ["Remember the number of open issues", 'Note the "Unread" count as before'],
      "(<remember>|save*) {counter} [(as|and (save|store|call) it [as]) {name}]",
      ({ counter: target, name }) => {
        const as = name ?? showValue(target.whole?.name ?? target.phrase ?? target.name ?? []);
        return as !== "" && { kind: "remember", target, as };
      },
    ),
  ]),
};

const OF_CHANGE = new RegExp(
  [
    ...TRENDS.map(({ verbs }) => verbs.replace(/\([^)]*\) |\*/g, "")),
    ...TRENDS.map(({ comparatives }) => comparatives),
    "doubl|chang|unaffected|same|it was|equal to|differ",
  ].join("|"),
);

export const CHANGE_CHECKS: Record<string, Form[]> = {
  "Before and after": cued(OF_CHANGE, [
    ...TRENDS.map(({ trend, examples, verbs, participles, comparatives }) =>
      form(
        [...examples],
        [
          `{figure} [{perfect}] (${verbs}) ${BY} ${SINCE}`,
          `{figure} ([{perfect}] (go*|went|gone)|{be}) ${trend === "rose" ? "up" : "down"} {sum}`,
          `{figure} ({be}|{perfect} been) (${participles}) by [exactly|only|just|{bound}] {sum} ${SINCE}`,
          `{figure} ({be}|{perfect} been) (${participles.replace(/^\w+\|/, "")})`,
          `{figure} ({be}|[{aux}] show*) [[exactly|{bound}] {sum}] (${comparatives}) than ${BEFORE}`,
          `{figure} {be} {sum} (${comparatives})`,
        ],
        (slots, context) => {
          const { sum: by, bound, be, aux, perfect } = slots;
          const { not } = be ?? aux ?? perfect ?? {};
          // "The menu drops" and "the server goes down" speak of no figure.
          const isFigure = by !== undefined || slots.figure.quoted || context.remembered.length > 0;
          return (
            isFigure &&
            !/^[-−]/.test(showValue(by ?? [])) &&
            changing(slots, { trend, by, how: bound?.how, not }, context)
          );
        },
      ),
    ),
    form('"Total" has doubled', "{figure} [{perfect}] (double*|doubled)", (slots, context) =>
      changing(slots, { trend: "rose", by: ["100%"], not: slots.perfect?.not }, context),
    ),
    ...TRENDS.map(({ trend, verbs }) =>
      form(
        trend === "rose" ? '"Total" has gone up by "Price"' : '"Total" has gone down by "Discount"',
        `{figure} [{perfect}] (${verbs}) by {formula}`,
        ({ figure, formula, perfect }, context) => {
          const earlier = rememberedOf(figure, context);
          // "By half" is no name.
          const isNamed = termsOfFormula(formula).every((term) => !("figure" in term) || term.figure.quoted);
          if (!earlier || perfect?.not || "stated" in formula || !isNamed) return false;
          const of = [{ stated: [{ variable: earlier.name }] }, formula];
          return {
            kind: "formula",
            target: figure,
            how: "exactly",
            formula: { op: trend === "rose" ? "plus" : "minus", of },
          };
        },
      ),
    ),
    form(
      ['"Total" is unchanged', '"Reference" stays the same'],
      [
        `{figure} ({be} (unchanged|unaffected|[exactly] the same [as ${BEFORE}]|(as|what) it was [before]|equal to ${BEFORE})|{perfect} (stayed|remained) (unchanged|the same))`,
      ],
      (slots, context) =>
        isPinned(slots, context) &&
        changing(slots, { trend: "unchanged", not: (slots.be ?? slots.perfect).not }, context),
    ),
    form(
      ['"Token" has changed', '"Total" does not change'],
      [`{figure} [{perfect}] (change*|changed)`, `{figure} ({be} different|[{aux}] differ*) (from|than|to) ${BEFORE}`],
      (slots, context) =>
        isPinned(slots, context) && changing(slots, { trend: "unchanged", not: flipped(groupOf(slots)).not }, context),
    ),
  ]),
};

/** "The layout changes" is about more than a text. */
function isPinned({ figure }: Filled, context: Context): boolean {
  const subject = subjectOf(figure, context);
  return (
    subject !== undefined &&
    (rememberedOf(subject, context) !== undefined || (subject.quoted === true && !subject.kind))
  );
}
