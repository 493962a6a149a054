// Why no element fits a target.
import { isOneOf, KINDS, type Kind, TOGGLE, TYPABLE } from "../../../model/element-kinds";
import type { Search } from "../../../model/miss";
import { isMisspelling } from "../../../model/misspelling";
import type { Purpose } from "../../../model/query";
import { isDestructive, isRewording } from "../../../model/rewording";
import { enteredBy, isCheck, type Step } from "../../../model/step";
import { describeTarget, type Target } from "../../../model/target";
import { quoteValue } from "../../../model/value";
import { look } from "../../find";
import type { Hiding } from "../../probe/misses/hidden";
import { type Cause, namesRecordKind } from "./inquiry";
import { wrongPage } from "./wrong-page";

const WANTED: Partial<Record<Purpose, Kind>> = { fill: "field", tick: "checkbox", choose: "dropdown" };
const ACTS_ON: Partial<Record<Purpose, string>> = { fill: TYPABLE, tick: TOGGLE };
/** People call one of these by another's name. A button in the place of a heading is a different page. */
const KINDRED: Kind[][] = [
  ["link", "button", "tab", "menuItem"],
  ["checkbox", "switch", "radio"],
  ["dropdown", "field"],
];
const SORTS: Kind[] = [...KINDRED.flat(), "option", "heading", "image"];

const nounFor = (kind?: Kind): string =>
  kind ? `a ${KINDS[kind].nouns[0]}`.replace(/^a (?=[aeio])/, "an ") : "plain text";
const purposeOf = ({ target, part, purpose }: Search): Purpose => (part === target ? purpose : "scope");
/** The name in "Verify the "Paid" badge is shown" is what the line expects. */
const isExpected = (search: Search): boolean => purposeOf(search) === "presence";
const renamed = (part: Target, changes: Target): Target => ({
  ...part,
  phrase: undefined,
  whole: undefined,
  ...changes,
});

const tooFew: Cause<Search> = async ({ part }, inquiry) => {
  if (!part.ordinal) return;
  const { length } = await inquiry.find({ ...part, ordinal: undefined }, "count");
  if (length > 0 && length < part.ordinal) return { why: `There ${length === 1 ? "is" : "are"} only ${length}.` };
};

const otherSort: Cause<Search> = async (search, inquiry) => {
  const { part } = search;
  const wanted = part.kind ?? WANTED[purposeOf(search)];
  if (!part.name || !wanted || !SORTS.includes(wanted)) return;
  const plain = renamed(part, { kind: undefined });
  const [spot] = await inquiry.find(plain, "point");
  if (!spot) return;
  const { role } = (await inquiry.driver.examine(spot)).facts;
  const kind = SORTS.find((kind) => KINDS[kind].roles?.[0] === role);
  if (kind === wanted) return;
  const why = `${quoteValue(part.name)} is there, but it is ${nounFor(kind)}, not ${nounFor(wanted)}.`;
  if (search.purpose === "tick" && !isCheck(inquiry.step) && isOneOf(kind, "button", "link", "tab")) {
    const click: Step = { kind: "click", target: plain };
    return { why, steps: (await inquiry.isUsable(plain, "click")) ? [click] : undefined };
  }
  const isKindred = KINDRED.some((kinds) => kinds.includes(wanted) && isOneOf(kind, ...kinds));
  return { why, steps: isKindred ? await inquiry.amended(search, renamed(part, { kind })) : undefined };
};

const otherCase: Cause<Search> = async (search, inquiry) => {
  const { part } = search;
  if (!isExpected(search) || !part.quoted) return;
  const [spot] = await inquiry.find({ ...part, quoted: false }, "presence");
  if (spot)
    return { why: `The page writes it another way: ${(await inquiry.driver.examine(spot)).facts.description}.` };
};

/** The elements that could bear a target's name. */
function bearersOf({ kind }: Target, purpose: Purpose): string {
  if (kind === "section" || (!kind && purpose === "scope")) return `${KINDS.heading.css}, legend, ${KINDS.section.css}`;
  if (kind && KINDS[kind].holds) return `${KINDS[kind].css}, :is(${KINDS[kind].css}) *`;
  return kind && purpose === "presence" ? KINDS[kind].css : (ACTS_ON[purpose] ?? "*");
}

const hidden: Cause<Search> = async (search, inquiry) => {
  const { target, part, purpose } = search;
  const hidingsOf = async (one: Target, purpose: Purpose): Promise<Hiding[]> =>
    one.name ? (await inquiry.ask("hiddenNamed", inquiry.queryOf(one), bearersOf(one, purpose))).flat() : [];
  const hidings = await hidingsOf(part, purposeOf(search));
  if (part === target || hidings.length === 0) return inquiry.revealing(hidings);
  // To open a place is of use only if the element is in it.
  const inner = await hidingsOf({ ...target, within: undefined }, purpose);
  const holdsIt = (hiding: Hiding): boolean => inner.some((other) => Bun.deepEquals(other, hiding));
  return inquiry.revealing(hidings.map((hiding) => (holdsIt(hiding) ? hiding : { how: hiding.how })));
};

