// What hangs on a thing or on its verb: "in the sidebar", "with status Open", "paid by Olga", "at the top".
import type { Place, Term } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { isCapitalised, say, type Token, wording } from "../tokens";
import { isParticiple } from "../verbs";
import { ordinalOf } from "../words";
import { label, labelled, literal, looksLiteral, lowerCaseName, nameWithNoun, termOf, withoutArticle } from "./names";
import { edgeOf, places } from "./places";
import { entered } from "./references";
import { plainValue, valueTerm } from "./values";
import { isPlainWord, isRecordNoun, RECORDS } from "./vocabulary";

export type Attached = {
  details?: Term[];
  lacks?: Term[];
  places?: Place[];
  position?: number;
  /** Others that the thing comes before or after. */
  neighbours?: { name: Term; isLater: boolean; isVertical: boolean; details?: Term[] }[];
  /** What the thing itself is drawn as. */
  as?: Term["as"];
};

const WITH =
  "with|showing|displaying|containing|having|reading|saying|including|as|marked [as|with]|labelled|labeled|flagged [as]|along with|together with|followed by|at|of|:|=|-|–|—";
const DRAWN: [string, Term["as"]][] = [
  [
    "[as] (struck|crossed) (through|out|off)|with [a] (strikethrough|strike-through|line through it)|strikethrough",
    "struck",
  ],
  ["[in|as] bold [text|type]", "bold"],
  ["[in|as] (italic|italics) [text]", "italic"],
  ["as a [clickable] (link|hyperlink|button|tab)|a [clickable] (link|hyperlink)", "control"],
  ["highlighted|(as the|the) (current|active) (page|tab|item)", "current"],
  ["(as|in|inside|within) (a|the|its) [page|main|large] (heading|headline|title)", "heading"],
];
/** Such a line tells what happened, and not what is shown. */
const HAPPENED =
  /^(saved|replaced|created|added|deleted|removed|updated|changed|edited|modified|renamed|stored|submitted|rejected|refused|accepted|opened|closed|loaded|logged|signed|redirected|taken|sent|downloaded|uploaded|unchanged|kept|sorted|ordered|filtered|selected|enabled|disabled|expanded|collapsed|focused|highlighted|required|clicked|entered|typed|cleared|reset|applied|used|masked|open|red|green|blue|grey|gray|yellow|orange|clickable|editable|checked|unchecked|ticked|unticked|available|unavailable|found|returned|left|back|present|absent|missing|invisible)$/;

export function merged(...all: Attached[]): Attached | undefined {
  const [positions, sorts] = [all.flatMap(({ position }) => position ?? []), all.flatMap(({ as }) => as ?? [])];
  if (positions.length > 1 || sorts.length > 1) return;
  return {
    details: all.flatMap(({ details = [] }) => details),
    lacks: all.flatMap(({ lacks = [] }) => lacks),
    places: all.toReversed().flatMap(({ places = [] }) => places),
    neighbours: all.flatMap(({ neighbours = [] }) => neighbours),
    position: positions[0],
    as: sorts[0],
  };
}

export function rankOf(word = ""): number | undefined {
  return /^top(most)?$/.test(word) ? 1 : /^(bottom|final)$/.test(word) ? -1 : ordinalOf(word);
}

function position(all: Token[], context: Context): Attached | undefined {
  const [tokens = []] = after("[at|on|in|as] [the] [very]", all);
  const place = fits("end", tokens.slice(0, 1)) ? -1 : rankOf(tokens[0]?.word);
  // "On the 14th" is a day.
  if (!place || isCapitalised(tokens[0]) || (tokens.length === 1 && /^on the \d/.test(wording(all)))) return;
  const noun = tokens.slice(isRecordNoun(tokens[1]?.word) ? 2 : 1);
  const [rest = []] = after(`[${RECORDS}|one|place|position]`, noun);
  const [where] = after("of|in", rest).map((words) => places(words, context));
  // The top of the page or of a form is no place in a list.
  const isList = where?.length && !/^(form|dialog|edge)$/.test(where.at(-1)?.kind ?? "");
  return rest.length === 0 || isList ? { position: place, places: where } : undefined;
}

/** "Is overdue", "marked as done": a state in the line's own words, which the record must show. */
function state(tokens: Token[]): Term | undefined {
  if (fits("done|complete|completed|finished|checked off|ticked off", tokens))
    return { ...termOf([wording(tokens)], "described"), as: "done" };
  return lowerCaseName(tokens);
}

function byParticiple([verb, ...rest]: Token[], context: Context): Term | undefined {
  if (!verb || looksLiteral(verb) || !isPlainWord(verb) || !(isParticiple(verb.word) || verb.word === "due")) return;
  const [words = []] = after("[by|to|on|at|for|from|in|with|as]", rest);
  const link = wording(rest.slice(0, rest.length - words.length));
  const own =
    literal(words, context) ??
    nameWithNoun(words, context) ??
    (link || /^(tagg|labell?)ed$/.test(verb.word) ? lowerCaseName(words) : undefined);
  if (verb.word === "replaced" || (HAPPENED.test(verb.word) && !/^(by|on|at)$/.test(link))) return;
  const isPlain = /^(by|to)$/.test(link) || /^(tagged|dated|priced|titled|named|called)$/.test(verb.word);
  return own && labelled(own, [{ label: `${verb.word} ${link}`.trim(), ...(isPlain && { isPlain }) }]);
}

