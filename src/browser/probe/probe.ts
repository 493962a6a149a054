// What zibby can ask of a page.

import { distance } from "fastest-levenshtein";
import { INPUT, KINDS, type Kind } from "../../model/element-kinds";
import { nameKey } from "../../model/name-key";
import type { Facts, Level, Naming, Purpose, Query, Sighting } from "../../model/query";
import { hasVirtualList } from "../portable/has-virtual-list";
import { lookOfStandIn } from "../portable/look-of-stand-in";
import { textPattern } from "../portable/text-pattern";
import { whereaboutsOf } from "../portable/whereabouts-of";
import { type Box, boxOfText, boxOnceInView, inViewport, reveal, revealText, scrollBack } from "./boxes";
import { survey, topics } from "./candidates";
import { choices } from "./choices";
import { consentChoiceOver, isInBanner } from "./consent";
import { controlNames, controlsWith } from "./control-names";
import { backdropOver, CONTROL, coverOf, isPresent, surfaceOf } from "./controls";
import { asCounter } from "./counters";
import type { Offset } from "./diagrams";
import {
  boxOf,
  closest,
  everythingIn,
  focusedElement,
  holds,
  inOneLook,
  isFloating,
  lineage,
  ownText,
  select,
  textOf,
  view,
} from "./dom";
import { elementOf, entryOf, isConnected, keep, keepElement, newestId } from "./entries";
import { describe, describeInPlace, factsOf } from "./facts";
import { holderOf } from "./holders";
import { hoverHostOf } from "./hover";
import { input } from "./input";
import { areOneLink } from "./likeliest";
import type { Match } from "./match";
import { misses } from "./misses/misses";
import { allNamesOf, markupNamesOf } from "./names";
import { offers, openerOf } from "./offers";
import { numberOf, outline, outlined } from "./outline";
import { pause } from "./own-clock";
import { logFlashes } from "./passing-texts";
import { countable, queriesFor, standsFor, wordsAround } from "./pointing";
import { search } from "./search";
import { stamp } from "./stamps";
import { watchStillness } from "./stillness";
import { plainSortOf, surroundingsOf } from "./surroundings";
import { unrecognised } from "./unrecognised";
import { pathsTo, waysTo, xpathTo } from "./ways";
import { widgets } from "./widgets";

const root = (): Element[] => [document.documentElement];

function sight(query: Query, purpose: Purpose): Sighting {
  const { matches, scopes, depth } = search(query, purpose);
  const scope = scopes.at(-1);
  const isRead =
    purpose === "read" && (!query.kind || !KINDS[query.kind].roles || query.kind === "field" || query.kind === "cell");
  const named = query.name !== undefined && !isRead && query.kind !== "cell";
  return {
    matches: matches.map((match, index) => ({
      id: index < 1_000 ? keep({ match, scopes, query, named }) : newestId(),
      description: index < 5 && match.elements[0] ? describeInPlace(match.elements[0]) : "",
    })),
    rank: matches[0]?.rank ?? [],
    depth,
    scopeId: scope && depth === 0 ? keep({ ...scope, scopes: scopes.slice(0, -1), named: true }) : undefined,
  };
}

/** Each is a function of the probe's, with the arguments that follow an entry's id. */
type Questions = [name: string, ...args: unknown[]][];

function answersAbout(id: number, questions: Questions): unknown[] {
  return questions.map(([name, ...args]) => Reflect.get(probe, name)(id, ...args));
}