const elsewhere: Cause<Search> = async (search, inquiry) => {
  const { part } = search;
  if (!part.name || !(part.within ?? part.near)) return;
  const anywhere = { ...part, within: undefined, near: undefined, whole: undefined };
  const spots = await inquiry.find(anywhere, purposeOf(search));
  const around = await Promise.all(spots.slice(0, 3).map((spot) => inquiry.driver.ask(spot, "placesAround", spot.id)));
  const places = around.flatMap(([place]) => (place ? inquiry.targetOf(place) : []));
  if (spots.length === 0) return;
  const others = spots.length > places.length && places.length > 0 ? ["elsewhere"] : [];
  const where = new Intl.ListFormat("en-GB").format([
    ...new Set(places.map((one) => `in ${describeTarget(one)}`)),
    ...others,
  ]);
  const why = `It is there, but ${where || "in another part of the page"}.`;
  // For a check, the place is part of what the line expects.
  if (spots.length > 1 || isCheck(inquiry.step) || part.near || [part.within, places[0]].some(namesRecordKind))
    return { why };
  return { why, steps: await inquiry.amended(search, { ...anywhere, within: places[0] }) };
};

const partOfRecord: Cause<Search> = async (search, inquiry) => {
  const { part } = search;
  if (!namesRecordKind(part) || !part.name || part.partial) return;
  const containing = renamed(part, { partial: true });
  const { length } = await inquiry.find(containing, "scope");
  if (length === 0) return;
  return {
    why: `No ${part.kind} goes by just ${quoteValue(part.name)}, but ${length === 1 ? "one has" : `${length} have`} it in a longer text.`,
    steps: isExpected(search) ? undefined : await inquiry.amended(search, containing),
  };
};

const inOtherTab: Cause<Search> = ({ target, purpose }, inquiry) =>
  inquiry.inOtherTab(async (page) => {
    const { matches, depth } = await inquiry.driver.browsing.read(() => look(page, inquiry.queryOf(target), purpose));
    return depth === 0 && matches.length === 1;
  });

const otherSpelling: Cause<Search> = async (search, inquiry) => {
  const { part } = search;
  if (!part.name) return;
  const name = inquiry.driver.text(part.name);
  const named = (other: string): Target => renamed(part, { name: inquiry.driver.symbolise(other), quoted: true });
  const fitting: string[] = [];
  for (const other of (await inquiry.ask("namesLike", inquiry.queryOf(part))).flat().slice(0, 10)) {
    const [spot] = await inquiry.find(named(other), purposeOf(search));
    // A heading that has the button's words is not the button under another name.
    const isSlip = isMisspelling(name, other);
    if (spot && (isSlip || (await inquiry.driver.examine(spot)).facts.isControl)) fitting.push(other);
  }
  const slip = fitting.find((other) => isMisspelling(name, other));
  const other = slip ?? (fitting.length === 1 ? fitting[0] : undefined);
  if (!other) return;
  const why = slip ? `The page spells it "${slip}".` : `The page has no "${name}", but it has "${other}".`;
  const isSameDeed = isRewording(name, other) && !isDestructive(name) && !isCheck(inquiry.step);
  const isMeant = (slip || isSameDeed) && !isExpected(search) && !namesRecordKind(part);
  if (!isMeant) return { why };
  // An option's target is made from the step's value, and is not itself in the step.
  const isOption = enteredBy(inquiry.step, "option").some((option) => Bun.deepEquals(option, part.name));
  if (!isOption) return { why, steps: await inquiry.amended(search, named(other)) };
  return { why, steps: (await inquiry.isUsable(named(other), search.purpose)) ? [inquiry.choosing(other)] : undefined };
};

const notOpen: Cause<Search> = async ({ part }, inquiry) => {
  const { kind } = part;
  if (!kind || !isOneOf(kind, "dialog", "menu")) return;
  const [open] = await inquiry.find({ kind }, "scope");
  return { why: open ? `A ${kind} is open, but not that one.` : `No ${kind} is open.` };
};

const notDrawnYet: Cause<Search> = async ({ part }, inquiry) => {
  if (isCheck(inquiry.step) || namesRecordKind(part)) return;
  const names = [...new Set((await inquiry.ask("unopened")).flat())].map((name) => `"${name}"`);
  if (names.length === 0 || names.length > 4) return;
  return {
    why: `It may be drawn only once ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names)} is opened.`,
  };
};

/** Surest first. */
export const NO_ELEMENT: Cause<Search>[] = [
  tooFew,
  otherCase,
  hidden,
  otherSort,
  elsewhere,
  partOfRecord,
  inOtherTab,
  otherSpelling,
  notOpen,
  wrongPage,
  notDrawnYet,
];
