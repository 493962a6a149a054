// What any clause may have besides its form's words: a page, a place, or a list where the form has one thing.
import { mapSteps, plainSteps } from "../../model/readings";
import { enters, isNegated, type Step, targetsOf } from "../../model/step";
import { showValue } from "../../model/value";
import { type Choice, choicesIn } from "./any-product";
import { type Clause, readClause, type Setting } from "./clauses";
import { imperatives } from "./deeds";
import { isSpent } from "./effort";
import { inPlace } from "./in-place";
import { spread } from "./lists";
import { after, fits } from "./pattern";
import { READERS } from "./slots/all";
import { isScope } from "./slots/targets";
import { isCapitalised, say, type Token } from "./tokens";

const LONGEST_PLACE = 12;

function joined(clauses: (Clause | undefined)[]): Clause | undefined {
  const last = clauses.at(-1);
  return last && clauses.every(Boolean) ? { ...last, steps: clauses.flatMap((one) => one?.steps ?? []) } : undefined;
}

/** The one page that goes without that noun. */
const isDashboard = (tokens: Token[], at: number): boolean =>
  tokens[at]?.text === "dashboard" && !fits("page|screen", tokens.slice(at + 1, at + 2));

/** "Add any product to the cart" chooses one, and does the deed to that. */
function readChoosing(all: Token[], { context, isExpected, role }: Setting): Clause | undefined {
  if (isExpected || role === "result" || !all.some(({ word }) => /^(product|item)s?$/.test(word))) return;
  const readChoice = ({ choosing, clause }: Choice): Clause | undefined => {
    const deed = readClause(clause, { context });
    return deed && !deed.isCheck ? { ...deed, steps: [...choosing, ...deed.steps] } : undefined;
  };
  return imperatives(all, role)
    .map((tokens) => joined(choicesIn(tokens, context)?.map(readChoice) ?? []))
    .find(Boolean);
}

const readBare = (tokens: Token[], setting: Setting): Clause | undefined =>
  readChoosing(tokens, setting) ?? readClause(tokens, setting);

/** '"A" is shown on the Orders page' says two things: which page it is, and what that shows. */
function readOnPage(tokens: Token[], setting: Setting): Clause | undefined {
  const end = tokens.findIndex(({ word }, at) => /^(page|screen)$/.test(word) || isDashboard(tokens, at));
  const start = tokens
    .slice(0, Math.max(end, 0))
    .findLastIndex((token) => fits("on|in|from", [token]) && !isCapitalised(token));
  const page = tokens.slice(start + 1, end + 1);
  const isEdge =
    start === 0 || end === tokens.length - 1 || after("(with|using) the", tokens.slice(end + 1)).length > 0;
  if (start < 0 || !isEdge || page.length > 6 || fits("<page>", page)) return;
  const rest = start === 0 ? (after("[,]", tokens.slice(end + 1))[0] ?? []) : tokens.toSpliced(start, end + 1 - start);
  const clause = rest.length > 1 ? readBare(rest, setting) : undefined;
  // For a check, "the same page" says that the browser has stayed, which no step shows.
  if (!clause || fits("(the|that|this) same (page|screen)", page)) return clause?.isCheck ? undefined : clause;
  if (clause.isCheck && isDashboard(tokens, end)) return;
  const steps = stepsToBeOn(page, clause.isCheck, setting);
  return steps && { ...clause, steps: [...steps, ...clause.steps] };
}

/** Before any page is open, the page is where the test starts. After that it is checked. */
export function stepsToBeOn(page: Token[], isCheck: boolean, setting: Setting): Step[] | undefined {
  const context = { ...setting.context, loose: undefined };
  const [first, second] = context.done ?? [];
  if (context.isSetUp && !first) return readClause([...say("start on"), ...page], { context })?.steps;
  const name = READERS.pageName(page, context);
  const isHome = showValue(name ?? []) === "home";
  if (name && !isHome && !isCheck) return [{ kind: "goal", to: "at", name }];
  if (!isHome || isCheck) return readClause([...page, ...say("is shown")], { context, isExpected: true })?.steps;
  // Wherever the app's address has led, that is where a tester begins.
  return first && !second && enters(first, "address") ? [] : [{ kind: "page", name: ["home"], isFront: true }];
}

/** 'Set "Quantity" to 2 in the dialog', for a form that has no place of its own there. */
function readPlaced(tokens: Token[], setting: Setting): Clause | undefined {
  for (let cut = tokens.length - 2; cut > Math.max(1, tokens.length - LONGEST_PLACE); cut--) {
    const place = READERS.place(tokens.slice(cut), setting.context);
    const clause = place && isScope(place) && !place.below ? readClause(tokens.slice(0, cut), setting) : undefined;
    if (!place || !clause) continue;
    const namesElements = plainSteps(clause.steps).every((step) => targetsOf(step).length > 0 && !isNegated(step));
    const steps = namesElements && inPlace(clause.steps, place);
    if (steps) return { ...clause, steps };
  }
}

export function readSpread(tokens: Token[], setting: Setting): Clause | undefined {
  const list = spread(tokens);
  const clause = list && joined(list.clauses.map((one) => readSingle(one, setting)));
  if (!list || !clause) return;
  const steps = plainSteps(clause.steps);
  if (list.isEither && !(clause.isCheck && steps.every((step) => isNegated(step) && step.kind !== "state"))) return;
  if (clause.isCheck) {
    const isSeparable = steps.every(({ kind }) => /^(presence|text|value|state|message)$/.test(kind));
    return isSeparable && (list.isSeveral || (list.isSubject && list.isQuoted)) ? clause : undefined;
  }
  // Two values for one field would leave only the last in it.
  const subjects = clause.steps.map((step) =>
    JSON.stringify(mapSteps([step], (one) => (one.kind === "fill" ? { ...one, value: [] } : one))),
  );
  const isSure = list.isSeveral || list.isQuoted || steps.every(({ kind }) => kind === "fill");
  return isSure && new Set(subjects).size === subjects.length ? clause : undefined;
}

function readSingle(tokens: Token[], setting: Setting): Clause | undefined {
  if (isSpent()) return;
  return readOnPage(tokens, setting) ?? readBare(tokens, setting) ?? readPlaced(tokens, setting);
}

export function readOne(tokens: Token[], setting: Setting): Clause | undefined {
  return readSingle(tokens, setting) ?? (spread(tokens)?.isSeveral ? readSpread(tokens, setting) : undefined);
}
