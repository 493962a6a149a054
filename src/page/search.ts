// From what a line said to the elements that fit it. All guessing about widgets and names is in this folder.
import { textPattern } from "../portable/text-pattern";
import { CONTROL, isPresent, PRESSABLE } from "./controls";
import {
  closest,
  everythingIn,
  holds,
  innermost,
  isFloating,
  lineage,
  outermost,
  parentOf,
  select,
  textOf,
  view,
} from "./dom";
import { FIELD, KINDS, TOGGLE, TYPABLE } from "./kinds";
import { labelledValues } from "./labelled-values";
import { nameKey, wordsOf } from "./name-key";
import { markupNamesOf, namesOf, showing } from "./names";
import { neighbours } from "./nearness";
import type { Purpose, Query } from "./query";
import { allOfKind, anchorsOf, namedRegions, plainRegions, type Region, recordAround, regionUnder } from "./regions";

export type Match = Region & {
  /** Lower is better, compared from the left. */
  rank: number[];
  label?: string;
  /** The row or card that it shares with the anchor of a "for" or "next to". */
  shared?: Region;
};
/** `scopes` are the regions that led to the matches, outermost first. */
export type Result = { matches: Match[]; scopes: Scope[]; depth: number };
export type Scope = { match: Match; query: Query };

const GROUP = "fieldset, [role=radiogroup], [role=group]";

/** What each verb can act on. */
const ACTS_ON: Partial<Record<Purpose, string>> = {
  fill: `${TYPABLE}, select, [role=combobox], [role=spinbutton]`,
  choose: `${FIELD}, ${KINDS.dropdown.css}, button, [role=button], ${GROUP}`,
  tick: `${TOGGLE}, [aria-pressed]`,
  upload: "input[type=file], button, [role=button], a[href]",
};

const unranked = (region: Region): Match => ({ ...region, rank: [] });
const single = (element: Element): Match => unranked({ elements: [element] });

