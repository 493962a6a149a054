// What a line demands of an agent. It is read from the line alone, so no agent can talk it down.
import { wording } from "../../language/rules/tokens";
import { statesExpectation } from "../../language/spec/wording";
import type { Finding } from "../../model/performed";
import type { Step } from "../../model/step";
import type { Line } from "../../model/test";
import { parseValue, type Value } from "../../model/value";
import { type Clause, clausesOf, isEnglish } from "./clauses";
import { CONDITION, HAPPENS, MAY_TRY, MUST_TRY, ONLY_LOOKS, SUBORDINATES, UPON } from "./lexicon";
import { type Stated, statedIn } from "./stated";

export type Demands = {
  mayAct: boolean;
  /** How many actions it names, at least. */
  actions: number;
  mustCheck: boolean;
  /** "Check the box" may mean to tick it. */
  mayTick?: boolean;
  /** Nothing in its wording says whether it acts or checks. */
  isUnclear?: boolean;
  values: Stated[];
  /** Checks that are known in full. Each needs one of the same sort that is no weaker. */
  alike: Step[];
  /** The words of its actions, which say what may be typed. */
  bidding: string;
  /** The actions that the rules read in it, where they could. */
  read?: Step[];
  /** Set where the rules found no element for an action: the agent may choose one, and do nothing more. */
  only?: Step;
  /** What that element was when it was recorded. */
  recorded?: Finding;
};

/** The choice of values that are met by a check where there was nothing to do. */
export const UNLESS_MOOT = "unless moot";

/** With the variables in its values filled in. */
export function filledIn(demands: Demands, fill: (value: Value) => string): Demands {
  const values = demands.values.map((value) => ({
    ...value,
    text: fill(parseValue(value.text)),
    subject: value.subject && fill(parseValue(value.subject)),
  }));
  return { ...demands, values };
}

/** "Verify that saving shows X" cannot be checked without trying it. What comes before the showing is the action. */
function asTrial(clause: Clause): Clause[] {
  const { tokens } = clause;
  const words = wording(tokens);
  const sort = UPON.test(words) || MUST_TRY.test(words) ? "action" : MAY_TRY.test(words) ? "unclear" : undefined;
  if (clause.sort !== "check" || !sort) return [clause];
  const at = tokens.findIndex(
    ({ word }) => HAPPENS.test(word) || /^(sees?|gets?|gives|is|are|should|must)$/.test(word),
  );
  const isActionFirst =
    at > 0 && (UPON.test(wording(tokens.slice(0, at))) || (!UPON.test(words) && !/\bable to\b/.test(words)));
  if (isActionFirst)
    return [
      { tokens: tokens.slice(0, at), sort },
      { tokens: tokens.slice(at), sort: "check" },
    ];
  const upon = tokens.findIndex((_, index) => wording(tokens.slice(index)).search(UPON) === 0);
  return upon > 0
    ? [
        { tokens: tokens.slice(upon), sort },
        { tokens: tokens.slice(0, upon), sort: "check" },
      ]
    : [{ tokens, sort }];
}

function statedState(words: string): Step[] {
  const pattern =
    /\b(?:button|field|link|input|(?:check)?box)(?:e?s)? (?:is|are|should|must|ought to|stays|becomes)(?: still)?( not)?(?: be)? (disabled|enabled|(?:un)?(?:ticked|checked))\b/;
  const [, not, word] = pattern.exec(words) ?? [];
  if (!word || /\bor\b/.test(words)) return [];
  return [
    {
      kind: "state",
      target: {},
      state: word.endsWith("abled") ? "enabled" : "checked",
      not: /^(dis|un)/.test(word) !== Boolean(not),
    },
  ];
}

function mayMeanTick({ tokens, sort }: Clause): boolean {
  const [main = ""] = wording(tokens)
    .replace(/^(and|then|,) /, "")
    .split(SUBORDINATES);
  return (
    sort === "check" &&
    /^((i|the user) )?checks? \S/.test(main) &&
    !/\b(is|are|has|have|shows?|contains?|(un)?(ticked|checked))\b/.test(main)
  );
}

/** `previous` is the line before, which may already have done what this one starts from. */
export function demandsOf({ text, section, keyword }: Line, previous = ""): Demands {
  // A check may stand under any keyword.
  const expects = statesExpectation(text);
  const sortOf = ({ sort }: Clause): Clause["sort"] => {
    if (section === "expected" || (keyword === "then" && sort === "unclear")) return "check";
    // "When the form is submitted" is something to bring about.
    const isEvent = (keyword === "when" || /^when /i.test(text)) && !expects && !text.includes(",");
    return isEvent && sort !== "action" ? "unclear" : sort;
  };
  const read = clausesOf(text).map((clause) => ({ ...clause, sort: sortOf(clause) }));
  const words = wording(read.flatMap(({ tokens }) => tokens));
  const isSetUp =
    section === "precondition" ||
    (keyword === "given" && !expects) ||
    /^given |^(make sure|ensure) .*\b(before you|first$)/.test(words);
  const [, verb] = UPON.exec(words) ?? [];
  const isDone = verb !== undefined && previous.toLowerCase().includes(verb.slice(0, 3));
  const clauses = read.flatMap((clause): Clause[] =>
    isSetUp ? [{ ...clause, sort: "unclear" }] : section === "expected" ? [clause] : asTrial(clause),
  );
  const acting = clauses.filter(({ sort, hasVerb }) => sort === "action" && hasVerb !== false);
  const isOptional = isDone || CONDITION.test(wording(read[0]?.tokens ?? []));
  const isOnlyLook = ({ tokens }: Clause): boolean =>
    wording(tokens)
      .replace(/^(and|then|,) /, "")
      .search(ONLY_LOOKS) === 0;
  const actions = isOptional ? 0 : acting.filter((clause) => !isOnlyLook(clause)).length;
  // What was done before, is done only on a condition or is only looked at, needs no action.
  const relaxed = (value: Stated): Stated =>
    actions > 0 || !/^(entered|pressed|used)$/.test(value.role)
      ? value
      : { ...value, role: "either", choice: UNLESS_MOOT, isLoose: isDone || value.isLoose };
  const isRecalled = (value: Stated): boolean => isDone && value.role === "either" && previous.includes(value.text);
  return {
    mayAct: clauses.some(({ sort }) => sort !== "check"),
    actions,
    mustCheck: !isSetUp && read.some(({ sort }) => sort === "check"),
    mayTick: section !== "expected" && clauses.some(mayMeanTick),
    isUnclear: !isSetUp && keyword !== "when" && read.every(({ sort }) => sort === "unclear"),
    values: statedIn(clauses, isEnglish(text))
      .map(relaxed)
      .filter((value) => !isRecalled(value)),
    alike: clauses.flatMap(({ tokens, sort }) => (sort === "check" ? statedState(wording(tokens)) : [])),
    bidding: clauses.flatMap(({ tokens, sort }) => (sort === "check" ? [] : tokens.map(({ text }) => text))).join(" "),
  };
}
