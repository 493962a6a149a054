// A run of clauses, and the place that they share.

import { mapSteps, plainSteps } from "../../model/readings";
import { isCheck, isNegated, type Step, targetsOf, traitsOf } from "../../model/step";
import type { Target } from "../../model/target";
import { readOne, readSpread, stepsToBeOn } from "./adjuncts";
import type { Clause, Setting } from "./clauses";
import { completions } from "./completions";
import { type Context, following } from "./context";
import { type ClauseRole, withoutActor } from "./deeds";
import { isSpent, trying } from "./effort";
import { inPlace } from "./in-place";
import { formNamedIn, inForm } from "./named-form";
import { KIND_OF_NOUN } from "./nouns";
import { after, before, fits } from "./pattern";
import { rule } from "./rewording";
import { READERS } from "./slots/all";
import { isScope } from "./slots/targets";
import { readStatement } from "./statements/clause";
import { firstParaphrases, lastParaphrases, type Paraphraser } from "./statements/paraphrases";
import { isCapitalised, say, type Token } from "./tokens";
import { plainerRuns } from "./wordings/runs";

export const LONGEST_CLAUSE = 60;
const LONGEST_FRONTED = 16;

const JOIN = ",|and|then|but|&|followed by|as well as";
/** What follows one of these is the result of what went before. */
const RESULT =
  ":|→|->|=>|-|–|—|so [that]|[in order] to (verify|check|confirm|ensure|validate|make sure)|[in order] to see|which";
/** What follows one of these is shown by what went before. */
const SHOWING = "with|showing|displaying|containing|having";
const BY_HAND = /^(click|tap|press|hit|tick|untick|uncheck|choose|pick|enter|hover)s?$/;
const CONTRAST = "instead of|rather than";

const FIELD = "(field|box|input)";
const PREFILLED = "[already] (prefilled|pre-filled|filled in|entered)";
/** What a form may open with. */
const FILLED_IN = [
  rule(`(an empty {name} ${FIELD}|the {name} ${FIELD} (empty|blank))`, "the {name} field is empty"),
  rule(`{value} [${PREFILLED}|already] in the {name} ${FIELD}`, "the {name} field equals {value}"),
  rule(`{value} ${PREFILLED} (as|in) [the] {name}`, "the {name} field equals {value}"),
  rule(`[the] {name} [${FIELD}] (${PREFILLED} (as|with)|[already] set to) {value}`, "the {name} field equals {value}"),
];

type Run = Setting & { previous?: Clause; scope?: Target; deadEnds: Set<number> };

export function withoutFillers(tokens: Token[]): Token[] {
  const [rest] = after("(<filler>) [,]|,|&|followed by|as well as", tokens);
  // "Next button" and "First name" start with no filler.
  const isName =
    fits("next|first|just", tokens.slice(0, 1)) &&
    after(",|<actor>|<go>|<click>|<type>|<fill>|<select>|<verify>", tokens.slice(1)).length === 0;
  return rest?.length && !isName ? withoutFillers(rest) : tokens;
}

/** 'Should display "A"' is said of the page. So is 'it shows an error "A"', where "it" could be nothing else. */
function ofPage(tokens: Token[]): Token[][] {
  const [shows] = after("it", tokens).filter((rest) =>
    rest.some((_, at) => after("<message>|dialog|toast", rest.slice(at)).length > 0),
  );
  const predicate = shows ?? tokens;
  const isSubjectless =
    after("[should|must|will] [not] (show*|display*|open*|close*|redirect*|take*)", predicate).length > 0;
  return isSubjectless ? [[...say("the page"), ...predicate]] : [];
}

function readFirst(wordings: Token[][], setting: Setting, fitting = (_: Clause): boolean => true): Clause | undefined {
  for (const tokens of wordings) {
    const clause = readOne(tokens, setting);
    if (clause && fitting(clause)) return clause;
  }
}

/** 'The dialog opens with an "OK" button', 'the user lands on /home with the message "Hello"'. */
function readShown(tokens: Token[], { context, previous }: Run): Clause | undefined {
  const last = plainSteps(previous?.steps ?? []).at(-1);
  // What is "not saved, with an error" has that error all the same.
  const isOutcome = last?.kind === "outcome" || last?.kind === "signedIn";
  if (!previous?.isCheck || !last || (isNegated(last) && !isOutcome)) return;
  const [subject] = targetsOf(last);
  const isPage = /^(address|title)$/.test(traitsOf(last).reads ?? "") || subject?.isPage || isOutcome;
  const holder = last.kind === "presence" && subject && isScope(subject) ? subject : undefined;
  if (!isPage && !holder) return;
  const things = before("<shown>|(in|on) it", tokens)[0] ?? tokens;
  const isOf = (kinds: RegExp) => (one: Clause) => plainSteps(one.steps).every(({ kind }) => kinds.test(kind));
  const entries = FILLED_IN.flatMap((reword) => reword(tokens));
  const loose = isCapitalised(things[0]) ? context.loose : undefined;
  const clause =
    entries.length > 0
      ? readFirst(entries, { context, isExpected: true }, isOf(/^value$/))
      : readFirst(
          [[...say("the page shows"), ...things]],
          { context: { ...context, loose }, isExpected: true },
          isOf(/^(text|presence|message)$/),
        );
  if (!clause) return;
  // A form's message may stand over the whole page.
  const isInside =
    holder && !(holder.kind === "form" && after("[the|a|an] [error|warning] (message|error|warning)", things)[0]);
  const steps = isInside ? inPlace(clause.steps, holder) : clause.steps;
  return steps && { ...clause, steps };
}

