// What a line demands of an agent. It is read from the line alone, so no agent can talk it down.
import { wording } from "../rules/tokens";
import type { Line } from "../spec/model";
import { isCheck, type Step } from "../steps/step";
import type { Target } from "../steps/target";
import { showValue, type Value } from "../steps/value";
import { type Clause, clausesOf, isEnglish } from "./clauses";
import { expectedOf, targetsOf } from "./deeds";
import { CONDITION, HAPPENS, ONLY_LOOKS, TRIES } from "./lexicon";
import { type Stated, statedIn } from "./stated";

export type Demands = {
  mayAct: boolean;
  mustAct: boolean;
  mustCheck: boolean;
  /** "Check the box" may mean to tick it. */
  mayTick: boolean;
  /** Nothing in its wording says whether it acts or checks. */
  isUnclear: boolean;
  values: Stated[];
  /** Checks that no value tells apart from weaker ones. Each needs one of its own sort. */
  alike: Step[];
  /** The words of its actions, which say what may be typed. */
  bidding: string;
  /** Set where the rules read the action but found no element: the agent may choose one, and do nothing more. */
  only?: Step;
};

const needsItsLike = (step: Step): boolean => /^(state|sorted|order)$/.test(step.kind);

/** "Verify that saving shows X" cannot be checked without trying it. What comes before the showing is the action. */
function asTrial({ tokens }: Clause): Clause[] {
  const at = tokens.findIndex(({ word }) => HAPPENS.test(word) || /^(sees?|gets?|gives)$/.test(word));
  return at < 0
    ? [{ tokens, sort: "unclear" }]
    : [
        { tokens: tokens.slice(0, at), sort: "unclear" },
        { tokens: tokens.slice(at), sort: "check" },
      ];
}

function disabledControl(words: string): Step[] {
  const [, not, state] =
    /\b(?:button|field|link|input)s? (?:is|are|should|must|stays|becomes)(?: still)?( not)?(?: be)? (disabled|enabled)$/.exec(
      words,
    ) ?? [];
  return state && !/\bor\b/.test(words)
    ? [{ kind: "state", target: {}, state: "enabled", not: (state === "disabled") !== Boolean(not) }]
    : [];
}

/** `steps` is how the rules read the line, where they can. */
export function demandsOf({ text, section }: Line, steps?: Step[]): Demands {
  const known =
    section === "expected" || steps?.every(isCheck) ? "check" : steps && !steps.some(isCheck) ? "action" : undefined;
  const read = clausesOf(text).map((clause) => ({ ...clause, sort: known ?? clause.sort }));
  const words = wording(read.flatMap(({ tokens }) => tokens));
  const isSetUp = !known && (section === "precondition" || /^given /.test(words));
  const isTried = (clause: Clause): boolean => !known && clause.sort === "check" && TRIES.test(wording(clause.tokens));
  const clauses = read.flatMap((clause): Clause[] =>
    isSetUp ? [{ ...clause, sort: "unclear" }] : isTried(clause) ? asTrial(clause) : [clause],
  );
  const has = (sort: Clause["sort"]): boolean => clauses.some((clause) => clause.sort === sort);
  const isOptional = CONDITION.test(wording(read[0]?.tokens ?? [])) || words.search(ONLY_LOOKS) === 0;
  const values = statedIn(clauses, isEnglish(text));
  return {
    mayAct: has("action") || has("unclear") || (steps?.some((step) => !isCheck(step)) ?? false),
    mustAct: has("action") && !isOptional,
    mustCheck: !isSetUp && (read.some(({ sort }) => sort === "check") || (steps?.some(isCheck) ?? false)),
    mayTick:
      !known &&
      clauses.some(
        ({ tokens, sort }) =>
          sort === "check" &&
          /(^|and |then |, )checks? (?!that|if|whether)(?!.*\b(is|are|has|have|shows?)\b)/.test(wording(tokens)),
      ),
    isUnclear: !isSetUp && read.every(({ sort }) => sort === "unclear"),
    // What is done only on a condition, or only looked at, may be covered by a check.
    values: isOptional
      ? values.map((value) =>
          /^(entered|pressed|used)$/.test(value.role) ? { ...value, role: "either", choice: -1 } : value,
        )
      : values,
    alike: steps?.filter(needsItsLike) ?? clauses.flatMap(({ tokens }) => disabledControl(wording(tokens))),
    bidding: clauses.flatMap(({ tokens, sort }) => (sort === "check" ? [] : tokens.map(({ text }) => text))).join(" "),
  };
}

/** The demands of one step that the rules read, but whose element they could not find. */
export function demandsOfStep(step: Step, line: Line): Demands {
  const checks = isCheck(step);
  const isDenied = "not" in step && step.not === true && step.kind !== "state";
  const stated = (value: Value | undefined, role: Stated["role"]): Stated[] =>
    value?.length
      ? [{ text: showValue(value), form: step.kind === "count" && role === "shown" ? "number" : "quote", role }]
      : [];
  const names = (target: Target | undefined, role: Stated["role"]): Stated[] =>
    target
      ? [
          ...stated(target.quoted ? target.name : undefined, role),
          ...[target.within, target.near?.of].flatMap((outer) => names(outer, checks ? "place" : "used")),
        ]
      : [];
  const ownRole = !checks ? "pressed" : step.kind !== "presence" ? "place" : isDenied ? "absent" : "shown";
  const bound =
    step.kind === "count" && step.how !== "exactly" ? (/least|more/.test(step.how) ? "lower" : "upper") : undefined;
  const values = [
    ...expectedOf(step)
      .flatMap((value) => stated(value, !checks ? "used" : isDenied ? "absent" : "shown"))
      .map((value): Stated => ({ ...value, bound })),
    ...targetsOf(step).flatMap((target) => names(target, ownRole)),
  ];
  return {
    mayAct: !checks,
    mustAct: !checks,
    mustCheck: checks,
    mayTick: false,
    isUnclear: false,
    values,
    alike: [step].filter(needsItsLike),
    bidding: checks ? "" : line.text,
    only: checks ? undefined : step,
  };
}
