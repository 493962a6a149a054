import { singularOf } from "../../../model/portable/singular-of";
import type { Tally, Term } from "../../../model/steps/facts";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { isOwnNoun } from "../slots/descriptions";
import { amount, number } from "../slots/values";
import { isCapitalised, type Token, toValue, withoutPossessive } from "../tokens";
import { type Attached, attachments, detail, merged, rankOf, segmentsOf, startsPhrase } from "./attachments";
import { messageTerm } from "./messages";
import {
  isDeedLabel,
  labelled,
  literal,
  longName,
  looksLiteral,
  lowerCaseName,
  nameAmongOthers,
  nameWithNoun,
  withoutArticle,
} from "./names";
import { reference, WRITING } from "./references";
import { SORTS, sorted } from "./values";
import {
  BY_AGE,
  isAttribute,
  isGeneric,
  isItemNoun,
  isPlainWord,
  isPlural,
  isRecordNoun,
  isScreenNoun,
  RECENT,
  RECORDS,
} from "./vocabulary";

/** With no subject it is the item at its position, or else only some values. `isGuess`: its name may be the tester's own. */
export type Thing = Attached & {
  subject?: Term;
  isRecord?: boolean;
  isGuess?: boolean;
  isReference?: boolean;
  isPaired?: boolean;
  byAge?: boolean;
  /** It is the one item of a list that has this count. */
  single?: Tally;
};

const DATED = /^(one|comment|reply|message|review|revision|version|change|activity|notification)$/;

/** "The Lamp row", 'a row for "Lamp"', "Ann's card", "the first result". */
function record(all: Token[], context: Context): Thing | undefined {
  const bare = withoutArticle(all);
  const [tokens = bare] = isCapitalised(bare[0]) ? [] : after(RECENT, bare);
  const [[dated, more] = []] = isCapitalised(tokens[0]) ? [] : after(BY_AGE, tokens);
  if (dated && !more && !isPlural(dated.word) && (isItemNoun(dated.word) || DATED.test(dated.word)))
    return { position: fits("oldest|earliest", tokens.slice(0, 1)) ? -1 : 1, byAge: true, isRecord: true };
  const position = isCapitalised(tokens[0]) ? undefined : rankOf(tokens[0]?.word);
  const isNoun = (words: Token[]): boolean =>
    words.length === 1 && isRecordNoun(words[0]?.word) && !isPlural(words[0]?.word);
  if (position && (fits(`[search] (${RECORDS})|one`, tokens.slice(1)) || isNoun(tokens.slice(1))))
    return { position, isRecord: true };
  const [start] = isCapitalised(tokens.at(-1)) ? [] : before(RECORDS, tokens);
  const owner = start?.map((token) => (token === start.at(-1) && withoutPossessive(token)) || token);
  const [end] = isCapitalised(tokens[0])
    ? []
    : after(`(${RECORDS}) [for|of|with|containing|called|named|titled|reading|saying|:|,]`, tokens);
  const name = start?.length ? owner : end;
  const isOwn = name?.length && !end && !fits("single|only|empty|matching|extra|duplicate", name);
  const subject = name?.length
    ? (nameWithNoun(name, context) ?? (isOwn && !name.some(isGeneric) ? lowerCaseName(name) : undefined))
    : undefined;
  const isPart = !start?.length && tokens.some(({ word }) => word === "containing");
  return subject && { subject: { ...subject, ...(isPart && { isPart }) }, isRecord: true };
}

export function head(tokens: Token[], context: Context): Thing | undefined {
  const known = reference(tokens, context) ?? (tokens.length > 1 ? record(tokens, context) : undefined);
  if (known) return known;
  const message = messageTerm(tokens);
  if (message) return { subject: message };
  const [purpose = []] = after("[a|an|the] (link|button|option) to", tokens);
  const wordings = [purpose, purpose.filter(({ text }) => !/^(the|an?|my|your)$/.test(text))];
  if (purpose.length > 0 && purpose.length <= 5 && isPlainWord(purpose[0] as Token) && !looksLiteral(purpose[0]))
    return {
      subject: {
        ways: wordings.map((words) => ({ text: toValue(words) })),
        is: "described",
        as: "control",
        isGuess: true,
      },
      isGuess: true,
    };
  // "Noah's transfer", "the bill for Ann".
  const owner =
    tokens.length === 2 && isRecordNoun(tokens[1]?.word) && !isPlural(tokens[1]?.word) && withoutPossessive(tokens[0]);
  const [noun, link, ...rest] = withoutArticle(tokens);
  const isFor = link?.word === "for" && !isCapitalised(noun) && isRecordNoun(noun?.word) && !isPlural(noun?.word);
  const whose = owner ? literal([owner], context) : isFor ? literal(rest, context) : undefined;
  if (whose) return { subject: whose, isRecord: true };
  // "2 x Lamp".
  const [times = []] = /^\d+$/.test(tokens[0]?.word ?? "")
    ? after("x|×|copies of|copy of|units of", tokens.slice(1))
    : [];
  const bought = times.length > 0 ? nameWithNoun(times, context) : undefined;
  const quantity = bought && literal(tokens.slice(0, 1), context);
  if (quantity)
    return { subject: bought, isRecord: true, details: [labelled(quantity, [{ label: "quantity", isPlain: true }])] };
  const [word, more] = tokens;
  // A user name or a tag may have no capital.
  const lowerCase = word && !more && !isGeneric(word) ? lowerCaseName(tokens) : undefined;
  const subject = sorted(tokens, context) ?? nameWithNoun(tokens, context) ?? lowerCase;
  const isGuess =
    subject?.is === "described" ||
    (tokens[0]?.startsLine &&
      !tokens.some(looksLiteral) &&
      !context.loose?.known.includes(showValue(subject?.ways[0]?.text ?? [])));
  return subject && { subject, isGuess };
}

