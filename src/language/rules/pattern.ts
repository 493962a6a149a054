// The notation of forms: words, (either|or), [optional], <synonyms> and {slots}.
import type { Token } from "./tokens";
import { thirdPerson } from "./verbs";
import { AUXILIARIES, WORDS } from "./words";

type Slot = { slot: string; reader: string };
/** `first` holds the words that it can begin with, and "" if it can be empty or begin with a slot. */
type Group = { either: Part[][]; first?: Set<string>; byWord?: Map<string, Part[][]> };
type Part = { words: string[] } | Slot | Group;
export type Slots = Record<string, unknown>;
/** Gives a slot's value, or undefined if these tokens are not of its sort. */
export type ReadSlot = (reader: string, tokens: Token[]) => unknown;

function inflect(word: string): string[] {
  return word.endsWith("*") ? [word.slice(0, -1), thirdPerson(word.slice(0, -1))] : [word];
}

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
const compiled = new Map<string, Part>();

function parse(source: string): Part {
  const pieces = source.match(PIECE) ?? [];
  let at = 0;
  const group = (isOptional: boolean): Part => {
    let parts: Part[] = [];
    const either = [parts];
    for (let piece = pieces[at++]; piece && piece !== ")" && piece !== "]"; piece = pieces[at++]) {
      if (piece === "|") {
        parts = [];
        either.push(parts);
      } else parts.push(piece === "(" || piece === "[" ? group(piece === "[") : single(piece));
    }
    if (isOptional) either.push([]);
    return { either };
  };
  return group(false);
}

function single(piece: string): Part {
  if (piece[0] === "<") return compile(WORDS[piece.slice(1, -1) as keyof typeof WORDS]);
  if (piece[0] !== "{") return { words: inflect(piece) };
  const [slot = "", reader = slot] = piece.slice(1, -1).split(":");
  return { slot, reader };
}

function compile(source: string): Part {
  return compiled.get(source) ?? (compiled.set(source, parse(source)).get(source) as Part);
}

function firstOf(part: Part): Iterable<string> {
  if (!("either" in part)) return "words" in part ? part.words : [""];
  part.first ??= new Set(part.either.flatMap((choice) => (choice[0] ? [...firstOf(choice[0])] : [""])));
  return part.first;
}

function mayBegin(group: Group, token?: Token): boolean {
  const first = firstOf(group) as Set<string>;
  return first.has("") || first.has(token?.word ?? "");
}

/** Whether a clause has the words that a pattern cannot do without. That rules out nearly every pattern, cheaply. */
function hasWords(part: Part, words: Set<string>): boolean {
  if ("words" in part) return words.has(part.words[0] as string) || words.has(part.words[1] as string);
  if ("slot" in part || part.either.at(-1)?.length === 0) return true;
  for (const choice of part.either) {
    let at = 0;
    while (at < choice.length && hasWords(choice[at] as Part, words)) at++;
    if (at === choice.length) return true;
  }
  return false;
}

/** A part with all that follows it. The choices of a group are linked up when they are first needed. */
type Link = { part: Part; next?: Link; choices?: (Link | undefined)[] };
const linked = new Map<string, Link>();
const wordSets = new WeakMap<Token[], Set<string>>();

function choicesOf(link: Link, either: Part[][]): (Link | undefined)[] {
  link.choices ??= either.map((parts) =>
    parts.reduceRight<Link | undefined>((next, part) => ({ part, next }), link.next),
  );
  return link.choices;
}

/** Each way in which all of the tokens fit. A slot is read only once the rest is known to fit, which is cheaper. */
function walk(start: Link, tokens: Token[], read: ReadSlot): Slots[] {
  const known: Map<Link, Slots[]>[] = [];
  const from = (link: Link | undefined, at: number): Slots[] => {
    if (!link) return at === tokens.length ? [{}] : [];
    const { part, next } = link;
    if ("words" in part) return part.words.includes(tokens[at]?.word ?? "") ? from(next, at + 1) : [];
    if ("either" in part && !mayBegin(part, tokens[at])) return [];
    known[at] ??= new Map();
    const ways =
      known[at].get(link) ?? ("slot" in part ? filling(part, next, at) : choosing(choicesOf(link, part.either), at));
    known[at].set(link, ways);
    return ways;
  };
  const choosing = (choices: (Link | undefined)[], at: number): Slots[] => {
    const ways: Slots[] = [];
    for (const choice of choices) for (const slots of from(choice, at)) ways.push(slots);
    return ways;
  };
  const filling = ({ slot, reader }: Slot, next: Link | undefined, at: number): Slots[] => {
    const ways: Slots[] = [];
    const isVerbGroup = VERB_GROUP.test(reader);
    const last = Math.min(tokens.length, at + (LONGEST_SLOT[reader] ?? Infinity));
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

export function matches(pattern: string, tokens: Token[], read: ReadSlot): Slots[] {
  const link = linked.get(pattern) ?? { part: compile(pattern) };
  if (!linked.has(pattern)) linked.set(pattern, link);
  if (!wordSets.has(tokens)) wordSets.set(tokens, new Set(tokens.map(({ word }) => word)));
  const words = wordSets.get(tokens) as Set<string>;
  return mayBegin(link.part as Group, tokens[0]) && hasWords(link.part, words) ? walk(link, tokens, read) : [];
}

const NO_ENDS: number[] = [];

/** The choices of a group that can begin at a word. */
function choicesAt(group: Group, word: string): Part[][] {
  const key = (firstOf(group) as Set<string>).has(word) ? word : "";
  const begins = ([first]: Part[]): boolean => !first || [...firstOf(first)].some((one) => one === key || one === "");
  group.byWord ??= new Map();
  if (!group.byWord.has(key)) group.byWord.set(key, group.either.filter(begins));
  return group.byWord.get(key) as Part[][];
}

function endsOf(part: Part, tokens: Token[], start: number): number[] {
  if ("words" in part) return part.words.includes(tokens[start]?.word ?? "") ? [start + 1] : NO_ENDS;
  if ("slot" in part || !mayBegin(part, tokens[start])) return NO_ENDS;
  const all: number[] = [];
  for (const choice of choicesAt(part, tokens[start]?.word ?? "")) {
    let ends = [start];
    for (let index = 0; index < choice.length && ends.length > 0; index++) {
      const next = choice[index] as Part;
      ends =
        ends.length === 1 ? endsOf(next, tokens, ends[0] as number) : ends.flatMap((at) => endsOf(next, tokens, at));
    }
    for (const end of ends) if (!all.includes(end)) all.push(end);
  }
  return all;
}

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
