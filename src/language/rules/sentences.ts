import { isCheck, type Step } from "../../model/step";
import type { Setting } from "./clauses";
import { type Context, following, NO_CONTEXT } from "./context";
import { readClauses, withoutFillers } from "./coordination";
import type { ClauseRole } from "./deeds";
import { withLimitedEffort } from "./effort";
import { after } from "./pattern";
import { inTurn, rule } from "./rewording";
import { readConditional, readInTime } from "./subordinates";
import { sentencesOf, type Token, tokenise } from "./tokens";
import { withMessageQuoted } from "./unquoted-messages";

/** 'When "A" is selected' is a deed, and "Then I am on /cart" opens nothing. */
function roleOf(tokens: Token[], { keyword }: Context): ClauseRole | undefined {
  const isState = after("(then|now) [,] <actor> (am|is|are)", tokens).length > 0;
  if (keyword === "then" || isState) return "result";
  // After "When", an "And" may well bring a check.
  const isEntry = keyword === "when" && tokens.some(({ word }) => /^(entered|typed)$/.test(word));
  return isEntry || tokens[0]?.word === "when" ? "deed" : undefined;
}

const LOCATED = rule("(find*|locate*) {record} (and|,|, and) [then] {rest}", "in {record} , {rest}", {
  record: (span) => span.some(({ word }) => /^(row|card|item|entry|section|form)$/.test(word)),
  // 'Click "Edit" in that row' has its place already.
  rest: (span) => !span.some(({ word }) => /^(it|its|that|this|same)$/.test(word)),
});
const LEFT_EMPTY = rule(
  "({deed} [,] (with|[while] leaving) {fields} [left] (empty|blank)|with {fields} [left] (empty|blank) , {deed})",
  "leave {fields} empty , then {deed}",
  { fields: (span) => !span.some(({ text }) => /^(is|are|be)$/.test(text)) },
);

/** These name their parts in another order than that of the steps. */
const inOrderOfSteps = inTurn([LOCATED, LEFT_EMPTY]);

/** '"A" is gone while "B" remains' sets two results side by side, and is no condition. */
const CONTRASTED = rule("{one} [,] (while|whereas) {other}", "{one} , and {other}", {
  other: (span) => span.some(({ word }) => /^(remains?|stays?)$/.test(word)),
});

function readSentence(tokens: Token[], setting: Setting): Step[] | undefined {
  const [both] = CONTRASTED(tokens);
  if (both) return [readClauses(both, setting)].find((steps) => steps?.every(isCheck));
  const [reordered] = inOrderOfSteps(withoutFillers(tokens));
  return (reordered && readClauses(reordered, setting)) ?? readAsWritten(tokens, setting);
}

function readAsWritten(tokens: Token[], setting: Setting): Step[] | undefined {
  const bare = withoutFillers(tokens);
  const isWhen = tokens[0]?.word === "when" && tokens.some(({ word }) => word === ",");
  const linked =
    (setting.isExpected ? undefined : readConditional(bare, setting.context)) ??
    (isWhen ? readInTime(tokens, setting) : undefined);
  if (linked) return linked;
  const steps = readClauses(tokens, setting);
  // "When the field is empty, the button is disabled" does not say that the field is empty now.
  if (isWhen && steps?.[0] && isCheck(steps[0])) return;
  return steps ?? readInTime(tokens[0]?.word === "when" ? tokens : bare, setting);
}

/** The steps of a line, or undefined if any word of it is not understood. */
export function readLine(text: string, context = NO_CONTEXT, isExpected = false): Step[] | undefined {
  const steps: Step[] = [];
  let isResult = isExpected;
  for (const all of sentencesOf(withMessageQuoted(tokenise(text)))) {
    // What follows an arrow is expected, to the end of the line.
    const [[first, ...rest] = []] = after("->|→|=>", all);
    const sentence = first ? [{ ...first, startsLine: true }, ...rest] : all;
    isResult ||= first !== undefined;
    const setting = { context: following(context, steps), isExpected: isResult, role: roleOf(sentence, context) };
    const read = withLimitedEffort(() => readSentence(sentence, setting));
    if (!read) return;
    steps.push(...read);
  }
  return steps.length > 0 ? steps : undefined;
}