function thing(tokens: Token[], context: Context): Thing | undefined {
  const whole = head(tokens, context);
  if (whole) return whole;
  for (let cut = 1; cut < tokens.length; cut++) {
    const own = startsPhrase(tokens.slice(cut)) ? head(tokens.slice(0, cut), context) : undefined;
    const attached = own && attachments(tokens.slice(cut), context);
    const both = own && attached && merged(own, attached);
    if (own && both) return { ...own, ...both };
  }
  // "A transfer from Dev to Anna" goes by the first thing that it has.
  const [[noun, ...rest] = []] = after("[a|an|the] [new]", tokens);
  const isNoun =
    noun &&
    !isCapitalised(noun) &&
    (fits(RECORDS, [noun]) ||
      (isOwnNoun(noun.word) && !isScreenNoun(noun.word) && (!isAttribute(noun.word) || WRITING.test(noun.word))));
  const own =
    isNoun && fits("from|by|with|for|saying|reading", rest.slice(0, 1)) ? attachments(rest, context) : undefined;
  const [subject, ...details] = own?.details ?? [];
  return subject && subject.is !== "described" && !subject.bound && subject.ways[0]?.text.length
    ? { ...own, subject, details, isRecord: true }
    : undefined;
}

/** "Edit and Delete buttons", "the columns Name, Email and Role": each takes the noun that they share. */
function withSharedNoun(segments: Token[][]): Token[][] {
  const [first = [], last = []] = [withoutArticle(segments[0] ?? []), segments.at(-1)];
  const isShared = (token?: Token): boolean => {
    const one = !looksLiteral(token) && isPlural(token?.word) && singularOf(token?.word ?? "");
    return Boolean(
      one &&
        (isRecordNoun(one) ||
          fits(`${RECORDS}|${SORTS.map(([nouns]) => nouns).join("|")}`, [{ text: one, word: one }])),
    );
  };
  const single = (token: Token): Token => ({ text: singularOf(token.word), word: singularOf(token.word) });
  const [leading, trailing] = [first[0] as Token, last.at(-1) as Token];
  if (segments.length < 2) return segments;
  const isBare = (one: Token[]): boolean => one.length === 1 && !looksLiteral(one[0]);
  // "The folders docs and src" have their names in lower case.
  if (
    first.length > 1 &&
    isPlural(leading.word) &&
    !looksLiteral(leading) &&
    !isAttribute(leading.word) &&
    !isScreenNoun(leading.word) &&
    segments.with(0, first.slice(1)).every(isBare)
  )
    return segments.with(0, first.slice(1));
  if (first.length > 1 && isShared(leading))
    return segments
      .with(0, after("[:|for|called|named]", first.slice(1))[0] ?? [])
      .map((one) => [single(leading), ...one]);
  const isSort =
    isShared(trailing) && (!isRecordNoun(trailing.word) || segments.every((one) => one.some(({ quote }) => quote)));
  return last.length > 1 && isSort
    ? segments.with(-1, last.slice(0, -1)).map((one) => [...one, single(trailing)])
    : segments;
}

/** In "the project name, Lisbon Trip" the comma parts nothing. */
function withoutAppositions(tokens: Token[]): Token[] {
  return tokens.filter((token, at) => {
    const [lead = []] = segmentsOf(tokens.slice(0, at)).slice(-1);
    const isNoun =
      fits("the|its|a|an|my|your|his|her", lead.slice(0, 1)) &&
      !lead.some(looksLiteral) &&
      [isAttribute, isRecordNoun].some((test) => test(lead.at(-1)?.word));
    return !(token.text === "," && isNoun && looksLiteral(tokens[at + 1]));
  });
}