export const probe = {
  search(query: Query, purpose: Purpose, questions: Questions = []): Sighting {
    const sighting = inOneLook(() => sight(query, purpose));
    const [only, other] = sighting.matches;
    if (!only || other || sighting.depth > 0) return sighting;
    return { ...sighting, answers: answersAbout(only.id, questions) };
  },

  /** The same questions about an entry, once the page has had a turn. */
  async afterTurn(id: number, questions: Questions): Promise<unknown[]> {
    await pause();
    return answersAbout(id, questions);
  },

  adopt: (element: Element): number => keepElement(element),

  elementsOf: (id: number): Element[] => entryOf(id).match.elements,

  ...input,

  /** All that a query counts, as one entry. */
  gather(query: Query): { id: number; count: number } {
    const { matches, scopes } = inOneLook(() => search(query, "count"));
    const elements = matches.flatMap((match) => match.elements);
    return {
      id: keep({ match: { elements, rank: [] }, scopes, query, named: query.name !== undefined }),
      count: elements.length,
    };
  },

  facts(id: number): Facts & { size: number; box?: Box } {
    const [{ match }, element] = [entryOf(id), elementOf(id)];
    return {
      ...inOneLook(() => factsOf(element)),
      label: match.label,
      shownAs: match.shownAs,
      size: match.elements.length,
      box: inViewport(boxOf(element)),
    };
  },

  boxOnceInView: (id: number): Promise<Box | undefined> => boxOnceInView(elementOf(id)),
  boxOfText,
  reveal: (id: number): Box | undefined => reveal(elementOf(id)),
  revealText,
  scrollBack,

  /** The way down to an entry: its scopes, the row that it shares with an anchor, then itself. */
  levels(id: number): { levels: Level[]; path: string } {
    const { match, scopes, query, named } = entryOf(id);
    const level = (match: Match, query: Query, named: boolean): Level => ({
      id: keep({ match, scopes: [], query, named }),
      ways: [
        ...(query.css ? [[{ by: "css" as const, is: query.css }]] : []),
        ...inOneLook(() => waysTo(match, query.counted ? asCounter(match) : { named, label: match.label })),
      ],
      ordinal: query.ordinal,
      xpath: xpathTo(match.elements),
    });
    const outer = scopes.map((scope) => level(scope.match, scope.query, scope.query.name !== undefined));
    const shared =
      match.shared && !match.shared.elements[0]?.matches("html, body")
        ? [level({ ...match.shared, rank: [] }, {}, true)]
        : [];
    return { levels: [...outer, ...shared, level(match, query, named)], path: pathsTo(match.elements) };
  },

  /** Where an entry's elements stand among those that a locator found. */
  positions(found: Element[], id: number): { total: number; positions: number[] } {
    // With nothing found, Playwright may ask in another frame than the entry's.
    if (found.length === 0) return { total: 0, positions: [-1] };
    return { total: found.length, positions: entryOf(id).match.elements.map((element) => found.indexOf(element)) };
  },

  isConnected,

  ...widgets,

  isVirtual: (id: number): boolean => hasVirtualList(entryOf(id).match.elements.slice(0, 1)),

  unrecognised: (kind: Kind | undefined, scopeId?: number): string[] =>
    unrecognised(kind, scopeId === undefined ? root() : entryOf(scopeId).match.elements),

  surface(id: number): { id: number; through: boolean; offset?: Offset } {
    const { element, through, offset } = surfaceOf(elementOf(id));
    watchStillness(element);
    return { id: element === elementOf(id) ? id : keepElement(element, entryOf(id)), through, offset };
  },

  lookOfStandIn: (id: number): string | undefined => lookOfStandIn([elementOf(id)]),

  cover(id: number, only?: "backdrop"): string | undefined {
    const cover = only ? backdropOver(elementOf(id)) : coverOf(elementOf(id));
    return cover && describe(cover);
  },

  /** The one element of a sort in or around an entry, such as the file input of a drop area. */
  companion(id: number, css: string, reach: number): number | undefined {
    const found = lineage(elementOf(id))
      .slice(0, reach + 1)
      .map((around) => select([around], css))
      .find((all) => all.length);
    return found?.length === 1 && found[0] ? keepElement(found[0]) : undefined;
  },

  /** The widget that shows a custom list's value when its input is only for searching. */
  display(id: number): number {
    const element = elementOf(id);
    const isSearch = element.matches("input[role=combobox]") && !(element as HTMLInputElement).value;
    const isWidget = (outer: Element): boolean =>
      select([outer], `label, ${INPUT}`).every((inner) => inner === element || !isPresent(inner));
    const widget = isSearch
      ? lineage(element)
          .slice(1, 5)
          .find((outer) => textOf(outer) && isWidget(outer))
      : undefined;
    return widget ? keep({ ...entryOf(id), named: false, match: { elements: [widget], rank: [] } }) : id;
  },

  /** The native lists that offer an option. */
  listsWith(option: string): number[] {
    const offers = (list: Element): boolean =>
      [...(list as HTMLSelectElement).options].some(({ label }) => nameKey(label) === nameKey(option));
    return select(root(), "select")
      .filter((list) => isPresent(list) && offers(list))
      .map((list) => keepElement(list));
  },

  focused(): number | undefined {
    const element = focusedElement();
    return element && !element.matches("iframe") && document.hasFocus() ? keepElement(element) : undefined;
  },

  /** Facts about an iframe of this page. */
  frame(owner: Element, scopeId?: number): { id: number; seen: boolean; names: string[]; inScope: boolean } {
    const names = [...allNamesOf(owner), ...markupNamesOf(owner)].filter(Boolean);
    const inScope = scopeId !== undefined && entryOf(scopeId).match.elements.some((scope) => holds(scope, owner));
    return { id: keepElement(owner), seen: view(owner).seen, names, inScope };
  },

  /** The names on the page that come closest to one that is not there. */
  nearest(name: string): string[] {
    const key = nameKey(name);
    const elements = everythingIn(root())
      .filter((element) => element.matches(CONTROL) || ownText(element))
      .slice(0, 3_000);
    const scored = elements.flatMap((element) => {
      const names = element.matches(CONTROL)
        ? allNamesOf(element)
        : closest(element, `${CONTROL}, label`)
          ? []
          : [ownText(element)];
      return names
        .filter((text) => text && text.length < 120)
        .map((text) => {
          const other = nameKey(text);
          const isNear =
            textPattern(name, "part", "i").test(text) ||
            (other.length > 2 && textPattern(text, "part", "i").test(name));
          return { element, score: distance(key, other) / Math.max(key.length, other.length) - (isNear ? 0.5 : 0) };
        });
    });
    const near = scored
      .filter(({ score, element }) => score <= 0.6 && isPresent(element))
      .sort((a, b) => a.score - b.score);
    return [...new Set(near.slice(0, 20).map(({ element }) => describe(element)))].slice(0, 3);
  },

  /** The notices that are showing. One that floats over the page is a toast. */
  notices(): { text: string; isMarked: boolean; floats: boolean }[] {
    const { showing = [], selector = "*" } = window.pageNotices ?? {};
    return [...showing].map(([notice, text]) => ({
      text,
      isMarked: notice.matches(selector),
      floats: isFloating(notice),
    }));
  },

  controlsWith,
  topics,
  /** What a description may mean, among all that shows. */
  survey,
  /** What there is to do, in closed menus too. */
  offers,
  openerOf,
  choices,
  ...misses,

  /** What a recording keeps of the page around an element. */
  neighbours: (id: number, word: string): { names: string[]; isConsent: boolean } => ({
    names: inOneLook(() => controlNames(word)),
    isConsent: isInBanner(elementOf(id)),
  }),

  whereabouts: (id: number, withAllTitles: boolean): ReturnType<typeof whereaboutsOf> =>
    whereaboutsOf(elementOf(id), withAllTitles),

  plainSort: (id: number): ReturnType<typeof plainSortOf> => plainSortOf(elementOf(id)),

  surroundings: (id: number): ReturnType<typeof surroundingsOf> => surroundingsOf(elementOf(id)),

  consentChoiceOver(id: number): number | undefined {
    const choice = consentChoiceOver(elementOf(id));
    return choice && keepElement(choice);
  },

  // The rest serves an agent, which sees an outline of the page and points at its elements.
  outline,
  numberOf,
  numberAt: (id: number): number | undefined => numberOf(elementOf(id)),
  stamp,
  logFlashes,

  /** An element of an outline as an entry, if it is still on the page. */
  pick(element: number): number | undefined {
    const found = outlined(element);
    return found && keepElement(found);
  },

  queriesFor: (id: number, naming: Naming): Query[] => queriesFor(elementOf(id), naming),

  /** What the pointer must be over for an entry to show. */
  hoverHost(id: number): number | undefined {
    const host = hoverHostOf(elementOf(id));
    return host && keepElement(host);
  },

  wordsAround: (id: number): ReturnType<typeof wordsAround> => wordsAround(elementOf(id)),

  holderOf: (id: number): number => keepElement(holderOf(elementOf(id))),

  countable(id: number): { query: Query; holderId?: number } {
    const { query, holder } = countable(elementOf(id));
    return { query, holderId: holder && keepElement(holder) };
  },

  areOneLink: (...ids: number[]): boolean => areOneLink(ids.map((id) => elementOf(id))),

  standsFor: (id: number, otherId: number): boolean =>
    entryOf(id).match.elements.length === 1 && standsFor(elementOf(id), elementOf(otherId)),
};

export type Probe = typeof probe;
