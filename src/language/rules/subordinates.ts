// Clauses that hang on another: 'if "A" appears', 'after clicking "Save"', "when the dialog opens".
import { nameKey } from "../../model/name-key";
import { isCheck, type Step, targetsOf, traitsOf } from "../../model/step";
import { conditional as conditionalKind } from "../../model/steps/actions";
import { showValue } from "../../model/value";
import { readClause, type Setting } from "./clauses";
import { type Context, following } from "./context";
import { LONGEST_CLAUSE, readClauses } from "./coordination";
import { after, fits } from "./pattern";
import { isCapitalised, isLiteral, say, type Token } from "./tokens";
import { isGerund } from "./verbs";

function conditional(condition: Step[] | undefined, clicks: Step[] | undefined): Step[] | undefined {
  const step = conditionalKind.schema.safeParse({
    kind: "if",
    condition: condition?.length === 1 ? condition[0] : undefined,
    clicks,
  }).data;
  return step && !step.condition.not ? [step] : undefined;
}

export function readConditional(tokens: Token[], context: Context): Step[] | undefined {
  const check = (part: Token[], known: Context): Step[] | undefined =>
    // A condition that was only guessed at would never hold, and the line would pass with nothing done.
    readClause(part, { context: { ...known, loose: undefined }, isExpected: true })?.steps;
  const at = tokens.findIndex(({ word }) => word === "if");
  if (at < 0) return;
  if (at > 0) {
    const clicks = readClauses(tokens.slice(0, tokens[at - 1]?.word === "," ? at - 1 : at), { context });
    const [click] = clicks ?? [];
    if (clicks?.length !== 1 || click?.kind !== "click") return;
    const isItself = fits("if [it] ([is] <shown>|<appear>)", tokens.slice(at));
    return conditional(
      isItself ? [{ kind: "presence", target: click.target }] : check(tokens.slice(at + 1), following(context, clicks)),
      clicks,
    );
  }
  for (let end = 2; end < Math.min(tokens.length, LONGEST_CLAUSE); end++) {
    const condition = check(tokens.slice(1, end), context);
    const steps =
      condition && conditional(condition, readClauses(tokens.slice(end), { context: following(context, condition) }));
    if (steps) return steps;
  }
}

const LINK = "after|upon|on|once|when|as soon as";
const BRINGS =
  "[should|must|will] [not] (show*|display*|open*|close*|redirect*|take*|clear*|enable*|disable*|remove*|hide*|add*)";

/** `first` comes first in time. `mayBeDone`: it may only recall what an earlier line did. */
type Parts = { first: Token[]; main: Token[]; mayBeDone: boolean };

function* partsOf(tokens: Token[]): Generator<Parts> {
  const cuts = tokens.map((_, at) => at).slice(2, LONGEST_CLAUSE);
  const isLinked = (link: Token[], rest: Token[]): boolean => link[0]?.word !== "on" || isGerund(rest[0]?.word);
  const [fronted] = after(LINK, tokens).filter((rest) => isLinked(tokens, rest));
  const mayBeDone = (link?: Token): boolean => link?.word !== "when";
  for (const at of cuts) {
    const [start, rest] = [tokens.slice(0, at), tokens.slice(at)];
    const isBorder =
      isLiteral(start.at(-1)) ||
      fits("button|link|page", start.slice(-1)) ||
      after(",|the|a|an|<actor>|<verify>", rest).length > 0;
    if (fronted && isBorder)
      yield { first: start.slice(tokens.length - fronted.length), main: rest, mayBeDone: mayBeDone(tokens[0]) };
    // 'Clicking "Save" shows "Saved"'.
    if (isGerund(tokens[0]?.word) && !isCapitalised(rest[0]) && after(BRINGS, rest).length > 0)
      yield { first: start, main: [...say("the page"), ...rest], mayBeDone: true };
    const [trailing] = isCapitalised(rest[0])
      ? []
      : after(`[,] (${LINK})`, rest).filter((deed) => isLinked(rest, deed));
    if (trailing && start.at(-1)?.word !== ",") yield { first: trailing, main: start, mayBeDone: true };
  }
}

const nameOf = (step: Step): string => nameKey(showValue(targetsOf(step)[0]?.name ?? []));
const isSame = (one: Step, other?: Step): boolean =>
  one.kind === other?.kind &&
  nameOf(one) === nameOf(other) &&
  Bun.deepEquals({ ...one, target: 0 }, { ...other, target: 0 });

/**
 * The deeds that are still to be done. "After clicking Save" recalls the line before it, if that clicked Save. Where
 * it may recall a deed in other words, or an older one, it is declined: a second click is not harmless.
 */
function stillToDo(deeds: Step[], { context, isExpected }: Setting): Step[] | undefined {
  const { done } = context;
  if (done && deeds.every((step, index) => isSame(step, done.at(index - deeds.length)))) return [];
  const isHarmless = (step: Step): boolean => /^(address|pointer|nothing)$/.test(traitsOf(step).changes ?? "");
  if (deeds.every(isHarmless)) return deeds;
  const last = done?.at(-1);
  const isNew = (step: Step): boolean =>
    !done?.some((earlier) => earlier.kind === step.kind && nameOf(earlier) === nameOf(step)) &&
    (!last ||
      !traitsOf(last).awaitsLoad ||
      traitsOf(last).changes === "address" ||
      (!isExpected && Boolean(targetsOf(step)[0]?.quoted)));
  return done && deeds.every(isNew) ? deeds : undefined;
}

function readParts({ first, main, mayBeDone }: Parts, setting: Setting): Step[] | undefined {
  const { context, isExpected } = setting;
  const deeds = readClauses(first, { context, role: "deed" });
  const isDeed = deeds !== undefined && !deeds.some(isCheck);
  const awaited = isDeed || isExpected ? undefined : readClause([...say("wait until"), ...first], { context })?.steps;
  const opening = isDeed && (mayBeDone || isExpected) ? stillToDo(deeds, setting) : isDeed ? deeds : awaited;
  const rest =
    opening && readClauses(main, { context: following(context, isDeed ? deeds : opening), isExpected, role: "result" });
  // One check that hangs on another only supposes it.
  const isSupposed = awaited?.some(isCheck) && rest?.[0] && isCheck(rest[0]);
  return opening && rest && !isSupposed ? [...opening, ...rest] : undefined;
}

/** A sentence whose clauses are ordered by "after", "when" or the like. */
export function readInTime(tokens: Token[], setting: Setting): Step[] | undefined {
  for (const parts of partsOf(tokens).take(8)) {
    const steps = parts.first.length > 0 ? readParts(parts, setting) : undefined;
    if (steps) return steps;
  }
}
