// How many things are listed, and which: "3 results: A, B and C", "only Lamp", "no bills".
import { singularOf } from "../../../model/portable/singular-of";
import type { Tally } from "../../../model/steps/facts";
import { showValue } from "../../../model/value";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { quantityOf } from "../slots/collections";
import { amount } from "../slots/values";
import { isCapitalised, type Token, wording } from "../tokens";
import { attachments, merged } from "./attachments";
import { type Fact, factsOf, type Said } from "./facts";
import { messageTerm } from "./messages";
import { longName, looksLiteral } from "./names";
import { WRITING } from "./references";
import { type Thing, things } from "./subjects";
import { plainValue } from "./values";
import { isItemNoun, isPlainWord, isPlural, isRecordNoun, isScreenNoun, RECORDS } from "./vocabulary";

const INCLUDING = "[,|with] (including|among them|such as|e.g|like|one of them)";

/** "Three bills", "exactly one row", "all 6 matching results". */
export function tally(all: Token[], context: Context): Tally | undefined {
  if (fits("nothing", all)) return { how: "exactly", number: ["0"] };
  const [tokens = all] = after("all [the]|the|a (list|table) (of|with)", all);
  for (let cut = 1; cut < Math.min(tokens.length, 6); cut++) {
    const [start, [words = []]] = [
      tokens.slice(0, cut),
      after("[matching|search|remaining|seeded|existing|original|data]", tokens.slice(cut)),
    ];
    const count = fits("no [any]", start)
      ? { how: "exactly" as const, number: ["0"] }
      : fits("[just|only] a single", start)
        ? { how: "exactly" as const, number: ["1"] }
        : fits("a", start) && words.length === 1 && WRITING.test(words[0]?.word ?? "") && words[0]?.word !== "message"
          ? { how: "at least" as const, number: ["1"] }
          : quantityOf(start, context);
    const last = words.at(-1)?.word ?? "";
    const noun = (isPlural(last) || /^[01]$/.test(showValue(count?.number ?? []))) && singularOf(last);
    const isNoun = words.length <= 2 && words.every((word) => isPlainWord(word) && !isCapitalised(word));
    const isOne = !words.slice(0, -1).some(({ word }) => isPlural(word));
    const isItem =
      isOne &&
      noun &&
      !messageTerm(words) &&
      (fits(`${RECORDS}|match|hit|file|page|message|option`, [{ text: noun, word: noun }]) || !isScreenNoun(noun));
    if (count && noun && isNoun && isItem && /^(\d+|\{\{.*)$/.test(showValue(count.number)))
      return {
        ...count,
        isPlain: isRecordNoun(noun) || undefined,
        noun: `${wording(words.slice(0, -1))} ${noun}`.trim(),
      };
  }
}

/** Just these things, or so many of which they are some. */
export function counted(named: Thing[], count: Tally, said: Said): Fact[] | undefined {
  const names = named.flatMap(({ subject }) => subject ?? []);
  const own = factsOf(named, { ...said, isListed: true });
  const {
    places,
    details = [],
    lacks = [],
    neighbours = [],
    position,
    as,
  } = merged(said, { places: named[0]?.places }) ?? {};
  if (said.not || !own || names.length < named.length || names.some((name) => name.as)) return;
  if (position ?? as ?? lacks[0] ?? neighbours[0]) return;
  const each = named.length === 0 && details.length > 0 ? details : undefined;
  const whole: Fact = {
    kind: "fact",
    places: places?.length ? places : undefined,
    tally: { ...count, names: names.length > 0 ? names : undefined },
    details: each,
  };
  return [
    { ...whole, ...(said.still && { still: true }) },
    ...own.filter((fact) => fact.details ?? fact.position ?? fact.next),
  ];
}

/** The readings of a list of names: as several, or as one that has "and" in it. */
function namesIn(tokens: Token[], context: Context): Thing[][] {
  const subject = longName(tokens);
  return [things(tokens, context), subject && [{ subject }]].filter((one) => one !== undefined);
}

/** What follows a count: its names after a colon, some of them after "including", or what is true of all. */
export function afterTally(count: Tally, rest: Token[], said: Said, context: Context): Fact[] | undefined {
  if (rest.length === 0) return counted([], count, said);
  // 'One bookmark "Soup"'.
  const [named] = looksLiteral(rest[0])
    ? namesIn(rest, context).filter(({ length }) => String(length) === showValue(count.number))
    : [];
  if (named && count.how === "exactly") return counted(named, count, said);
  for (let cut = 0; cut < rest.length; cut++) {
    const [tail, own] = [rest.slice(cut), cut > 0 ? attachments(rest.slice(0, cut), context) : {}];
    const both = own && merged(said, own);
    if (!both) continue;
    const [some] = after(INCLUDING, tail).map((words) => things(words, context));
    const [each] = after("[,] (all|each|both) [of them]", tail).map((words) => attachments(words, context, true));
    const [list] = tail[0]?.text === "(" ? [tail.slice(1)] : after("(:|,|-|–|—) [namely]|namely|for", tail);
    const all =
      list &&
      namesIn(list, context).find(
        ({ length }) => count.how === "exactly" && String(length) === showValue(count.number),
      );
    if (some ?? all) return counted(some ?? all ?? [], count, { ...said, ...both });
    if (each?.details?.length && !both.details?.length) return counted([], count, { ...said, ...merged(both, each) });
  }
  // "2 tasks with status Open" may be some of the tasks.
  const own = attachments(rest, context);
  const isOfSome = Boolean(own?.details?.length) || undefined;
  const both = own && !said.details?.length && !(isOfSome && showValue(count.number) === "0") && merged(said, own);
  return both ? counted([], { ...count, isOfSome }, { ...said, ...both }) : undefined;
}

/** "All listed books", "every result", "only books": the noun of what all has something, and the words after it. */
export function universal(
  tokens: Token[],
  words = "all [of] [the]|every|each",
): { count: Tally; rest: Token[] } | undefined {
  const [[noun, ...rest] = []] = after(`(${words}) [listed|displayed|shown|visible|remaining|returned|search]`, tokens);
  if (fits("(all|each) of them|they all", tokens)) return { count: { how: "at least", number: ["1"] }, rest: [] };
  if (!noun || looksLiteral(noun) || !isItemNoun(noun.word)) return;
  const count: Tally = {
    how: "at least",
    number: ["1"],
    noun: singularOf(noun.word),
    isPlain: isRecordNoun(noun.word),
  };
  return { count, rest: after("[<shown>]", rest)[0] ?? rest };
}

/** "Only Lamp and Brush", "Lamp and nothing else". */
export function only(tokens: Token[], said: Said, context: Context, isSingular?: boolean): Fact[] | undefined {
  const [names] = [
    ...after("only|just|exactly|nothing but", tokens),
    ...before("only|alone|[,] and (nothing else|no others)", tokens),
  ];
  // "Only books by Jane Austen".
  const all = universal(tokens, "only [the]");
  const shared = all && attachments(all.rest, context);
  if (all && shared?.details?.length && !said.details?.length)
    return counted([], all.count, { ...said, ...merged(said, shared) });
  const [named] = names ? namesIn(names, context).filter(({ length }) => !isSingular || length === 1) : [];
  // "Only Open orders" and "only Admins" name a sort.
  const last = names?.at(-1)?.word ?? "";
  const sort =
    names?.length === 2 && isPlural(last) && isRecordNoun(last) ? plainValue(names.slice(0, 1), context) : undefined;
  const isState = sort && !sort.bound && !amount(names?.slice(0, 1) ?? []) && !said.details?.length;
  if (isState)
    return counted(
      [],
      { how: "at least", number: ["1"], noun: singularOf(last), isPlain: true },
      { ...said, details: [sort] },
    );
  if (!named || (isPlural(last) && named.length === 1 && (isRecordNoun(last) || !isSingular))) return;
  return counted(named, { how: "exactly", number: [String(named.length)] }, said);
}