/** In "the lists of Support (Inbox, Hardware)" the brackets say which those are. */
function spelledOut(tokens: Token[]): Token[] {
  const at = tokens.findIndex(({ text }) => text === "(");
  const [lead, names] = [
    withoutArticle(tokens.slice(0, at)),
    before("[,]", tokens.slice(at + 1))[0] ?? tokens.slice(at + 1),
  ];
  const isSort = (token?: Token): boolean =>
    !looksLiteral(token) && isPlural(token?.word) && (isItemNoun(token?.word) || token?.word === "lists");
  const isList =
    !names.some(({ text }) => text === ")") &&
    segmentsOf(names).every(([first]) => isCapitalised(first) || first?.quote);
  const isCounted = lead.some((token) => number([token]) !== undefined);
  return at > 0 && isList && !isCounted && (isSort(lead[0]) || isSort(lead.at(-1))) ? names : tokens;
}

/** "$5 for Lamp" is said of Lamp. */
function valueFor(tokens: Token[], context: Context): Thing | undefined {
  const cut = tokens.findIndex(({ word }) => /^(for|beside|next|against)$/.test(word));
  const hasFigure = cut > 0 && tokens.slice(0, cut).some((token) => amount([token]));
  const own = hasFigure ? detail(tokens.slice(0, cut), context) : undefined;
  const owner = own && head(after("for|beside|next to|against", tokens.slice(cut))[0] ?? [], context);
  return own && owner?.subject ? { ...owner, details: [own], isPaired: true } : undefined;
}

/** The things of a list. `values`: whether "Status Open" is taken for a label and its value, before or after a name. */
export function things(all: Token[], context: Context, values?: "first" | "last"): Thing[] | undefined {
  const names = spelledOut(all);
  const [tokens = names] = after("both|all of these :|the following :|these :|:", names);
  const known = literal(tokens, context);
  if (known && tokens.length > 1 && segmentsOf(tokens).length > 1) return [{ subject: known }];
  const segments = withSharedNoun(segmentsOf(withoutAppositions(tokens)));
  // "Lamp, Open, 24.00" is one record.
  const isRow = !tokens.some(({ word }) => word === "and") && segments.slice(1).some((one) => amount(one.slice(0, 1)));
  const found: { thing: Thing; tail: Token[] }[] = [];
  for (const segment of segments) {
    const last = found.at(-1);
    const paired = valueFor(segment, context);
    const own = paired ?? thing(segment, context);
    const isOpen =
      last && (isRow || last.thing.isRecord || last.tail.length > 0 || Boolean(last.thing.details?.length));
    const isPair =
      values !== undefined &&
      (segment.slice(1, -1).some(({ word }) => /^[:=]$/.test(word)) ||
        (segment.length > 2 && isDeedLabel(segment[0]) && fits("on|by|to|at", segment.slice(1, 2))));
    const isOwn =
      own &&
      (paired ||
        own.isRecord ||
        (Boolean(own.details?.length) && looksLiteral(segment[0]) && !amount(segment.slice(0, 1))));
    const mayHang =
      last && (last.thing.subject ?? last.thing.position) && !isOwn && (isOpen || (startsPhrase(segment) && !own));
    const tail = mayHang ? [...last.tail, { text: ",", word: "," }, ...segment] : [];
    if (last && mayHang && attachments(tail, context, true)) {
      last.tail = tail;
      continue;
    }
    const isLabelled = segment
      .slice(0, -1)
      .some((token) => isPlainWord(token) && !looksLiteral(token) && isAttribute(token.word));
    const plain = values ? attachments(segment, context, true) : undefined;
    const isValue =
      plain?.details?.length === 1 &&
      (!own ||
        (isLabelled && !(own.isRecord && own.details?.length)) ||
        (isPair && values === "first") ||
        (values === "first" &&
          !paired &&
          !own.isRecord &&
          !own.position &&
          !own.places?.length &&
          !own.details?.length &&
          plain.details[0]?.ways.some(({ label }) => label) &&
          !own.subject?.ways.some(({ isPlain }) => isPlain)));
    // In a list, "Collect your laptop" is one name.
    const subject = longName(segment) ?? (segments.length > 1 ? nameAmongOthers(segment) : undefined);
    const isName = values === "last" && !own && isCapitalised(segment[0]) && subject;
    const read = isValue && !isName ? plain : (own ?? (subject && { subject }));
    if (!read) return;
    found.push({ thing: read, tail: [] });
  }
  const read = found.map(({ thing, tail }) => ({ ...thing, ...merged(thing, attachments(tail, context, true) ?? {}) }));
  // In "A and B in the sidebar" the place is that of both.
  const isOnPage = segments.slice(0, -1).some((segment) => before("<onPage>", segment).length > 0);
  const shared = isOnPage ? undefined : read.at(-1)?.places;
  return read.length > 0
    ? read.map((one) =>
        !shared || read.slice(0, -1).some(({ places }) => places?.length) ? one : { ...one, places: shared },
      )
    : undefined;
}
