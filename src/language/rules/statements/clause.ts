// A statement as one clause of a line: with "verify" before it, a page in it, or the subject of the clause before.
import { oneOf, plainSteps } from "../../../model/readings";
import { isNegated, type Step, targetsOf, traitsOf } from "../../../model/step";
import { scopesOf, type Target } from "../../../model/target";
import { stepsToBeOn } from "../adjuncts";
import { type Clause, readClause, type Setting } from "../clauses";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { isCapitalised, say, type Token, withoutPossessive } from "../tokens";
import { startsPhrase } from "./attachments";
import type { Fact } from "./facts";
import { looksLiteral } from "./names";
import { predicatesOf } from "./predicates";
import { type Statement, statementOf } from "./statement";
import { isAttribute, isPlainWord, isPlural } from "./vocabulary";

type StatedClause = Clause & { statement?: Statement; isOnPage?: boolean };

const LONGEST_STATEMENT = 50;

/** Whether a check could miss what its line speaks of, though the page has it. */
export function mayMiss(step: Step): boolean {
  const { reads = "" } = traitsOf(step);
  const targets = targetsOf(step).flatMap((target) => [target, ...scopesOf(target)]);
  if (/^(items|count|value)$/.test(reads) || "bare" in step) return true;
  return /^(text|presence)$/.test(reads) && targets.some(({ quoted, css }) => !quoted && !css);
}

/** "The Orders page shows Lamp" and "Lamp is listed on the Orders page" say which page it is too. */
function withoutPage(tokens: Token[]): { page?: Token[]; rest: Token[] } {
  const end = tokens.findIndex((token) => /^(page|screen)$/.test(token.word) && !isCapitalised(token));
  const start = tokens
    .slice(0, Math.max(end, 0))
    .findLastIndex((token) => fits("on|in|from", [token]) && !isCapitalised(token));
  const page = tokens.slice(start + 1, end + 1);
  const isWord = (token: Token): boolean =>
    looksLiteral(token) || isPlainWord(token) || fits("the", [token]) || Boolean(withoutPossessive(token));
  const isLabel = isAttribute(tokens[end + 1]?.word) && !isPlural(tokens[end + 1]?.word);
  if (isLabel || page.length < 2 || page.length > 5 || !page.every(isWord) || fits("<page>", page))
    return { rest: tokens };
  return { page, rest: tokens.toSpliced(start + 1, page.length, ...say("the page")) };
}

/** What the clause before spoke of. After a deed, or where a user was taken somewhere, that is the page. */
function subjectOf(previous: StatedClause, { happened }: Context): Token[] | undefined {
  const last = plainSteps(previous.steps).at(-1) as Step;
  const { reads = "" } = traitsOf(last);
  if (previous.statement?.subject) return previous.statement.subject;
  if (!previous.isCheck || /^(address|title)$/.test(reads)) return say("the page");
  if (reads === "effect" && /^(saved|added)$/.test(happened?.is ?? "")) return say(`the ${happened?.noun}`);
  return predicatesOf(previous.tokens).find(({ subject, isSure }) => isSure && subject.length > 0)?.subject;
}