/** "Noah under Who paid?", "Bob as the owner". */
function labelLast(tokens: Token[], context: Context): Term | undefined {
  const cut = tokens.findLastIndex((token) => !isCapitalised(token) && fits("in|under|as|for", [token]));
  const [own, labels] = cut > 0 ? [plainValue(tokens.slice(0, cut), context), label(tokens.slice(cut + 1))] : [];
  const isParty = tokens[cut]?.word === "for" && looksLiteral(tokens[cut + 1]);
  const isPlace = fits("in [the] (column|group)", tokens.slice(cut));
  return own && labels && !isParty && !isPlace ? labelled(own, labels) : undefined;
}

export function detail(tokens: Token[], context: Context): Term | undefined {
  for (const [words, as] of DRAWN) {
    const [name = []] = before(words, tokens).map((start) => after("[the (word|words|text)]", start)[0] ?? []);
    const drawn = name.length > 0 ? (literal(name, context) ?? lowerCaseName(name)) : undefined;
    if (drawn) return { ...drawn, as, isPart: true };
  }
  const own = tokens.length <= 3 ? state(tokens) : undefined;
  const sure = (own?.as ? own : undefined) ?? byParticiple(tokens, context);
  if (sure) return sure;
  // "Owner as Ann" and "Ann as Owner" have the same shape.
  const [last, first] = [labelLast(tokens, context), valueTerm(tokens, context)];
  return last && first?.ways.some(({ label }) => label) && tokens.some(({ word }) => word === "as")
    ? { ...last, ways: [...last.ways, ...first.ways.filter(({ label }) => label)] }
    : (last ?? first);
}

/** One phrase. `isOpen`: a bare value may stand here, as it may after "shows" or in a list of values. */
function phrase(tokens: Token[], context: Context, isOpen: boolean): Attached | undefined {
  const starting = (pattern: string): Token[][] =>
    isCapitalised(tokens[0])
      ? []
      : after(pattern, tokens)
          .filter(({ length }) => length > 0)
          .slice(0, 1);
  const as = DRAWN.find(([words]) => fits(words, tokens))?.[1];
  const ranked = position(tokens, context);
  if (as ?? ranked) return ranked ?? { as };
  const [box] = before("checkbox|check box|box", after("with [a|an|its|the]", tokens)[0] ?? []);
  if (box && fits("checked|ticked|unchecked|unticked", box))
    return { [fits("checked|ticked", box) ? "details" : "lacks"]: [state(say("done")) as Term] };
  const [field] = starting("under|below|beneath|underneath|next to|beside|near|at|for|on").map((rest) =>
    places(rest, context),
  );
  const [grade] = starting("in").flatMap((words) => before("status|state", words).slice(0, 1));
  const status = grade && (literal(grade, context) ?? lowerCaseName(withoutArticle(grade)));
  if (status) return { details: [labelled(status, [{ label: "status", isPlain: true }])] };
  const isBelow = fits("under|below|beneath|underneath", tokens.slice(0, 1));
  if (field?.at(-1)?.kind === "field")
    return { places: field.map((one) => (one.kind === "field" && isBelow ? { ...one, side: "bottom" } : one)) };
  const [where] = starting("in|inside|within|on|under|among|from|at").flatMap((rest) =>
    fits("at", tokens.slice(0, 1)) ? [edgeOf(rest, context)] : fits("it", rest) ? [[]] : [places(rest, context)],
  );
  const isParty = fits("from|on", tokens.slice(0, 1)) && looksLiteral(tokens[1]) && where?.every(({ kind }) => !kind);
  if (where && !isParty && where.at(-1)?.kind !== "field" && !/^\d/.test(tokens[1]?.word ?? ""))
    return { places: where };
  const [next = []] = starting("above|below|before|after|ahead of|beneath");
  const bracket = [...next, undefined].findIndex((token) => !token || token.text === "(");
  const name = fits("it", next) ? context.topic?.subject : nameWithNoun(next.slice(0, bracket), context);
  const remarks = attachments(next.slice(bracket), context);
  if (name && remarks)
    return {
      neighbours: [
        {
          name,
          isLater: fits("above|before|ahead", tokens.slice(0, 1)),
          isVertical: fits("above|below|beneath", tokens.slice(0, 1)),
          details: remarks.details?.length ? remarks.details : undefined,
        },
      ],
    };
  const [between = []] = starting("between");
  const [earlier, later] = between.length > 0 ? between.map((token) => literal([token], context)) : [];
  if (earlier && later && between.length === 2)
    return { neighbours: [earlier, later].map((name) => ({ name, isLater: name === later, isVertical: false })) };
  const [lack] = starting(`without|with no${isOpen ? "|no" : ""}`).map((rest) => detail(rest, context));
  if (lack) return { lacks: [lack] };
  const [party] = starting("by|for|from|to|on|next to|beside").map(
    (rest) => literal(rest, context) ?? (fits("by", tokens.slice(0, 1)) ? lowerCaseName(rest) : undefined),
  );
  if (party)
    return {
      details: [
        fits("next|beside", tokens.slice(0, 1)) ? party : labelled(party, [{ label: tokens[0]?.word, isPlain: true }]),
      ],
    };

  const [rest] = starting(WITH);
  const typed = rest || isOpen ? entered(rest ?? tokens, context) : undefined;
  if (typed) return { details: typed };
  if (!rest && HAPPENED.test(tokens[0]?.text ?? "") && !byParticiple(tokens, context)) return;
  const [words = rest ?? tokens] = before("next to it|beside it|on it|in it|<shown>", rest ?? tokens);
  const isState =
    !rest && !isOpen && !tokens.some(({ word }) => HAPPENED.test(word)) && !fits("a|an|the", tokens.slice(0, 1));
  const own =
    rest || isOpen ? detail(words, context) : (byParticiple(tokens, context) ?? (isState ? state(tokens) : undefined));
  return own && { details: [fits("as", tokens.slice(0, 1)) ? { ...own, isState: true } : own] };
}

