// Every element that unquoted words may name. They are bold, because a reading runs only if the page has its names.

import type { Target } from "../../../model/target";
import type { Context } from "../context";
import { isRecordKind } from "../nouns";
import { after, fits } from "../pattern";
import { inside, isScope, target } from "../slots/targets";
import { isCapitalised, quoteToken, type Token, toValue, wording } from "../tokens";
import { PREPOSITIONS } from "../words";

const LONGEST_NAME = 12;
const MOST_RELATIONS = 2;
/** Without a capital before them, these make a clause or a choice of some words, and no name. */
const NO_NAME =
  /^(is|are|was|were|be|been|should|must|will|has|have|does|says|if|unless|until|when|while|that|which|then|but|it|them|a|an|the|any|each|every|some|again|twice|not|no)$/;
/** No name holds one of these, even after a capital. */
const NEVER = /^(instead|without|rather|containing|if|unless|until|which|who|whose|whatever|whichever|ought|can)$/;
const JOIN = /^(and|or|,)$/;
const WITHIN = "in|inside [of]|within|from|on|under|at|of";
const BESIDE =
  "for|of|on|next to|beside|near|against|alongside|adjacent to|(corresponding|belonging) to|associated with";
const WHICH_IS = "[[that|which] [is] (located|placed|shown|displayed|present|available|found)]";
const AREA =
  /^(?:in|at|on|from) (?:the )?((?:top|upper|bottom|lower)(?:[ -](?:left|right))?|(?:left|right)(?:[ -](?:top|bottom))?)(?:[ -]hand)?(?: corner| side)?(?: of the (?:page|screen|window))?$/;

function mayBeName(tokens: Token[], context: Context): boolean {
  const [first] = tokens;
  if (!first || tokens.length > LONGEST_NAME || [first, tokens.at(-1)].some((end) => JOIN.test(end?.word ?? "")))
    return false;
  if (tokens.some(({ word }) => !word || /^[.;:]$|^https?:|^\/\w/.test(word))) return false;
  if (!context.loose?.joinsNames && tokens.some(({ word }) => JOIN.test(word))) return false;
  if (/^(the|an?|with|into|as)$/.test(tokens.at(-1)?.text ?? "")) return false;
  if (tokens.some(({ text }) => NEVER.test(text))) return false;
  if (isCapitalised(first)) return true;
  if (fits("page|screen|<message>", tokens) && !fits("title|message|value|text", tokens)) return false;
  return !PREPOSITIONS.has(first.word) && !tokens.some(({ word }) => NO_NAME.test(word));
}

/** The words as one name, with the noun that they may end in. */
function asOneName(all: Token[], context: Context): Target[] {
  const tokens = all[0]?.word === "the" && !isCapitalised(all[0]) ? all.slice(1) : all;
  for (const length of [2, 1]) {
    const [name, noun] = [tokens.slice(0, -length), tokens.slice(-length)];
    const kind = mayBeName(name, context) && target([quoteToken("name"), ...noun], context)?.kind;
    if (kind && !PREPOSITIONS.has(noun[0]?.word ?? "")) return [{ name: toValue(name), kind, phrase: toValue(tokens) }];
  }
  return mayBeName(tokens, context) ? [{ name: toValue(tokens) }] : [];
}

function unrelated(tokens: Token[], context: Context): Target[] {
  const sure = target(tokens, context);
  return sure && !sure.within && !sure.near ? [sure] : asOneName(tokens, context);
}

function related(head: Target, rest: Token[], context: Context, depth: number): Target[] {
  const others = (relation: string): Target[] =>
    after(`${WHICH_IS} (${relation})`, rest).flatMap((other) => looseTargets(other, context, depth + 1));
  const isPlace = (other: Target): boolean => isScope(other) || !other.kind;
  const isAnchor = (other: Target): boolean => !isScope(other) || isRecordKind(other.kind);
  const [where = rest] = after(WHICH_IS, rest);
  const area = AREA.exec(wording(where))?.[1]?.replace("upper", "top").replace("lower", "bottom").replace("-", " ");
  if (area) return [{ ...head, area }];
  return [
    ...others(WITHIN)
      // "On" and "of" before a bare name say whose it is.
      .filter((other) => isPlace(other) && (other.kind || !fits("on|of|at", where.slice(0, 1))))
      .map((other) => inside(head, other)),
    ...others(BESIDE)
      .filter(isAnchor)
      .map(
        ({ within, ...of }): Target =>
          isScope(of) ? inside(head, inside(of, within)) : { ...head, near: { side: "for", of }, within },
      ),
  ];
}

export function looseTargets(tokens: Token[], context: Context, depth = 0): Target[] {
  const sure = target(tokens, context);
  if (sure?.quoted || sure?.css || tokens.length > LONGEST_NAME * 2) return sure ? [sure] : [];
  const splits = tokens.flatMap((_, cut) =>
    cut > 0 && depth < MOST_RELATIONS && after(`${WHICH_IS} (${WITHIN}|${BESIDE})`, tokens.slice(cut)).length > 0
      ? unrelated(tokens.slice(0, cut), context).flatMap((head) => related(head, tokens.slice(cut), context, depth))
      : [],
  );
  const isSure = ({ within, near }: Target): boolean =>
    sure !== undefined && Bun.deepEquals([within, near], [sure.within, sure.near]);
  return [...(sure ? [sure] : asOneName(tokens, context)), ...splits.filter((one) => !isSure(one))];
}
