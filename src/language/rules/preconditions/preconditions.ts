// Reads what a test starts from. The rules bring a state of the browser about, and set a description of data aside.

import { enters, isCheck, type Step } from "../../../model/step";
import type { Line, Test } from "../../../model/test";
import { showValue } from "../../../model/value";
import { type Context, following } from "../context";
import { readLine } from "../sentences";
import { accountsIn, dataOf, type Premise, premiseOf, SIGNS_IN } from "./premises";
import { clausesIn, sentencesIn, waysToState } from "./starting-states";

/** The steps for those clauses that are a state, and the `premise` that the others make. */
export type Start = { steps: Step[]; premise?: Premise };

const LONGEST = 400;
/** Such a statement can be checked on the page that the test has come to. */
const IN_SIGHT = /\b(shows?|shown|displayed|visible|see|rows?|form|button|link|field|it)\b/i;
const OF_PAGE = new RegExp(`${IN_SIGHT.source}|\\b(page|list|table)\\b`, "i");

/** A list with a name is where the app keeps a record, and need not be in sight. */
const OF_HOLDER = /\b(in|on) (the )?("[^"]+"|\p{Lu}.*) (list|table)\b/u;

/** The test's own data outranks the accounts that its preconditions mention. */
export function dataFor({ lines, data }: Pick<Test, "lines" | "data">): Test["data"] {
  const accounts = lines.flatMap(({ section, keyword, text }) =>
    (keyword ? keyword === "given" && premiseOf(text, []) : section === "precondition") ? accountsIn(text) : [],
  );
  const hasOwn = Object.keys(data).some((label) => /password/i.test(label));
  return hasOwn ? data : { ...dataOf(accounts), ...data };
}

function stepsOf(lines: string[], context: Context): Step[] | undefined {
  const steps: Step[] = [];
  for (const line of lines) {
    const isChecked = /^Then |is not on|is shown$/.test(line);
    const own = readLine(line, { ...following(context, steps), isSetUp: !isChecked || undefined });
    if (!own) return;
    steps.push(...own);
  }
  return steps;
}

/** An account that is all that a precondition gives, and that no step uses, is the one that the test works under. */
function isSignedInWith({ text, accounts, says }: Premise, { done = [] }: Context, later: string[]): boolean {
  const [account, other] = accounts;
  if (!account || other || says.length > 0 || /\b(exists?|registered|has|have|available)\b/i.test(text)) return false;
  const isOfAccounts = (line: string): boolean =>
    SIGNS_IN.test(line) ||
    /\b(guest|anonymous|credentials)\b/i.test(line) ||
    line.includes(showValue(account.password));
  return !done.some((step) => enters(step, "text")) && !later.some(isOfAccounts);
}

/** The steps that follow, as long as they are of the same session. */
function stepsAfter(lines: Line[], index: number): string[] {
  const texts = lines
    .slice(index + 1)
    .flatMap(({ section, keyword, text }) => (section === "expected" || keyword === "then" ? [] : text));
  const end = texts.findIndex((text) => /\b(log|sign)s?[ -]?(out|off)\b/i.test(text));
  return end < 0 ? texts : texts.slice(0, end);
}

/** Undefined unless each clause is one or the other, and that is better than the `plain` reading of the whole line. */
export function readStart(
  text: string,
  plain: Step[] | undefined,
  context: Context,
  lines: Line[],
  index: number,
): Start | undefined {
  const [others, later] = [lines.toSpliced(index, 1).map((line) => line.text), stepsAfter(lines, index)];
  const isOneClause = sentencesIn(text).flatMap(clausesIn).length === 1;
  // "Login: ada / sesame" is a deed only if no later line signs in.
  const isForLater =
    accountsIn(text).length > 0 &&
    later.some((line) => SIGNS_IN.test(line) && !/\b(new|old|current|change)\b/i.test(line));
  const acts = plain?.some((step) => !isCheck(step));
  if (text.length > LONGEST || (acts && isOneClause && !isForLater)) return;
  const whole =
    plain && !acts && (context.done?.length ? OF_PAGE : IN_SIGHT).test(text.replace(OF_HOLDER, ""))
      ? undefined
      : premiseOf(text, others);
  if (acts && isOneClause && !whole) return;
  const signIn = whole && isSignedInWith(whole, context, later) && stepsOf(waysToState("Logged in")[0] ?? [], context);
  if (whole) return signIn ? { steps: signIn } : { steps: [], premise: whole };
  const steps: Step[] = [];
  const described: string[] = [];
  const take = (clause: string): boolean => {
    const now = following(context, steps);
    if (premiseOf(clause, [text, ...others])) return described.push(clause) > 0;
    const own = [...waysToState(clause), [clause]]
      .values()
      .map((lines) => stepsOf(lines, now))
      .find((found) => found && !found.every(isCheck));
    steps.push(...(own ?? []));
    return own !== undefined;
  };
  for (const sentence of sentencesIn(text)) {
    const clauses = premiseOf(sentence, others) ? [sentence] : clausesIn(sentence);
    if (!clauses.every(take)) return;
  }
  if (steps.length === 0 && plain) return;
  const premise = described.length > 0 ? premiseOf(described.join(". "), [text, ...others]) : undefined;
  return described.length > 0 && !premise ? undefined : { steps, premise };
}
