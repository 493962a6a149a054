// Forms know the plain way to say a thing. A rewording turns another way into that one, and keeps its meaning.
import { memo } from "./memo";
import { matches, type Slots } from "./pattern";
import { isLiteral, keyOfTokens, say, type Token, wording } from "./tokens";
import { VERB_GROUPS } from "./verb-groups";

export type Rewording = (tokens: Token[]) => Token[][];
export type Spans = Record<string, (span: Token[]) => unknown>;

const MOST_WORDINGS = 24;
const LONGEST_REWORDED = 28;
const MOST_KEPT = 2_000;
const NO_WORDINGS: Token[][] = [];

const SPANS: Spans = {
  ...VERB_GROUPS,
  affirmed: (span) => [VERB_GROUPS.be(span)].some((group) => group && !group.not),
  affirmedAux: (span) => [VERB_GROUPS.aux(span)].some((group) => group && !group.not),
  quote: (span) => span.length === 1 && isLiteral(span[0]),
};

/** All that a verb group means, with no verb: "not", "no longer", "still" or nothing. */
function polarityOf(group: Token[]): Token[] {
  const { not, fades, still } = VERB_GROUPS.be(group) ?? VERB_GROUPS.aux(group) ?? {};
  return [...(still ? say("still") : []), ...(not ? say(fades ? "no longer" : "not") : [])];
}

function filled(slots: Record<string, Token[] | undefined>, piece: string): Token[] {
  if (piece === "{not}") return polarityOf(slots.be ?? slots.aux ?? []);
  return piece.startsWith("{") ? (slots[piece.slice(1, -1)] ?? []) : say(piece);
}

/**
 * Rewrites what fits a pattern by a template of words and the pattern's slots. A slot takes any tokens, unless its
 * reader is `quote`, a verb group or one of `spans`. In the template, `{not}` is the polarity of the verb group.
 */
export function rule(pattern: string, template: string, spans: Spans = {}): Rewording {
  const read = (reader: string, span: Token[]): Token[] | undefined =>
    (spans[reader] ?? SPANS[reader] ?? Boolean)(span) ? span : undefined;
  const fill = (slots: Slots): Token[] =>
    template.split(" ").flatMap((piece) => filled(slots as Record<string, Token[]>, piece));
  return (tokens) => {
    const ways = matches(pattern, tokens, read);
    return ways.length > 0 ? ways.map(fill) : NO_WORDINGS;
  };
}

function reworded(tokens: Token[], rewordings: Rewording[]): Token[][] {
  const keyOf = (one: Token[]): string => `${wording(one)} ${one.map(({ text }) => text).join(" ")}`;
  const all = new Map([[keyOf(tokens), tokens]]);
  let wordings = [tokens];
  for (const rewording of rewordings)
    for (const other of wordings.flatMap(rewording)) {
      if (all.size <= MOST_WORDINGS) all.set(keyOf(other), other);
      wordings = [...all.values()];
    }
  return wordings.slice(1);
}

/** Gives every other wording that some of the rewordings, in their order, make of a clause. */
export function inTurn(rewordings: Rewording[]): Rewording {
  const known = memo<Token[][]>(MOST_KEPT);
  return (tokens) =>
    tokens.length > LONGEST_REWORDED ? [] : known(keyOfTokens(tokens), () => reworded(tokens, rewordings));
}
