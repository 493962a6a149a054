import { ancestry } from "./ancestry";
import type { Candidate } from "./collections-in";
import type { DrawnText } from "./index-drawn-text";
import { isOfOneMake } from "./is-of-one-make";
import { isPluralName } from "./is-plural-name";
import { makeOf } from "./make-of";
import { type Rating, rateCollection } from "./rate-collection";
import { stemsOf } from "./stems-of";

/** What a line says of a collection: its word for one item, a part that they have, and texts that some show. */
export type Sought = { noun?: string; part?: string; holding?: string[] };
/** `groups` are of one make, and so one collection. `isNamed`: more speaks for it than that there is no other. */
export type Choice = { groups: Candidate[]; title?: string; isNamed: boolean };

/** Runs in the page. The collections that fit a line best. */
export function chooseCollections(
  all: Candidate[],
  { noun = "item", part, holding }: Sought,
  roots: Element[],
  drawn: DrawnText,
): Choice[] {
  const general = stemsOf("row record line card tile item entry result list table element");
  const words = stemsOf(noun);
  const own = words.filter((word) => !general.includes(word));
  const isScoped = !roots[0]?.matches("html");
  const wholes = all.filter((one) => !one.isLayout && (one.form !== "lone" || one.isCardLike));
  const items = new Set(wholes.flatMap(({ members }) => members));
  const rated = all.flatMap((one) => rateCollection(one, { words, own, general }, { roots, items, drawn }) ?? []);

  let pool = rated.filter(({ isWeak }) => !isWeak);
  const prefer = (test: (one: Rating & Candidate) => boolean) => {
    const preferred = pool.filter((one) => test({ ...one, ...one.candidate }));
    if (preferred.length > 0) pool = preferred;
  };
  const isCard = /\b(card|tile)/.test(noun);
  const preferByContent = () => {
    const shows = (one: Element) =>
      holding?.some((text) => drawn.textOf(one).toLowerCase().includes(text.toLowerCase()));
    const isPart = (header: Element) => stemsOf(drawn.textOf(header)).join() === stemsOf(part ?? "").join();
    if (holding) prefer(({ members }) => members.some(shows));
    if (part && !isCard) prefer(({ headers }) => headers.some(isPart));
  };
  if (own.length === 0) preferByContent();
  if (words.includes("row")) prefer(({ form }) => form === "rows");
  if (isCard) prefer(({ form, isRich }) => form !== "rows" && isRich);
  // Filters, banners and summaries stand under the same heading as the things that they are about.
  const real = pool.filter(({ candidate, isMenu }) => candidate.isRich && candidate.form !== "lone" && !isMenu);
  if (real.some(({ fit }) => fit > 0)) prefer(({ isMenu }) => !isMenu);
  prefer(({ form, title }) => form !== "lone" || !real.some((other) => other.title === title));
  prefer(({ isLayout }) => !isLayout || !real.some(({ isMarked, candidate }) => isMarked && !candidate.isLayout));
  const best = Math.max(0, ...pool.map(({ fit }) => fit));
  prefer(({ fit }) => fit === best);
  preferByContent();
  prefer(({ isMarked }) => isMarked);
  prefer(({ isMenu }) => !isMenu);
  prefer(({ members, form }) => members.length > 0 || form === "rows");
  prefer(({ form, isRich }) => form !== "blocks" || isRich);
  if (best < 2) prefer(({ form }) => form !== "lone");
  if (!holding) prefer(({ isRich }) => isRich);

  if (best === 0 && own.length > 0) {
    // "Overdue tasks" are only some of the tasks, and what stands elsewhere than under "Products" is something else.
    const headings = isScoped ? [] : [...document.querySelectorAll("h1, h2, h3, h4, [role=heading]")];
    const isElsewhere = (heading: Element) =>
      own.every((word) => stemsOf(drawn.textOf(heading)).includes(word)) &&
      !ancestry(heading).some((one) => items.has(one));
    if (own.length > 1 || headings.some(isElsewhere)) return [];
  }

  // Plain lines under "Tips" may be no tasks, though the page is about those.
  const [only, other] = pool;
  if (best === 1 && only && !other && !only.candidate.isRich && isPluralName(only.title))
    if (!stemsOf(only.title).some((word) => general.includes(word))) return [];

  const coreOf = (element: Element): Element =>
    element.childElementCount === 1 && drawn.sizeOf(element) > 1 ? coreOf(element.children[0] as Element) : element;
  const isSame = (one: Candidate, other: Candidate) => {
    const [first, second] = [one.members[0], other.members[0]];
    const titles = ({ headers }: Candidate) => headers.map(drawn.textOf).join();
    if (!first || !second || titles(one) !== titles(other) || !one.isRich) return false;
    if (one.holder.contains(second) || other.holder.contains(first)) return false;
    return isOfOneMake(makeOf(coreOf(first)), makeOf(coreOf(second)));
  };
  const choices: Choice[] = [];
  for (const { candidate, title } of pool) {
    const isTaken = (one: Candidate) =>
      one === candidate || (one.form === "lone" && one.members[0]?.contains(candidate.holder));
    if (choices.some(({ groups }) => groups.some(isTaken))) continue;
    // Sections under "Products" are parts of one collection, but "Featured" beside "All products" is another.
    // A place that the line names holds one list, even if subheadings cut it up, as months do.
    const isPartOf = (other: Rating) =>
      other.title === title || (other.fit === 1 && best === 1) || (isScoped && own.length === 0);
    const kin = rated.filter((other) => other.fit >= best && isPartOf(other) && isSame(candidate, other.candidate));
    const joined = [candidate, ...kin.map((other) => other.candidate)];
    const groups = joined.filter(
      (one) => !joined.some((other) => other !== one && other.members.some((member) => member.contains(one.holder))),
    );
    groups.sort((a, b) => all.indexOf(a) - all.indexOf(b));
    const isSure = candidate.form === "rows" && words.includes("row");
    choices.push({ groups, title: title || undefined, isNamed: best > 0 || isScoped || isSure });
  }
  return choices;
}
