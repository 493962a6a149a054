// Where a statement's verb is, and which of a few relations it stands for.
import { after, fits } from "../pattern";
import { amount } from "../slots/values";
import { isCapitalised, say, type Token } from "../tokens";
import { VERB_GROUPS } from "../verb-groups";
import { AUXILIARIES } from "../words";
import type { Said } from "./facts";
import { looksLiteral } from "./names";
import { isFiniteVerb, isPlainWord, SHOWS } from "./vocabulary";

export type Predicate = {
  /** "Other" is a verb of the app's own, which the page must have as a label: "Dev pays 5.00". */
  verb: "appears" | "shows" | "sees" | "is" | "chosen" | "groups" | "changes" | "other";
  /** The verb as it is written. */
  word?: string;
  rest: Token[];
  said: Said;
  isSingular?: boolean;
};
/** `length` is that of its verb. `isSure`: its verb can be no noun. */
type Cut = Predicate & { subject: Token[]; length: number; isSure: boolean };
/** The words after a verb group, the relation that they give, the words that take their place, and what else they say. */
type Sense = [pattern: string, verb: Predicate["verb"], said?: Said, replacement?: string];

const GONE: Said = { not: true };
const LISTED: Said = { isListed: true };
const CHANGED = "changed|updated|set|reset|renamed|reduced|increased|decreased|raised|lowered|switched";

const AFTER_BE: Sense[] = [
  ["(offered|selectable) [again]", "appears", { ...LISTED, isOffered: true }],
  ["available [again]", "appears", { isOffered: true }],
  ["(listed|returned|found|left|back|proposed|suggested|included) [again]", "appears", LISTED],
  ["(filtered|narrowed|limited) [down] to [show]", "shows", LISTED, "only"],
  [`(${CHANGED}) from`, "changes"],
  ["(added|appended|moved|restored|returned) [back|up|down] (to|into)", "appears", {}, "in"],
  ["(shown|displayed|visible|present|presented|rendered|seen|there|showing|appearing) [again|too|as well]", "appears"],
  ["(gone|removed|deleted|absent|missing|hidden|excluded|dropped) from", "appears", GONE, "in"],
  ["filtered out [of|from]", "appears", { ...GONE, ...LISTED }],
  ["gone|absent|missing|hidden|invisible", "appears", GONE],
  ["displaying|listing|having", "shows"],
  ["appear|display|show", "appears"],
  ["(created|filed|placed|put) (in|under)", "appears", {}, "in"],
  ["unchanged|kept|retained|preserved", "appears", { still: true }],
  ["offered|shown|presented with|greeted with|given", "sees"],
  ["called|named|renamed (to|as)", "shows", { isNaming: true }],
  ["(flagged|marked) with", "shows"],
  ["grouped (under|into|as)", "groups"],
  ["selected|preselected|pre-selected|chosen", "chosen"],
  ["titled|headed", "shows", { isNaming: true }, "the heading"],
  [
    `(${CHANGED}) to|equal to|(given|stated|recorded|reported) as|[pre-filled|prefilled|filled [in]|populated|prepopulated|pre-populated] (with|as)|[back] (at|to)|(back|down) to|exactly`,
    "is",
  ],
  ["", "is"],
];
const AFTER_AUX: Sense[] = [
  ["appear* [again]|show* up|exist*|come* (up|back)|reappear*|remain*|stay*|persist*", "appears"],
  ["move* [back|up|down] (to|into)", "appears", {}, "in"],
  ["(disappear*|vanish*) from|leave*|drop* (out of|off)", "appears", GONE, "in"],
  ["disappear*|vanish*|go* away", "appears", GONE],
  ["see*|find*|view*|notice*|observe*|get*", "sees"],
  ["list*|return*|expand* to [show]", "shows", LISTED],
  ["(narrow*|filter*) [down] to", "shows", LISTED, "only"],
  ["(change*|update*|switch*|go* [up|down]|went|drop*|rise*|increase*|decrease*) from", "changes"],
  ["render*", "shows"],
  ["belong* to", "appears", {}, "in"],
  ["offer*", "shows", { isOffered: true }],
  ["contain*|include*|mention*", "shows", { isPart: true }],
  ["(start*|begin*) with", "shows", { isPart: true, edge: "start" }],
  ["end* (with|in)", "shows", { isPart: true, edge: "end" }],
  ["listed|found|returned", "appears", LISTED],
  ["shown|displayed|visible|present|come", "appears"],
  ["say*|read*|state*", "shows", { isQuoting: true }],
  [SHOWS, "shows"],
  ["show*|display*|render*", "appears"],
  [
    "(change*|update*|switch*|reset*|revert*|default*|drop*|fall*|rise*|increase*|decrease*|go* (up|down|back)|return*|come*) to|equal*|come*|rank*|sit*",
    "is",
  ],
];
const AFTER_HAVE: Sense[] = [
  ["appeared|reappeared|come back", "appears"],
  ["moved [up|down] (to|into)", "appears", {}, "in"],
  [`(${CHANGED}|gone [up|down]|dropped|risen) from`, "changes"],
  ["(disappeared|vanished|gone) from|left", "appears", GONE, "in"],
  [`(${CHANGED}|moved|dropped|fallen|risen|gone (up|down|back)) to`, "is"],
  ["disappeared|vanished|gone", "appears", GONE],
];

