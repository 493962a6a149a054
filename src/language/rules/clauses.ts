// Reads one clause: a single action or check, as it stands or else in a plainer wording.

import { mapSteps, oneOf } from "../../model/readings";
import { type Step, targetsOf, withTarget } from "../../model/step";
import type { Context } from "./context";
import { type ClauseRole, imperatives, withoutActor } from "./deeds";
import { isSpent, trying } from "./effort";
import { type Fit, fitForms } from "./fit";
import type { Form } from "./form";
import { ACTION_FORMS, CHECK_FORMS } from "./forms/all";
import { LAST_RESORTS } from "./forms/deeds";
import { BARE_CHECK } from "./forms/presence-checks";
import { unlessMisfit } from "./misfits";
import { after, fits } from "./pattern";
import { inTurn, type Rewording } from "./rewording";
import { duration } from "./slots/values";
import { isCapitalised, say, type Token } from "./tokens";
import { basesOf } from "./verbs";
import { CHECK_WORDINGS, TERSE_WORDINGS } from "./wordings/checks";
import { DEED_WORDINGS, PURPOSE } from "./wordings/deeds";
import { AUXILIARIES } from "./words";

export type Clause = {
  steps: Step[];
  /** None for a statement that was read by its parts. */
  form?: Form;
  isOpenEnded?: boolean;
  /** Without "I" or "verify that", so that the next clause can borrow its start. */
  tokens: Token[];
  isCheck: boolean;
  /** False for a check that is a plain statement. */
  hasVerb: boolean;
  /** It says who acts. */
  hasActor?: boolean;
};

/** In an Expected block only checks are read: "Open orders: 3" is no instruction there. */
export type Setting = { context: Context; isExpected?: boolean; role?: ClauseRole };

/** Which wordings of a clause are tried. */
type Extent = "as it stands" | "reworded" | "all";
type Attempt = (tokens: Token[], setting: Setting, extent: Extent) => Clause | undefined;

const FORMS = {
  actions: Object.values(ACTION_FORMS).flat(),
  lastResorts: LAST_RESORTS,
  checks: Object.values(CHECK_FORMS).flat(),
  checksOrBare: [...Object.values(CHECK_FORMS).flat(), BARE_CHECK],
};

const [rewordDeed, rewordCheck, rewordTerse] = [inTurn(DEED_WORDINGS), inTurn(CHECK_WORDINGS), inTurn(TERSE_WORDINGS)];

function firstOf<Item, Found>(items: Item[], read: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = read(item);
    if (found) return found;
  }
}

/** The first wording that fits. Where unquoted words are read freely, each that fits is a reading. */
function fitAny(forms: keyof typeof FORMS, wordings: Token[][], context: Context): Fit | undefined {
  const fit = (tokens: Token[]): Fit | undefined =>
    trying(tokens.length, () => unlessMisfit(forms, tokens, context, () => fitForms(FORMS[forms], tokens, context)));
  if (!context.loose) return firstOf(wordings, fit);
  const all = wordings.flatMap((tokens) => fit(tokens) ?? []);
  const steps = oneOf(all.map(({ steps }) => steps));
  return all[0] && steps && { ...all[0], steps };
}

function wordingsOf(tokens: Token[], reword: Rewording, extent: Extent): Token[][] {
  return [...(extent === "reworded" ? [] : [tokens]), ...(extent === "as it stands" ? [] : reword(tokens))];
}

/** In "Click Upgrade to continue" the purpose may be part of the name, so the page is asked for that first. */
function withShorterName(fit: Fit, context: Context): Fit {
  const [step, more] = fit.steps;
  const [whole] = step && !more ? targetsOf(step) : [];
  const isPurpose = (rest: Token[]): boolean =>
    fit.tokens.length - rest.length > 2 || fits("continue|proceed|submit|confirm|save|login", fit.tokens.slice(-1));
  const shorter =
    whole && !whole.quoted ? fitAny("actions", PURPOSE(fit.tokens).filter(isPurpose), context) : undefined;
  const [own] = shorter?.steps.length === 1 ? targetsOf(shorter.steps[0] as Step) : [];
  return step && own && shorter?.steps[0]?.kind === step.kind
    ? { ...fit, steps: [withTarget(step, { ...own, whole })] }
    : fit;
}

const isStatement = (tokens: Token[]): boolean =>
  tokens.slice(1).some((token) => /^(is|are|was|were|should|must)$/.test(token.word) && !isCapitalised(token));

const readDeed: Attempt = (all, { context, isExpected, role }, extent) =>
  firstOf(isExpected ? [] : imperatives(all, role), (tokens) => {
    const wordings = wordingsOf(tokens, rewordDeed, extent).filter((one) => one === tokens || !isStatement(one));
    const fit = fitAny("actions", wordings, context);
    const hasActor = withoutActor(all).length > 1;
    return fit && { ...withShorterName(fit, context), tokens, isCheck: false, hasVerb: true, hasActor };
  });

function readLastResort(all: Token[], { context, isExpected, role }: Setting): Clause | undefined {
  if (isExpected || role === "result") return;
  return firstOf(imperatives(all, role), (tokens) => {
    const fit = fitAny("lastResorts", [tokens], context) ?? fitAny("lastResorts", rewordDeed(tokens), context);
    return fit && { ...fit, tokens, isCheck: false, hasVerb: true, hasActor: withoutActor(all).length > 1 };
  });
}

