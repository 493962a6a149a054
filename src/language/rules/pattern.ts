// The notation of forms: words, (either|or), [optional], <synonyms> and {slots}.
import type { Token } from "./tokens";
import { thirdPerson } from "./verbs";
import { AUXILIARIES, WORDS } from "./words";

type Word = { sort: "word"; word: string; inflected: string };
type Slot = { sort: "slot"; slot: string; reader: string; longest: number; isVerbGroup: boolean };
type Group = {
  sort: "group";
  either: Part[][];
  /** The words that it can begin with, and "" if it can be empty or begin with a slot. */
  first: Set<string> | undefined;
  byWord: Map<string, Part[][]> | undefined;
  /** Set once it is matched as a whole pattern. */
  start: Link | undefined;
};
type Part = Word | Slot | Group;
/** A part with all that follows it. The choices of a group are linked up when they are first needed. */
type Link = { part: Part; next: Link | undefined; choices: (Link | undefined)[] | undefined };
export type Slots = Record<string, unknown>;
/** Gives a slot's value, or undefined if these tokens are not of its sort. */
export type ReadSlot = (reader: string, tokens: Token[]) => unknown;

const VERB_GROUP = /^(be|aux|perfect)$/;
/** The most tokens that a slot can take. */
const LONGEST_SLOT: Record<string, number> = {
  be: 8,
  aux: 8,
  perfect: 5,
  bound: 5,
  day: 10,
  colour: 7,
  colourName: 7,
  colourPart: 2,
  side: 6,
  state: 2,
  part: 5,
  extent: 6,
  ordering: 8,
  description: 4,
  subject: 20,
  oneItem: 20,
  collection: 16,
  columnOf: 16,
  tally: 20,
  noun: 4,
  sequence: 1,
  quantity: 5,
  text: 20,
  times: 2,
  key: 6,
  address: 8,
  doneTo: 8,
  theThing: 8,
  participle: 1,
  doing: 1,
  saving: 1,
};

const PIECE = /\{[^}]+\}|<\w+>|[()[\]|]|[^\s()[\]|]+/g;
const compiled = new Map<string, Group>();
/** Patterns share most of their words. */
const singles = new Map<string, Part>();

function parse(source: string): Group {
  const pieces = source.match(PIECE) ?? [];
  let at = 0;
  const group = (isOptional: boolean): Group => {
    let parts: Part[] = [];
    const either = [parts];
    for (let piece = pieces[at++]; piece && piece !== ")" && piece !== "]"; piece = pieces[at++]) {
      if (piece === "|") {
        parts = [];
        either.push(parts);
      } else if (piece === "(" || piece === "[") parts.push(group(piece === "["));
      else parts.push(singles.get(piece) ?? (singles.set(piece, single(piece)).get(piece) as Part));
    }
    if (isOptional) either.push([]);
    return { sort: "group", either, first: undefined, byWord: undefined, start: undefined };
  };
  return group(false);
}

function single(piece: string): Part {
  if (piece[0] === "<") return compile(WORDS[piece.slice(1, -1) as keyof typeof WORDS]);
  if (piece[0] === "{") {
    const [slot = "", reader = slot] = piece.slice(1, -1).split(":");
    const longest = LONGEST_SLOT[reader] ?? Infinity;
    return { sort: "slot", slot, reader, longest, isVerbGroup: VERB_GROUP.test(reader) };
  }
  const word = piece.replace(/\*$/, "");
  return { sort: "word", word, inflected: word === piece ? word : thirdPerson(word) };
}

function compile(source: string): Group {
  return compiled.get(source) ?? (compiled.set(source, parse(source)).get(source) as Group);
}

const isWord = ({ word, inflected }: Word, said?: string): boolean => said === word || said === inflected;

function firstOf(group: Group): Set<string> {
  if (group.first) return group.first;
  const first = new Set<string>();
  for (const choice of group.either) {
    const part = choice[0];
    if (!part || part.sort === "slot") first.add("");
    else if (part.sort === "word") first.add(part.word).add(part.inflected);
    else for (const word of firstOf(part)) first.add(word);
  }
  group.first = first;
  return first;
}

function mayBegin(group: Group, token?: Token): boolean {
  const first = firstOf(group);
  return first.has(token?.word ?? "") || first.has("");
}

/** Whether a clause has the words that a pattern cannot do without. That rules out nearly every pattern, cheaply. */
function hasWords(part: Part, words: Set<string>): boolean {
  if (part.sort === "slot") return true;
  if (part.sort === "word") return words.has(part.word) || words.has(part.inflected);
  // An optional group ends in an empty choice.
  for (let index = part.either.length - 1; index >= 0; index--) {
    const choice = part.either[index] as Part[];
    let at = 0;
    while (at < choice.length && hasWords(choice[at] as Part, words)) at++;
    if (at === choice.length) return true;
  }
  return false;
}

const linkOf = (part: Part, next?: Link): Link => ({ part, next, choices: undefined });

function choicesOf(link: Link, { either }: Group): (Link | undefined)[] {
  link.choices ??= either.map((parts) => parts.reduceRight((next, part) => linkOf(part, next), link.next));
  return link.choices;
}

