// Other ways to take the unquoted words for an element that is acted on, where the page has nothing of that name.

import { isOneOf } from "../../../model/element-kinds";
import type { Purpose } from "../../../model/query";
import { isDestructive } from "../../../model/rewording";
import type { Target } from "../../../model/target";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { isRecordKind } from "../nouns";
import { after, fits } from "../pattern";
import { isOwnNoun } from "../slots/descriptions";
import { objects } from "../slots/objects";
import { isCapitalised, type Token, tokenise, toValue, wording } from "../tokens";
import { LOOKS } from "../wordings/glosses";
import { looseTargets } from "./targets";

/**
 * The page must bear `noun` out. Where `mustBeLink`, a place was left out, and only a way to a page will do.
 * `unless` is a place that was left out, and that the page must not have. With `isInContent`, that place is no part of
 * the site's frame.
 */
export type Retelling = { target: Target; noun?: string; mustBeLink?: boolean; unless?: Target; isInContent?: boolean };

const CONTEXT: Context = { data: {}, remembered: [], loose: { known: [] } };
const WHERE = "[the] [row|line|entry|item|card|record] (where|whose|in which)";
/** These judge what goes into a field, and are no part of its name. */
const JUDGING = "[a|an] [already] (valid|invalid|correct|incorrect|wrong|existing|registered|unregistered|unknown)";
/** After a name, these say only in what form the page shows it. */
const AS_WHAT = /^(title|name|logo|menu|entry|filter|view)$/;

const PART =
  /^(\p{Ll}+ ){0,2}(board|dashboard|page|screen|view|overview|timeline|feed|tree|bar|tools|actions|filters|tabs|editor|cloud|title|heading)$/u;
const CONTENT = /\b(board|timeline|feed|editor)$/;
/** Any other name of a section says what it is about, and then it must be there. */
const PANEL = /^(filters?|left|right|side|top|bottom|main|actions?|search|tools?)$/;

const wordsOf = ({ name = [], phrase = name }: Target): Token[] => tokenise(showValue(phrase));
const isDescribed = (target?: Target): target is Target => target?.name !== undefined && !target.quoted;

/** "User Ada", "the row where Name is Ada", "the row where Ada pays". */
function recordsIn(record: Target): Target[] {
  const tokens = wordsOf(record);
  const [condition] = after(WHERE, tokens);
  if (!condition) return (objects(tokens, CONTEXT) ?? []).flatMap(({ noun, name }) => (noun && name ? { name } : []));
  if (/\b(not?|never|than|and|or)\b/.test(wording(condition))) return [];
  const verb = condition.findIndex((token) => fits("is|=|equals", [token]));
  const end = condition.findIndex((token) => !isCapitalised(token));
  const name = verb > 0 ? condition.slice(verb + 1) : end === condition.length - 1 ? condition.slice(0, end) : [];
  return name.length > 0 ? [{ name: toValue(name) }] : [];
}

/** "Edit on the row where Name is Ada" is one name to the grammar. */
function withCondition(tokens: Token[]): Target[] {
  const at = tokens.findIndex((_, index) => after(`(on|in|for|of) ${WHERE}`, tokens.slice(index)).length > 0);
  const of = { name: toValue(tokens.slice(at + 1)) };
  return at > 0
    ? looseTargets(tokens.slice(0, at), CONTEXT).map((head) => ({ ...head, near: { side: "for", of } }))
    : [];
}

function withOtherPlace(target: Target): Retelling[] {
  const { near, within, whole: _, ...head } = target;
  // "Delete for the task" picks no task, so the page must have only one such control.
  if (isDescribed(near?.of) && near.side === "for" && isOwnNoun(showValue(near.of.name ?? []), true))
    return [{ target: { ...head, within }, isInContent: CONTENT.test(showValue(near.of.name ?? [])) }];
  if (isDescribed(near?.of))
    return recordsIn(near.of).map((of) => ({ target: { ...head, within, near: { ...near, of } } }));
  if (isDescribed(within) && isRecordKind(within.kind ?? "row"))
    return recordsIn(within).map((of) => ({ target: { ...head, near: { side: "for", of } } }));
  // Few pages mark their menus as a tester would call them.
  const isMargin =
    isOneOf(within?.kind, "navigation", "sidebar", "header", "menu") && !within?.quoted && !within?.within;
  return isMargin ? [{ target: { ...head, near }, mustBeLink: true }] : [];
}

/** Nothing on a page says which part is "the board" or "the filter panel". Its one such control is in it, then. */
function withoutPart(target: Target): Retelling[] {
  const { near, within, whole: _, ...head } = target;
  // Which list "above the list" means is too unsure to go by.
  if (near && near.side !== "for" && !near.of.name && isOneOf(near.of.kind, "list", "table", "form", "toolbar"))
    return [{ target: { ...head, within } }];
  const part = within ?? (near?.side === "for" ? near.of : undefined);
  const name = showValue(part?.name ?? []);
  const isPart = part?.kind
    ? part.kind === "toolbar" || (part.kind === "section" && PANEL.test(name))
    : PART.test(name);
  const isHarmless = !head.ordinal && !isDestructive(showValue(head.name ?? []));
  return part && isPart && isHarmless && !part.quoted && !part.within
    ? [{ target: { ...head, near: within && near }, unless: part, isInContent: CONTENT.test(name) }]
    : [];
}