/** "The user is redirected" has an actor; "the user menu is shown" has none. */
function isOfActor([verb]: Token[]): boolean {
  const word = verb?.word ?? "";
  const isVerb = (base: string): boolean =>
    /^(see|land|end|receive|notice|observe|navigate|return|redirect|take)$/.test(base);
  return (AUXILIARIES.has(word) && word !== "to") || [word, ...basesOf(word)].some(isVerb);
}

/** `isTerse`: the line has said that this is a check, so it may leave out its verb. */
function readCheck(
  all: Token[],
  context: Context,
  extent: Extent,
  isTerse: boolean,
  allowsBare = isTerse,
): Clause | undefined {
  // 'You get "A"' does not say what something called "you" has become.
  const isPersonal = after("(i|you|we) (get|got)", all).length > 0;
  const predicates = withoutActor(all).filter((rest) => (rest.length === all.length ? !isPersonal : isOfActor(rest)));
  return firstOf(predicates, (tokens) => {
    const wordings = wordingsOf(tokens, isTerse ? rewordTerse : rewordCheck, extent);
    const isBare = allowsBare && tokens.length === all.length;
    const fit = fitAny(isBare && extent !== "reworded" ? "checksOrBare" : "checks", wordings, context);
    return fit && { ...fit, tokens, isCheck: true, hasVerb: false };
  });
}

const LEAD = "[should|must|will|can|(need*|want*) to]";

const readVerified: Attempt = (all, { context, isExpected }, extent) =>
  firstOf(withoutActor(all), (tokens) =>
    firstOf(after(`${LEAD} <verify> [<verify>]`, tokens), (rest) => {
      const mayBeDeed = fits(`${LEAD} (check*|confirm*|note*)`, tokens.slice(0, tokens.length - rest.length));
      const clause = readCheck(rest, context, extent, true, !mayBeDeed || Boolean(isExpected));
      return clause && { ...clause, hasVerb: true };
    }),
  );

function patiently(clause: Clause, patient: true | number): Clause {
  const steps = mapSteps(
    clause.steps,
    (step) => ({ ...step, patient, ...(step.kind === "text" && step.not && { fades: true }) }) as Step,
  );
  return { ...clause, steps };
}

const readAwaited: Attempt = (all, { context }, extent) => {
  const awaited = imperatives(all).flatMap((tokens) => after("wait* (for|until|till)", tokens));
  const clause = firstOf(awaited, (rest) => readCheck(rest, context, extent, true));
  return clause && patiently({ ...clause, hasVerb: true }, true);
};

/** A verb whose object was not understood must not become part of a name. */
const readStatement: Attempt = (all, { context, isExpected = false, role }, extent) =>
  after(isExpected ? "<verify>|wait*" : "<verify>|wait*|click|press|tap", all).length === 0
    ? readCheck(all, context, extent, isExpected || role === "result", isExpected)
    : undefined;

/** The clause without "within 10 seconds" or "wait up to 10 seconds", and that time. */
function withoutLimit(tokens: Token[]): { rest: Token[]; ms?: number }[] {
  const [limit = []] = after("[<actor>] wait* (up to|at most)", tokens);
  const cut = limit.findIndex(({ word }) => /^(for|until)$/.test(word));
  if (cut > 0) return [{ rest: [...say("wait"), ...limit.slice(cut)], ms: duration(limit.slice(0, cut)) }];
  const at = tokens.findLastIndex(({ word }) => word === "within");
  if (at !== 0) return at > 0 ? [{ rest: tokens.slice(0, at), ms: duration(tokens.slice(at + 1)) }] : [];
  return [2, 3].map((end) => ({ rest: after("[,]", tokens.slice(end))[0] ?? [], ms: duration(tokens.slice(1, end)) }));
}

// 'Check "A" is shown' is a check even where its words could be a name to tick.
const ATTEMPTS = [readVerified, readDeed, readAwaited, readStatement];

/** The next line says what is to be seen. */
const LOOKS_ON =
  "[<actor>] (observe*|check*|verify*|see*|wait* for) (the (result|results|outcome|page|screen|behaviour|behavior|output)|what happens)|observe";

export function readClause(tokens: Token[], setting: Setting): Clause | undefined {
  if (isSpent()) return;
  if (setting.context.precedesResult && !setting.isExpected && fits(LOOKS_ON, tokens))
    return readClause(say("wait for the page to load"), setting);
  // In "Confirm password field is empty", the first word may be the verb or the name.
  const mayBeName = after("confirm (button|password|email)", tokens).length > 0;
  if (mayBeName)
    return tokens.slice(2, 4).some(({ word }) => /^(:|with|as)$/.test(word))
      ? readDeed(tokens, setting, "all")
      : undefined;
  const timed = firstOf(withoutLimit(tokens), ({ rest, ms }) => {
    const clause = ms ? readClause(rest, setting) : undefined;
    return ms && clause?.isCheck ? patiently(clause, ms) : undefined;
  });
  const tried = (context: Context, extent: Extent): Clause | undefined =>
    unlessMisfit(`${extent} ${setting.isExpected} ${setting.role}`, tokens, context, () =>
      firstOf(ATTEMPTS, (attempt) => attempt(tokens, { ...setting, context }, extent)),
    );
  const strict = setting.context.loose ? { ...setting.context, loose: undefined } : setting.context;
  return (
    timed ??
    tried(strict, "as it stands") ??
    tried(strict, "reworded") ??
    (setting.context.loose && (tried(setting.context, "all") ?? readLastResort(tokens, setting)))
  );
}