export function compareRanks(a: number[], b: number[]): number {
  return a.map((value, index) => value - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

function best(matches: Match[]): Match[] {
  const [first] = matches.toSorted((a, b) => compareRanks(a.rank, b.rank));
  return first ? matches.filter(({ rank }) => compareRanks(rank, first.rank) === 0) : [];
}

function isKind(element: Element, { kind }: Query): boolean {
  if (!kind || kind === "text" || kind === "icon") return true;
  return kind === "heading" || kind === "columnHeader" || kind === "cell"
    ? closest(element, KINDS[kind].css) !== undefined
    : element.matches(KINDS[kind].css);
}

/** An unquoted "email field" or "search icon" may go by the page's own name for it, unless it shows another. */
function goesByMarkup(element: Element, { name = "", phrase = "", quoted }: Query, shown: string[]): boolean {
  if (quoted) return false;
  const isField = element.matches(FIELD);
  const hasOwnName = shown.some((text) => /\p{L}/u.test(text));
  if (hasOwnName && !(isField && shown.some((text) => textPattern(name, "part", "i").test(text)))) return false;
  const names = [
    ...(isField ? [element] : everythingIn([element]).slice(0, 4)).flatMap(markupNamesOf),
    ...(isField ? [element.getAttribute("type") ?? ""] : []),
  ];
  const bare = (text: string): string =>
    wordsOf(text)
      .filter((word) => !/^(icon|btn|button|input|field|fa[a-z]?|bi|mdi|lucide|glyphicon|outlined?)$/.test(word))
      .join("");
  return names.some((markup) => [name, phrase].some((text) => text && bare(markup) === nameKey(text)));
}

function byName(query: Query, purpose: Purpose, roots: Element[]): Match[] {
  const wanted = [query.phrase, query.name].filter((text) => text !== undefined);
  // In Lamp's row, an icon's label is often "Edit Lamp".
  const owner = query.near?.of.name ?? query.within?.name;
  const owned = owner && !query.partial ? [" ", " for "].map((join) => nameKey(query.name + join + owner)) : [];
  const actsOn = ACTS_ON[purpose];
  const hits = new Map<Element, { text: string; strength: number }>();
  const css =
    actsOn ??
    `${CONTROL}, img, svg, [title], [aria-label]:not(${KINDS.section.css}, ${KINDS.list.css}, nav, form, table), ${query.kind === "icon" ? KINDS.icon.css : "output"}`;
  for (const element of select(roots, css)) {
    if (!element.checkVisibility() && !element.matches("input")) continue;
    const tiers = namesOf(element);
    const isWanted = (text: string): boolean =>
      owned.includes(nameKey(text)) ||
      wanted.some((name) =>
        query.partial ? textPattern(name, "part", "i").test(text) : text !== "" && nameKey(text) === nameKey(name),
      );
    const strength = tiers.findIndex((names) => names.some(isWanted));
    const text = tiers[strength]?.find(isWanted);
    if (text === undefined && !goesByMarkup(element, query, tiers.flat())) continue;
    // Text beside an input names it for acting on; it does not make the input that text.
    if (isPresent(element) && !(strength === 2 && query.kind === "text"))
      hits.set(element, { text: text ?? "", strength: text === undefined ? 4 : strength });
  }
  if (!actsOn || purpose === "upload" || purpose === "choose") {
    for (const shown of wanted.flatMap((name) => anchorsOf({ ...query, name }, roots))) {
      const labelled = (closest(shown, "label") as HTMLLabelElement | undefined)?.control;
      const element = labelled && hits.has(labelled) ? labelled : (closest(shown, `${PRESSABLE}, ${TOGGLE}`) ?? shown);
      // A link that leads somewhere is no list to open.
      const leaves =
        purpose === "choose" && element.matches("a[href]:not([href^='#'], [aria-haspopup], [aria-expanded])");
      if (!hits.has(element) && !leaves) hits.set(element, { text: textOf(shown), strength: 1 });
    }
  }

  const modal = plainRegions("dialog", [document.documentElement]).flatMap(({ elements }) => elements);
  // An icon and the button around it, or a cell and its link, are one thing.
  const controls = innermost([...hits.keys()].filter((element) => element.matches(CONTROL)));
  const others = innermost(
    [...hits.keys()].filter(
      (element) => !controls.some((control) => holds(control, element) || holds(element, control)),
    ),
  );
  return [...controls, ...others].map((element) => {
    const { text, strength } = hits.get(element) ?? { text: "", strength: 0 };
    const isPhrase = query.phrase !== undefined && nameKey(text) === nameKey(query.phrase);
    const isBehindModal = modal.length > 0 && !modal.some((dialog) => holds(dialog, element));
    const isForVerb =
      element.matches(purpose === "click" ? `${PRESSABLE}, ${TOGGLE}` : CONTROL) &&
      !(purpose === "click" && element.matches(TYPABLE));
    const isStated = query.kind !== undefined && query.kind !== "text" && isKind(element, query);
    const unfit =
      purpose === "choose"
        ? !element.matches(`${FIELD}, ${GROUP}`)
        : purpose === "upload"
          ? !element.matches("input")
          : !isStated && (!isForVerb || (!actsOn && strength === 2));
    const rank = [
      isBehindModal,
      unfit,
      !isPhrase,
      !isKind(element, query),
      strength > 1,
      !wanted.some((name) => textPattern(name).test(text)),
      strength > 0,
      !element.matches(CONTROL) && !isClickable(element),
    ];
    return { elements: [element], rank: rank.map(Number) };
  });
}

function isClickable(element: Element): boolean {
  return getComputedStyle(element).cursor === "pointer";
}

/** For a check, the stated role must hold, and a quoted name is an expected value. */
function strictly(matches: Match[], query: Query): Match[] {
  return matches.filter(({ elements: [element], rank: [, , isNotPhrase] }) => {
    const isSpelt =
      !query.quoted ||
      [...namesOf(element as Element).flat(), view(element as Element).drawn].some((name) =>
        textPattern(query.name ?? "").test(name),
      );
    return isSpelt && (!isNotPhrase || isKind(element as Element, query));
  });
}

function byKind({ kind = "text", ordinal }: Query, purpose: Purpose, roots: Element[]): Match[] {
  if (KINDS[kind].holds)
    return (
      purpose === "count" && kind !== "row"
        ? allOfKind(kind, roots).map((element) => ({ elements: [element] }))
        : plainRegions(kind, roots)
    ).map(unranked);
  if (KINDS[kind].marks) return allOfKind(kind, roots).map(single);
  const password = select(roots, KINDS.password.css).find(isPresent);
  const form = password && closest(password, "form");
  const all = select(form && (kind === "loginName" || kind === "submit") ? [form] : roots, KINDS[kind].css).filter(
    (element) => isPresent(element) && element.matches(ACTS_ON[purpose] ?? "*"),
  );
  if (kind === "loginName")
    return all
      .filter((input) => password && input.getBoundingClientRect().top <= password.getBoundingClientRect().top)
      .slice(-1)
      .map(single);
  if (kind === "submit")
    return all
      .filter((button) =>
        password
          ? button.compareDocumentPosition(password) & Node.DOCUMENT_POSITION_PRECEDING
          : (button as HTMLButtonElement).form,
      )
      .map((button) => ({
        elements: [button],
        rank: [
          Number(
            !namesOf(button)
              .flat()
              .some((name) => /^(log|sign)(in|on)$/.test(nameKey(name))),
          ),
          Number(!!password && !button.matches("[type=submit]")),
        ],
      }));
  const isTopHeading = kind === "heading" && !ordinal && purpose !== "count";
  return outermost(all).map((element) => ({
    elements: [element],
    rank: isTopHeading
      ? [
          Number(!!closest(element, KINDS.navigation.css)),
          Number(element.getAttribute("aria-level") ?? element.localName.slice(1)),
        ]
      : [],
  }));
}

/** An option of a list that is open, never the same words elsewhere on the page. */
function optionsNamed(query: Query, roots: Element[]): Match[] {
  const isOption = (element: Element): boolean => closest(element, KINDS.option.css) !== undefined;
  return byName({ ...query, kind: "option" }, "click", roots)
    .filter(
      ({ elements: [element] }) =>
        element &&
        (isOption(element) ||
          (isFloating(element) && closest(element, "li, [class*=option i], [class*=menu i], [class*=dropdown i]"))),
    )
    .map((match) => ({
      ...match,
      rank: [
        Number(!isOption(match.elements[0] as Element)),
        Number(!isFloating(match.elements[0] as Element)),
        ...match.rank.slice(1),
      ],
    }));
}

function readable(query: Query, roots: Element[]): Match[] {
  const named = byName(query, "state", roots);
  const isPlain = !query.kind || query.kind === "text" || query.kind === "field" || query.kind === "cell";
  const fields = named.filter(({ elements: [element] }) =>
    isPlain ? element?.matches(`${FIELD}, output`) : element && isKind(element, query),
  );
  if (fields.length || !isPlain) return fields;
  const values =
    [query.phrase, query.name].map((name) => (name ? labelledValues(name, roots) : [])).find((found) => found.length) ??
    [];
  if (values.length) return values.map(({ element, ...rest }) => ({ elements: [element], rank: [9], ...rest }));
  // "The cart badge" may be a `.cart-badge`.
  const described = query.kind === "text" && query.phrase ? { name: query.phrase } : query;
  return described === query && query.kind
    ? []
    : namedRegions(described, roots).map((region) => ({ ...region, rank: [10] }));
}

function candidates(query: Query, purpose: Purpose, roots: Element[]): Match[] {
  if (query.css) return select(roots, query.css).filter(isPresent).map(single);
  if (query.name === undefined) return byKind(query, purpose, roots);
  if (purpose === "pick") return optionsNamed(query, roots);
  const isRegion = query.kind !== undefined && KINDS[query.kind].holds;
  const isAction = purpose === "click" || purpose === "point" || purpose in ACTS_ON;
  if (isRegion && !isAction) return namedRegions(query, roots).map(unranked);
  if (purpose === "scope") {
    if (!query.kind) return namedRegions(query, roots).map(unranked);
    return byName(query, "state", roots).map((match) =>
      query.kind === "heading" ? unranked(regionUnder(match.elements[0] as Element)) : match,
    );
  }
  if (purpose === "read") return readable(query, roots);
  const named = byName(query, purpose, roots);
  if (named.length === 0 && query.kind === "searchBox")
    return nameKey(query.name) === "search" ? byKind(query, purpose, roots) : [];
  if (purpose === "presence" || purpose === "count")
    return strictly(named, query).map((match) => ({ ...match, rank: [] }));
  if (named.length || purpose === "state") return named;
  // "The Lamp checkbox" is the one in Lamp's row.
  if (purpose === "tick")
    return showing(query.name, roots).flatMap((anchor) =>
      select([recordAround(anchor) ?? anchor], TOGGLE)
        .filter(isPresent)
        .map((box) => ({ ...single(box), shared: { elements: [recordAround(anchor) ?? anchor], anchor } })),
    );
  return isRegion ? namedRegions(query, roots).map(unranked) : [];
}

function near(matches: Match[], { side, of }: NonNullable<Query["near"]>, roots: Element[]): Match[] {
  const isPlainText = !of.kind || of.kind === "text" || of.kind === "item";
  const texts = isPlainText && of.name !== undefined ? anchorsOf(of, roots) : [];
  const anchors = texts.length
    ? texts
    : search(of, KINDS[of.kind ?? "text"].holds ? "scope" : "state", roots).matches.flatMap(({ elements }) => elements);
  const byElement = new Map(matches.map((match) => [match.elements[0] as Element, match]));
  const found = anchors.flatMap((anchor) =>
    neighbours(
      [...byElement.keys()].filter((element) => element !== anchor),
      anchor,
      side,
    ),
  );
  // The name may also stand in a toast or a heading; the anchor that has the candidate closest is the one meant.
  const closestOnes = found.filter(
    ({ shared }) => !found.some((other) => other.shared !== shared && holds(shared, other.shared)),
  );
  return closestOnes
    .filter(({ element }, index) => closestOnes.findIndex((other) => other.element === element) === index)
    .map(({ element, anchor, shared }) => ({
      ...(byElement.get(element) as Match),
      shared: { elements: [shared], anchor },
    }));
}

/** Two links to one address are one choice. */
function withoutTwins(matches: Match[]): Match[] {
  const addresses = matches.map(({ elements: [element] }) =>
    element instanceof HTMLAnchorElement &&
    !/^(#|javascript:.*|)$/.test(element.getAttribute("href") ?? "") &&
    !element.matches("[onclick], [data-method], [data-turbo-method]")
      ? element.href
      : undefined,
  );
  return addresses[0] && addresses.every((address) => address === addresses[0]) ? matches.slice(0, 1) : matches;
}

export function search(query: Query, purpose: Purpose, outer: Element[] = [document.documentElement]): Result {
  const asOneName = query.whole && search(query.whole, purpose, outer);
  if (asOneName?.matches.length && asOneName.depth === 0) return asOneName;
  const scopes: Scope[] = [];
  let roots = outer;
  if (query.within) {
    const around = search(query.within, "scope", outer);
    const [match] = around.matches;
    if (!match || around.matches.length > 1 || around.depth > 0) return { ...around, depth: around.depth + 1 };
    scopes.push(...around.scopes, { match, query: query.within });
    roots = match.elements;
  }
  let matches = candidates(query, purpose, roots);
  if (query.near) matches = near(matches, query.near, roots);
  if (query.ordinal) {
    // Exact case does not decide which is "the second".
    const peers = best(matches.map((match) => ({ ...match, rank: match.rank.slice(0, 4) })));
    const inOrder = peers.sort((a, b) => order(a.elements[0], b.elements[0]));
    // Each table has a first row, and each list a first item.
    const owner =
      !query.name && (query.kind === "row" || query.kind === "item")
        ? `${KINDS.table.css}, ${KINDS.list.css}`
        : ":root";
    const groups = Map.groupBy(
      inOrder,
      ({ elements: [element] }) => element && closest(parentOf(element) ?? element, owner),
    );
    const position = query.ordinal < 0 ? -1 : query.ordinal - 1;
    return { matches: [...groups.values()].flatMap((group) => group.at(position) ?? []), scopes, depth: 0 };
  }
  return { matches: purpose === "click" ? withoutTwins(best(matches)) : best(matches), scopes, depth: 0 };
}

function order(a?: Element, b?: Element): number {
  if (!a || !b) return 0;
  const shared = lineage(a).find((outer) => holds(outer, b));
  const branch = (element: Element): Element | undefined =>
    lineage(element).find((inner) => parentOf(inner) === shared);
  const [one, other] = [branch(a), branch(b)];
  return one && other && one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
}