/** "I clicked and typed" goes on with deeds. Someone or something new after "and" is told of, and not told what to do. */
function roleAfter(previous: Clause, tokens: Token[]): ClauseRole | undefined {
  const isNew = !previous.hasActor && withoutActor(tokens).length > 1;
  const isState = tokens.some(({ word }) => /^(am|is|are|was|were|been|gets)$/.test(word));
  return previous.isCheck || isNew || isState ? "result" : previous.hasActor ? "deed" : undefined;
}

/** One clause of a run, with the word that links it to the one before. */
function readLinked(tokens: Token[], run: Run): Clause | undefined {
  const { context, isExpected, previous } = run;
  const asCheck = { context, isExpected: true };
  if (!previous)
    return (
      readOne(tokens, run) ?? (isExpected || run.role === "result" ? readFirst(ofPage(tokens), asCheck) : undefined)
    );

  const [shown] = after(SHOWING, tokens);
  if (shown) return readShown(shown, run);
  // Only a statement takes this, with the count that it follows.
  if (fits("including", tokens.slice(0, 1))) return;
  const [other] = after(CONTRAST, tokens);
  if (other) return previous.isCheck ? readFirst(completions([...say("not"), ...other], previous), asCheck) : undefined;
  const [result] = after(`(${RESULT}) [that]`, tokens);
  if (result) {
    // 'Click "Open" to confirm "A"' may check nothing, so a result has a verb of its own.
    const isStated = (clause: Clause): boolean => !clause.isOpenEnded || tokens.at(-result.length - 1)?.word === "see";
    return previous.isCheck ? undefined : readFirst([result, ...ofPage(result)], asCheck, isStated);
  }

  const isAlike = (whole: Clause): boolean =>
    whole.isCheck ? !whole.isOpenEnded : plainSteps(whole.steps)[0]?.kind === plainSteps(previous.steps)[0]?.kind;
  return (
    readOne(tokens, { context, isExpected, role: roleAfter(previous, tokens) }) ??
    readFirst(
      completions(tokens, previous, Boolean(context.loose)),
      { context, isExpected: previous.isCheck },
      isAlike,
    ) ??
    (previous.isCheck || !fits("it", tokens.slice(0, 1)) ? undefined : readFirst(ofPage(tokens), asCheck))
  );
}

/** A statement that is said more plainly by one or several others. */
function readParaphrased(
  all: Token[],
  { context, previous, scope }: Run,
  paraphrases: Paraphraser,
): Clause | undefined {
  const isDependent = fits("with|headed|titled", all.slice(0, 1));
  if (scope || context.isSetUp === true || (isDependent && !previous?.isCheck)) return;
  const [verified] = after("[<actor>] <verify>", all);
  for (const tokens of paraphrases(verified ?? all, context)) {
    const steps = readRun(tokens, { context, isExpected: true, deadEnds: new Set() });
    if (steps && plainSteps(steps).every(isCheck))
      return { steps, tokens: [], isCheck: true, hasVerb: verified !== undefined };
  }
}

/** Where a clause that starts these tokens may end, the longest first, so that a list is not cut at its "and". */
function endsOf(tokens: Token[]): number[] {
  const starts = (pattern: string, at: number): boolean =>
    !isCapitalised(tokens[at]) && after(pattern, tokens.slice(at)).length > 0;
  const isJoin = (at: number): boolean => after(JOIN, tokens.slice(at)).length > 0;
  // A new verb ends a clause, except in 'In the search box, type "mug"'.
  const nextVerb = tokens.findIndex(
    (_, at) => isJoin(at) && fits("click*|type*|verify*|select*|press*", tokens.slice(at + 1, at + 2)),
  );
  const isFronted = fits("in|into|from|for|under|on|to|using|without", tokens.slice(0, 1));
  const last = Math.min(nextVerb < 0 || isFronted ? tokens.length : nextVerb, LONGEST_CLAUSE);
  const isEnd = (at: number): boolean =>
    at === tokens.length || (!isJoin(at - 1) && (isJoin(at) || starts(`${RESULT}|${SHOWING}|${CONTRAST}`, at)));
  return Array.from({ length: last }, (_, index) => last - index).filter(isEnd);
}