const NO_WAYS: Slots[] = [];

/** Each way in which all of the tokens fit. A slot is read only once the rest is known to fit, which is cheaper. */
function walk(start: Link, tokens: Token[], read: ReadSlot): Slots[] {
  const known: Map<Link, Slots[]>[] = [];
  const from = (link: Link | undefined, at: number): Slots[] => {
    if (!link) return at === tokens.length ? [{}] : NO_WAYS;
    const { part, next } = link;
    if (part.sort === "word") return isWord(part, tokens[at]?.word) ? from(next, at + 1) : NO_WAYS;
    if (part.sort === "group" && !mayBegin(part, tokens[at])) return NO_WAYS;
    known[at] ??= new Map();
    const ways =
      known[at].get(link) ?? (part.sort === "slot" ? filling(part, next, at) : choosing(choicesOf(link, part), at));
    known[at].set(link, ways);
    return ways;
  };
  const choosing = (choices: (Link | undefined)[], at: number): Slots[] => {
    let ways = NO_WAYS;
    for (let index = 0; index < choices.length; index++) {
      const own = from(choices[index], at);
      if (own.length > 0) ways = ways.concat(own);
    }
    return ways;
  };
  const filling = ({ slot, reader, longest, isVerbGroup }: Slot, next: Link | undefined, at: number): Slots[] => {
    const ways: Slots[] = [];
    const last = Math.min(tokens.length, at + longest);
    for (let end = at + 1; end <= last; end++) {
      // A verb group is told by its words alone, and rules out most ways of cutting a sentence.
      if (isVerbGroup && !AUXILIARIES.has(tokens[end - 1]?.word ?? "")) break;
      if (isVerbGroup && read(reader, tokens.slice(at, end)) === undefined) continue;
      const rest = from(next, end);
      const value = rest.length > 0 ? read(reader, tokens.slice(at, end)) : undefined;
      if (value !== undefined) for (const slots of rest) ways.push({ ...slots, [slot]: value });
    }
    return ways;
  };
  return from(start, 0);
}

/** Hundreds of patterns in a row are tried on one clause. */
let clause = { tokens: [] as Token[], words: new Set<string>() };

export function matches(pattern: string, tokens: Token[], read: ReadSlot): Slots[] {
  const group = compile(pattern);
  if (!mayBegin(group, tokens[0])) return NO_WAYS;
  if (clause.tokens !== tokens) clause = { tokens, words: new Set(tokens.map(({ word }) => word)) };
  if (!hasWords(group, clause.words)) return NO_WAYS;
  group.start ??= linkOf(group);
  return walk(group.start, tokens, read);
}

const NO_ENDS: number[] = [];
const NO_CHOICES: Part[][] = [];

/** The choices of a group that can begin at a word. */
function choicesAt(group: Group, word: string): Part[][] {
  const key = firstOf(group).has(word) ? word : "";
  if (!key && !firstOf(group).has("")) return NO_CHOICES;
  group.byWord ??= new Map();
  return group.byWord.get(key) ?? (group.byWord.set(key, beginningWith(group, key)).get(key) as Part[][]);
}

function beginningWith({ either }: Group, word: string): Part[][] {
  return either.filter(([part]) => {
    if (!part || part.sort === "slot") return true;
    return part.sort === "word" ? isWord(part, word) : mayBegin(part, { text: word, word });
  });
}

function endsOf(part: Part, tokens: Token[], start: number): number[] {
  if (part.sort === "word") return isWord(part, tokens[start]?.word) ? [start + 1] : NO_ENDS;
  const choices = part.sort === "group" ? choicesAt(part, tokens[start]?.word ?? "") : NO_CHOICES;
  if (choices.length === 0) return NO_ENDS;
  const all: number[] = [];
  for (const choice of choices) {
    let ends = [start];
    for (let index = 0; index < choice.length && ends.length > 0; index++) {
      const next = choice[index] as Part;
      ends = ends.length === 1 ? endsOf(next, tokens, ends[0] as number) : endsFromEach(next, tokens, ends);
    }
    for (const end of ends) if (!all.includes(end)) all.push(end);
  }
  return all;
}

const endsFromEach = (part: Part, tokens: Token[], starts: number[]): number[] =>
  starts.flatMap((at) => endsOf(part, tokens, at));

/** What is left after each way in which the tokens start with a pattern of words, longest start first. */
export function after(pattern: string, tokens: Token[]): Token[][] {
  const ends = endsOf(compile(pattern), tokens, 0);
  return ends.length === 0 ? [] : ends.sort((a, b) => b - a).map((end) => tokens.slice(end));
}

/** What is left before each way in which the tokens end with a pattern of words, longest end first. */
export function before(pattern: string, tokens: Token[]): Token[][] {
  const part = compile(pattern);
  const starts: Token[][] = [];
  for (let at = 0; at < tokens.length; at++)
    if (endsOf(part, tokens, at).includes(tokens.length)) starts.push(tokens.slice(0, at));
  return starts;
}

export function fits(pattern: string, tokens: Token[]): boolean {
  return endsOf(compile(pattern), tokens, 0).includes(tokens.length);
}