function sensesAt(tokens: Token[], start: number, end: number): Cut[] {
  const [subject, group, rest] = [tokens.slice(0, start), tokens.slice(start, end), tokens.slice(end)];
  const words = group.map(({ word }) => word);
  const isSingular =
    words.some((word) => /^(is|was|has|does|remains|stays)$/.test(word)) ||
    (!words.some((word) => /^(are|were|have|do|remain|stay|should|must|will)$/.test(word)) &&
      /s$/.test(rest[0]?.word ?? ""));
  const ways: [Said | undefined, Sense[]][] = [
    [VERB_GROUPS.be(group), AFTER_BE],
    [words.some((word) => /^ha(s|ve)$/.test(word)) ? VERB_GROUPS.perfect(group) : undefined, AFTER_HAVE],
    [group.length > 0 ? VERB_GROUPS.aux(group) : {}, isCapitalised(rest[0]) ? [] : AFTER_AUX],
  ];
  const cuts = ways.flatMap(([modifiers, senses]) =>
    senses.flatMap(([pattern, verb, said = {}, replacement]): Cut[] => {
      const [tail] = modifiers && !(pattern && isCapitalised(rest[0])) ? after(pattern, rest) : [];
      if (!modifiers || !tail || (modifiers.not && (said.not || said.still))) return [];
      // "The total is unchanged" compares with what it was.
      if (said.still && !subject.some(({ quote }) => quote)) return [];
      const { fades: _, ...own } = modifiers;
      const stays = /^(remain|stay|persist)/.test(rest[0]?.word ?? "") ? { still: true } : {};
      const isSure =
        group.length > 0 ||
        /^(shows|displays|contains|includes|appears|has|have|reads|says|sees?|finds)$/.test(rest[0]?.word ?? "") ||
        (start > 0 && rest[0] !== undefined && isFiniteVerb(rest[0]));
      return [
        {
          subject,
          verb,
          rest: [...(replacement ? say(replacement) : []), ...tail],
          said: { ...own, ...said, ...stays },
          isSingular,
          isSure,
          length: tokens.length - start - tail.length,
        },
      ];
    }),
  );
  const [verb, next] = rest;
  const isOwn =
    group.length === 0 &&
    verb &&
    isPlainWord(verb) &&
    !looksLiteral(verb) &&
    /[^s]s$/.test(verb.word) &&
    looksLiteral(next);
  return isOwn && cuts.length === 0
    ? [
        {
          subject,
          verb: "other",
          word: verb.word,
          length: 1,
          rest: rest.slice(1),
          said: {},
          isSure: rest.slice(1, 5).some((token) => amount([token])),
        },
      ]
    : cuts;
}

/** Each way to cut a statement at a verb, the likeliest first. */
export function predicatesOf(tokens: Token[]): Cut[] {
  const isHelper = (token?: Token): boolean => AUXILIARIES.has(token?.word ?? "") && !isCapitalised(token);
  const cuts = tokens.flatMap((_, start) => {
    // A verb group is taken from its start, so that no "not" is left in the subject.
    if (isHelper(tokens[start - 1]) && !fits("to|do", tokens.slice(start - 1, start))) return [];
    const length = [...tokens.slice(start), undefined].findIndex((token) => !isHelper(token));
    return Array.from({ length: length + 1 }, (_, shorter) => sensesAt(tokens, start, start + length - shorter)).flat();
  });
  return cuts.toSorted((a, b) => Number(b.isSure) - Number(a.isSure)).slice(0, 12);
}