function continuing(clause: Clause, rest: Token[], run: Run): Step[] | undefined {
  const { context, previous } = run;
  if (previous?.isOpenEnded && clause.isCheck && !clause.hasVerb) return;
  // A bare name after an order is one more of its names.
  const isOrder = (step: Step): boolean => step.kind === "order" || (step.kind === "fact" && step.next !== undefined);
  if (clause.isOpenEnded && plainSteps(previous?.steps ?? []).some(isOrder)) return;
  // The place in 'In the dialog, click "OK" and verify…' is for the action; the dialog may be gone by the check.
  const followsAction = clause.isCheck && previous && !previous.isCheck;
  const scope = followsAction ? undefined : run.scope;
  // A row is still there, so the check may be meant for it or for the page.
  const isUnplaced = plainSteps(clause.steps).some((step) => step.kind === "text" && !step.scope);
  const lasts = run.scope && !/^(dialog|popup|menu|form|calendar|frame)$/.test(run.scope.kind ?? "");
  if (followsAction && isUnplaced && lasts) return;
  const isPatient = !clause.hasVerb && plainSteps(previous?.steps ?? []).some((step) => "patient" in step);
  const placed = scope ? inPlace(clause.steps, scope, previous?.isCheck === false) : clause.steps;
  if (!placed) return;
  const steps = mapSteps(placed, (step) => ({ ...step, ...(isPatient && { patient: true }) }));
  const hasActor = clause.hasActor || (!clause.isCheck && previous?.hasActor);
  const next = { ...run, context: following(context, steps), previous: { ...clause, steps, hasActor }, scope };
  const others = rest.length > 0 ? readRun(rest, next) : [];
  return others && [...steps, ...others];
}

function recordFor(tokens: Token[], context: Context): Target | undefined {
  const name = fits("for", tokens.slice(0, 1)) ? READERS.text(tokens.slice(1), context) : undefined;
  return name && { name, quoted: true, kind: "item" };
}

/** "In the form on the home page, …" names the page first, and then the place for all its clauses. */
const ON_PAGE = rule("in {place} on the {name} page , {rest}", "the {name} page in {place} , {rest}", {
  name: (span) => span.length === 1,
});

function readOnNamedPage(tokens: Token[], run: Run): Step[] | undefined {
  const arrival = stepsToBeOn(tokens.slice(0, 3), false, run);
  const steps = arrival && readRun(tokens.slice(3), { ...run, context: following(run.context, arrival) });
  return arrival && steps && !steps.some(isCheck) ? [...arrival, ...steps] : undefined;
}

function readRun(tokens: Token[], run: Run): Step[] | undefined {
  const steps = readFromFirstClause(tokens, run);
  const form = steps && formNamedIn(withoutFillers(tokens));
  return form ? inForm(steps, form) : steps;
}

function readFromFirstClause(all: Token[], given: Run): Step[] | undefined {
  const { context, deadEnds } = given;
  if (deadEnds.has(all.length) || isSpent()) return;
  const bare = withoutFillers(all);
  // "Check that A, and that B".
  const isResumed = given.previous?.isCheck && bare.length < all.length && bare[0]?.word === "that";
  const tokens = isResumed && !READERS.target(bare.slice(0, 2), context) ? bare.slice(1) : bare;
  const isThen = all.slice(0, all.length - bare.length).some(({ word }) => word === "then");
  const run = isThen ? { ...given, scope: undefined } : given;
  // A long run of fields and values is no one clause, and trying it as one would use up the effort.
  const isForm = tokens.length > 20 && after("<type>|<fill>|set*", run.previous?.tokens ?? tokens).length > 0;
  const ends = isForm ? endsOf(tokens).toReversed() : endsOf(tokens);
  const [onPage] = run.previous || run.isExpected ? [] : ON_PAGE(tokens);
  const there = onPage && readOnNamedPage(onPage, run);
  if (there) return there;
  for (const other of run.isExpected ? [] : plainerRuns(tokens)) {
    const steps = readRun(other, { ...run, deadEnds: new Set() });
    if (steps) return steps;
  }
  // Bare words with "and" are taken for a list only if they are not two clauses.
  const readers = [
    (words: Token[]) => readParaphrased(words, run, firstParaphrases),
    ...(context.restates ? [readStatement] : []),
    readLinked,
    readSpread,
    (words: Token[]) => readParaphrased(words, run, lastParaphrases),
  ];
  for (const read of readers)
    for (const end of ends) {
      const clause = read(tokens.slice(0, end), run);
      const steps = clause && continuing(clause, tokens.slice(end), run);
      if (steps) return steps;
    }

  for (let end = Math.min(tokens.length - 1, LONGEST_FRONTED); end > 1; end--) {
    const start = tokens.slice(0, end);
    // In "Under Tags click None, then tick Red", the place does not hold the first deed.
    if (start.slice(2).some(({ text }) => BY_HAND.test(text))) continue;
    // In 'In the "Billing" section, …', the noun is the place's.
    if (KIND_OF_NOUN.has(tokens[end]?.word ?? "") && tokens[end + 1]?.word === ",") continue;
    const place = trying(1, () => READERS.place(start, context) ?? recordFor(start, context));
    const steps = place && readRun(tokens.slice(end), { ...run, previous: undefined, scope: place });
    if (steps) return steps;
  }
  deadEnds.add(all.length);
}

/** The steps of all the clauses, or undefined if any is not understood. */
export function readClauses(tokens: Token[], setting: Setting): Step[] | undefined {
  return readRun(tokens, { ...setting, deadEnds: new Set() });
}
