import type { Explorer } from "./explore-map";
import type { SaidTerm } from "./find-term";
import { fitOfLabel } from "./fit-of-label";
import { meetsBound } from "./meets-bound";
import { objectionAt } from "./objection-at";
import { textPattern } from "./text-pattern";
import type { SaidFact, Weighed } from "./weigh-fact";

/** Whether a dropdown offers what a fact says. With no `name`, it is the one that offers any of that. */
export function weighOptions(page: Explorer, fact: SaidFact, name?: string): Weighed {
  const { tally, subject, next, details = [], position, not } = fact;
  const wanted = [tally?.names ?? [], subject ?? [], next ?? []].flat();
  const isCalled = (label: string, { ways }: SaidTerm) =>
    ways.some(({ text }) =>
      [label, label.replace(/ \(.*\)$/, "")].some((one) => textPattern(text, "all", "i").test(one)),
    );
  const isLike = (label: string, { ways }: SaidTerm) =>
    ways.some(({ text }) => textPattern(text, "part", "i").test(label));

  const fitOf = fitOfLabel(name ?? "", page.topics);
  const [list, rival] = page.blocks.filter(
    (block) =>
      block.options &&
      block.kinds.includes("entry") &&
      (name
        ? (fitOf(block.name ?? "") ?? 2) < 2
        : block.options.some(({ label }) => wanted.some((term) => isCalled(label, term)))),
  );
  if (!list?.options || rival) return objectionAt(page, `No one dropdown goes by "${name ?? "these options"}".`, false);
  const all = list.options.map(({ label }) => label);
  const offered = list.options.flatMap(({ label, isIdle }) => (isIdle ? [] : label));
  const object = (reason: string, isFalse: boolean): Weighed => ({
    objection: { reason, isFalse, actual: all.map((label) => `"${label}"`).join(", ") },
  });

  const places = wanted.map((term) => offered.findIndex((label) => isCalled(label, term)));
  for (const [index, term] of wanted.entries()) {
    const [words, isOffered] = [`"${term.ways[0]?.text}"`, places[index] !== -1];
    if (!isOffered && all.some((label) => isLike(label, term)))
      return object(`${words} is not offered, but something much like it is there.`, false);
    if (isOffered === Boolean(not))
      return object(`${words} is ${not ? "" : "not "}offered.`, isOffered || term.is !== "described");
  }
  const [own = -1, later = -1] = places;
  if (!details.every((term) => isLike(offered[own] ?? "", term))) return object("An option has only its name.", false);
  if (next && later < own) return object("They come in another order.", true);
  // Whether "Choose one" counts is the tester's view.
  const isAll = all.length === offered.length;
  if (position && offered.at(position > 0 ? position - 1 : position) !== offered[own])
    return object(`It is option ${own + 1} of ${offered.length}.`, isAll);
  const holdsFor = ({ length }: string[]) => !tally || meetsBound(tally.how, length - Number(tally.number));
  return holdsFor(offered) ? {} : object(`It offers ${offered.length}.`, tally?.names !== undefined || !holdsFor(all));
}