function phrases(tokens: Token[], context: Context, isOpen: boolean, depth = 0): Attached | undefined {
  const whole = phrase(tokens, context, isOpen);
  if (whole || depth > 3) return whole;
  for (let cut = tokens.length - 1; cut > 0; cut--) {
    const first = startsPhrase(tokens.slice(cut)) ? phrase(tokens.slice(0, cut), context, isOpen) : undefined;
    const rest = first && phrases(tokens.slice(cut), context, false, depth + 1);
    if (first && rest) return merged(first, rest);
  }
}

/** Whether an attachment may begin here. */
export function startsPhrase(tokens: Token[]): boolean {
  const [first, second] = tokens;
  if (!first || first.quote || isCapitalised(first)) return false;
  const isVerb = (isParticiple(first.word) || first.word === "due") && second !== undefined;
  return (
    isVerb ||
    after(
      `${WITH}|in|inside|within|on|under|among|from|by|for|to|without|above|below|before|after|beneath|beside|next to|ahead of|between|first|last`,
      tokens,
    ).length > 0
  );
}

/** The parts of a list. The comma of "May 4, 2031" parts nothing. */
export function segmentsOf(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    const isInDate = /^[A-Z][a-z]+\.? \d\d? , \d{4}$/.test(
      tokens
        .slice(Math.max(0, index - 2), index + 2)
        .map(({ text }) => text)
        .join(" "),
    );
    if (token.word === "and" && tokens[index - 2]?.word === "between") continue;
    if (/^(,|and|\||but)$/.test(token.word) && !isInDate) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter(({ length }) => length > 0);
}

/** A bare name goes on with the list before it: "tagged Red and Blue", "below Pia and Quentin". */
function continuation(tokens: Token[], last: Attached, context: Context): Attached | undefined {
  const [neighbour, ways = []] = [last.neighbours?.at(-1), last.details?.at(-1)?.ways];
  const own = literal(tokens, context) ?? (tokens.length === 1 ? lowerCaseName(tokens) : undefined);
  if (own && neighbour) return { neighbours: [{ ...neighbour, name: own }] };
  const labels = ways.flatMap(({ label, isPlain }) =>
    label && /(s|ed|ed (to|with)|^for|^to)$/.test(label) && !/^(status|address)$/i.test(label)
      ? { label, isPlain }
      : [],
  );
  return own && labels.length > 0 && tokens.length <= 2 && !/\d/.test(wording(tokens))
    ? { details: [labelled(own, labels)] }
    : undefined;
}

/** In "the same title, text and URL" each is the same. */
function withSharedSame(segments: Token[][]): Token[][] {
  const at = segments.findIndex((segment) => segment.at(-2)?.word === "same");
  return segments.map((segment, index) =>
    at >= 0 && index > at && segment.length === 1 ? [...say("the same"), ...segment] : segment,
  );
}

export function attachments(tokens: Token[], context: Context, startsOpen = false): Attached | undefined {
  const all: Attached[] = [];
  for (const segment of withSharedSame(segmentsOf(tokens))) {
    const last = all.at(-1);
    const isOpen = last ? Boolean(last.details?.length) : startsOpen;
    // "Without A and B" may deny both or one.
    if (last?.lacks?.length && !startsPhrase(segment) && segment[0]?.word !== "no") return;
    const own =
      (last && continuation(segment, last, context)) ??
      phrases(
        segment,
        context,
        isOpen ||
          Boolean(last?.lacks?.length) ||
          (tokens[tokens.indexOf(segment[0] as Token) - 1]?.word === "," && looksLiteral(segment[0])),
      );
    if (!own) return;
    all.push(own);
  }
  return merged(...all);
}