/** A clause that starts with its verb, or with "with", goes on about what the one before spoke of. */
function completed(tokens: Token[], previous: StatedClause, context: Context): Token[] | undefined {
  const last = plainSteps(previous.steps).at(-1) as Step;
  const subject = subjectOf(previous, context);
  const [told] = after(
    "(telling|informing) (me|you|the user) that|(saying|stating|explaining) that|with (an|the) explanation that|with explanation that",
    tokens,
  );
  if (told) return previous.isCheck ? [...say("the page says that"), ...told] : undefined;
  const [shown] = after("with|showing|displaying|listing|containing|having", tokens);
  // A statement has had its own chance to take these words.
  const mayHave = previous.isCheck && !isNegated(last) && (!previous.statement || fits("<page>", subject ?? []));
  if (shown) return subject && mayHave ? [...subject, ...say("shows"), ...shown] : undefined;
  const [participle] = after("shown|displayed|listed|visible|marked", tokens);
  if (participle && previous.isCheck && !isNegated(last)) return subject && [...subject, ...say("is"), ...tokens];
  const [relative] = after("which", tokens);
  if (relative)
    return last.kind === "fact" && last.places?.at(-1)?.kind === "list" && !last.places.at(-1)?.name
      ? [...say("the list"), ...relative]
      : undefined;
  const [first] = predicatesOf(tokens);
  // "Ann is at 5.00 and Bob at 6.00", "Lamp is listed and Brush is not".
  const verb = previous.statement?.verb ?? [];
  const { subject: earlier } = previous.statement ?? {};
  if (earlier?.length && after("(not|no longer) (in|on|under)", tokens).length > 0)
    return [...earlier, ...say("is"), ...tokens];
  const [denied] = before("(is|are) not", tokens);
  if (denied && verb.length > 1 && !verb.some(({ word }) => /^(not?)$/.test(word)))
    return [...tokens, ...verb.slice(1)];
  const gap =
    first?.isSure || !looksLiteral(tokens[0]) ? -1 : tokens.findIndex((_, at) => startsPhrase(tokens.slice(at)));
  if (gap > 0 && verb.length > 0)
    return tokens.toSpliced(gap, 0, ...verb.filter(({ word }) => word !== tokens[gap]?.word));
  if (first?.subject.length !== 0 || first.verb === "sees") return tokens;
  // What is listed has its row to show things in.
  const isListed = (previous.statement?.verb ?? previous.tokens).at(-1)?.word === "listed" && !isNegated(last);
  if (subject && isListed && first.verb === "shows" && !first.said.not)
    return [...subject, ...say("is listed with"), ...first.rest];
  return subject && [...subject, ...tokens];
}

export function readStatement(
  all: Token[],
  run: Setting & { previous?: StatedClause; scope?: Target },
): StatedClause | undefined {
  const { context, isExpected, role, previous } = run;
  // As in any unquoted reading, these words make a line one for an agent to weigh.
  const isMusing = all.some(({ text }) => /^(ought|whatever|whichever)$/.test(text));
  if (all.length > LONGEST_STATEMENT || run.scope || isMusing) return;
  const [verified] = after("[<actor>] [should|must|will] <verify>", all).filter(({ length }) => length > 0);
  const whole = verified ?? (previous ? completed(all, previous, context) : all);
  if (!whole) return;
  const { page, rest } = withoutPage(whole);
  // No check is made on two pages at once.
  if (page && previous?.isOnPage) return;
  const isTerse = verified
    ? !fits("check*|confirm*|note*", all.slice(0, -verified.length))
    : !previous && (isExpected || role === "result");
  const own = statementOf(rest, Boolean(isTerse), context);
  if (!own) return;

  // What other forms check for certain, or check in another way, is theirs.
  const isOfTopic = previous?.statement && all.some(({ word }) => word === "it");
  const plain = isOfTopic ? undefined : readClause(all, { ...run, context: { ...context, loose: undefined } });
  if (plain && !plainSteps(plain.steps).some(mayMiss)) return plain;
  const places = own.places?.length ? own.places : (previous?.statement?.places ?? []);
  const within = (fact: Fact): Fact =>
    places.length > 0 ? { ...fact, places: [...places, ...(fact.places ?? [])] } : fact;
  const [arrival, steps] = [
    page ? stepsToBeOn(page, true, run) : [],
    oneOf(own.readings.map((facts) => facts.map(within))),
  ];
  const clause = {
    isOpenEnded: own.isTerse,
    tokens: [],
    isCheck: true,
    hasVerb: verified !== undefined,
  };
  return (
    arrival &&
    steps && { ...clause, steps: [...arrival, ...steps], statement: { ...own, places }, isOnPage: page !== undefined }
  );
}