/** "The title of the Lamp card" is the word Lamp, and the + of a column is beside its title. */
function byTitle({ near, within, whole: _, ...head }: Target): Retelling[] {
  const record = isRecordKind(within?.kind) ? within : near?.side === "for" ? near.of : undefined;
  if (record?.name && !head.quoted && /^(name|title|subject|heading)$/.test(showValue(head.name ?? [])))
    return [
      { target: { name: record.name, quoted: record.quoted, within: record === within ? within.within : within } },
    ];
  if (record?.name && (head.kind === "image" || /^(cover|thumbnail|photo)$/.test(showValue(head.name ?? []))))
    return [{ target: { name: record.name, quoted: record.quoted, kind: "image" } }];
  // What has a name of its own may be a record, which must be in the column itself.
  const isPictured = head.kind === "icon" || !/\p{Lu}|\p{L} /u.test(showValue(head.name ?? []));
  if (within?.kind !== "column" || !within.name || near || !isPictured) return [];
  return [{ target: { ...head, near: { side: "for", of: { name: within.name, quoted: within.quoted } } } }];
}

function withOtherName(target: Target): Retelling[] {
  if (!isDescribed(target)) return [];
  const { near, within } = target;
  const [tokens, name] = [wordsOf(target), tokenise(showValue(target.name ?? []))];
  const own = (words: Token[]): Target => ({ ...target, name: toValue(words), phrase: undefined, whole: undefined });
  const owner = name.findIndex(({ word }) => /['’]s$/.test(word));
  const owned = name.slice(owner + 1);
  const whose = [showValue(toValue(name.slice(0, owner + 1))).slice(0, -2)];
  const ofOwner =
    owner >= 0 && owned.length > 0 && !near
      ? [{ ...own(owned), ...(isCapitalised(name[0]) && { near: { side: "for" as const, of: { name: whose } } }) }]
      : [];
  const splits = near
    ? []
    : [...looseTargets(tokens, CONTEXT).filter((one) => one.near ?? one.within ?? one.area), ...withCondition(tokens)];
  const records =
    target.kind && !isOneOf(target.kind, "link", "text", "item", "card", "row") ? [] : (objects(name, CONTEXT) ?? []);
  return [
    ...[
      ...after(`${LOOKS} [${LOOKS}]|${JUDGING}|its`, name)
        .filter(({ length }) => length > 0)
        .map(own),
      ...(fits("new password", name) ? [own(name.slice(1))] : []),
      ...ofOwner,
      ...(isCapitalised(name[0]) && name.length > 1 && AS_WHAT.test(name.at(-1)?.text ?? "")
        ? [own(name.slice(0, -1))]
        : []),
    ].map((one) => ({ target: one })),
    ...splits.flatMap((one) => [{ target: { within, ...one } }, ...withOtherPlace(one), ...withoutPart(one)]),
    ...records.flatMap(({ noun, name: its }) =>
      noun && its
        ? { target: { name: its, near, within }, noun: showValue(noun).replace(/ (number|id|name|title)$/, "") }
        : [],
    ),
  ];
}

/** The row for "Ada Stone" may have that name in two cells. */
function byNameInTwo({ near, within, whole: _, ...head }: Target): Retelling[] {
  const record = within?.kind === "row" && !near ? within : near?.side === "for" && !within ? near.of : undefined;
  const [, first, last] = /^(\p{Lu}\S+) (\p{Lu}\S+)$/u.exec(showValue(record?.name ?? [])) ?? [];
  if (!first || !last) return [];
  return [
    [first, last],
    [last, first],
  ].map(([row = "", cell = ""]) => ({
    target: {
      ...head,
      within: { name: [row], quoted: true, kind: "row" },
      near: { side: "for", of: { name: [cell], quoted: true } },
    },
  }));
}

/** A row that has just been added to a form comes last. */
function inLastRow({ within, whole: _, ...head }: Target, purpose: Purpose): Retelling[] {
  const isNew = !within?.quoted && /^(new|empty|blank|added)$/.test(showValue(within?.name ?? []));
  return isNew && within?.kind === "row" && /fill|choose/.test(purpose) ? [{ target: { ...head, ordinal: -1 } }] : [];
}

export function retellingsOf(target: Target, purpose: Purpose): Retelling[] {
  return [byTitle, inLastRow, withOtherPlace, withoutPart, withOtherName, byNameInTwo].flatMap((retell) =>
    retell(target, purpose),
  );
}
