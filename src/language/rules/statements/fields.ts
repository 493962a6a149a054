// What a field has besides its value: the options that it offers, and the errors that stand at it.
import type { Place } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { say, type Token, toValue, wording } from "../tokens";
import { detail, segmentsOf } from "./attachments";
import { factsOf, type Reading, within } from "./facts";
import { looksLiteral, termOf, withoutArticle } from "./names";
import { places } from "./places";
import type { Predicate } from "./predicates";
import { shown, withoutDenial } from "./shown";
import { type Thing, things } from "./subjects";
import { tally } from "./tallies";
import { isGrammar } from "./vocabulary";

const DROPDOWN = "dropdown|drop-down|select|combobox|dropdown (list|menu)|drop down";
const OPTIONS = "[the|these] [following] (option*|choices|values) [:]";

/** The dropdown that some words name, as the place of its options. */
export function optionsOf(tokens: Token[], context: Context): Place[] | undefined {
  const [name] = before(DROPDOWN, tokens);
  return [places(name ? [...name, ...say("options")] : tokens, context)].find((all) => all?.at(-1)?.kind === "options");
}

/** What a field has besides its value: options, or a message. */
export function ofField(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  const lead = rest.slice(0, fits("only|just|no", rest.slice(0, 1)) ? 1 : 0);
  const [called] = after(OPTIONS, rest.slice(lead.length)).filter(({ length }) => length > 0);
  const list = optionsOf(subject, context);
  const isOffer =
    called ||
    said.isListed ||
    said.isPart ||
    said.not ||
    lead[0] ||
    segmentsOf(rest).length > 1 ||
    tally(rest, context);
  if (list && isOffer)
    return shown(called ? [...lead, ...called] : rest, within({ ...said, isPart: undefined }, list), context);

  const message = detail(withoutDenial(rest, said).words, context);
  const [field] = fieldsIn(subject, context) ?? [];
  const isOfField =
    places(subject, context)?.at(-1)?.kind === "field" || (subject.length === 1 && looksLiteral(subject[0]));
  if (
    field &&
    isOfField &&
    (message?.as === "error" || /^(\w+ )?message$/.test(wording(withoutArticle(rest).slice(0, -1))))
  )
    return shown(rest, within(said, [field]), context);
}

/** "Name and Email", 'the "Name" field'. */
function fieldsIn(tokens: Token[], context: Context): Place[] | undefined {
  const [names = tokens] = before("field*|input*|box", after("[both]", tokens)[0] ?? tokens);
  const isNamed = (name: Token[]): boolean => names !== tokens || looksLiteral(withoutArticle(name)[0]);
  const all = segmentsOf(names).map((name) =>
    isNamed(name) ? places([...(before("field", name)[0] ?? name), ...say("field")], context)?.at(-1) : undefined,
  );
  return all.length > 0 && all.every((place) => place !== undefined) ? all : undefined;
}

/** "Archived is not available in the Status dropdown". */
export function amongOptions(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  const [list] = after("[as (an option|options)] (in|from|among)", rest).map((words) => optionsOf(words, context));
  const [names = subject] = before("option*", after(`[${OPTIONS}]`, subject)[0] ?? subject);
  const isOffer =
    said.isOffered || said.isListed || said.not || segmentsOf(subject).length > 1 || names.length < subject.length;
  // An option has its capital at the start of a line too.
  const own = names.map((token) => (isGrammar(token) ? token : { ...token, startsLine: false }));
  return list && isOffer ? shown(own, within(said, list), context) : undefined;
}

/** "Errors are shown for Name and Email". */
export function atFields(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] | undefined {
  const { words, isDenial, isTwice } = withoutDenial(subject, said);
  const [[message, more] = [], [names = []]] = [
    things(words, context),
    after("for|under|below|next to|beside|on|at", rest),
  ];
  const fields = message?.subject?.as === "error" && !more && !isTwice ? fieldsIn(names, context) : undefined;
  const side = fits("under|below", rest.slice(0, 1)) ? "bottom" : undefined;
  const each = fields?.map((field) =>
    factsOf([message as Thing], { ...said, not: isDenial || undefined, places: [{ ...field, side }] }),
  );
  return each?.every(Boolean) ? [each.flatMap((facts) => facts ?? [])] : undefined;
}

/** 'Email shows "Enter an address"' may be said of its error, and not of its value. */
export function asError(subject: Token[], { rest, said }: Predicate, context: Context): Reading[] {
  const [[field, other] = [], [quote, more]] = [
    fieldsIn(
      subject.map((token) => ({ ...token, startsLine: false })),
      context,
    ),
    rest,
  ];
  const isSentence = quote?.quote && !more && /\S \S|^required$/i.test(quote.text) && !said.not && !said.isPart;
  const isField =
    subject.every((token) => looksLiteral(token) || token.startsLine) || fits("field|input|box", subject.slice(-1));
  if (!field || other || !isSentence || !isField) return [];
  // It is only a guess, so to miss it is no failure.
  return [
    factsOf([{ subject: { ...termOf(toValue([quote]), "described"), as: "error" } }], { ...said, places: [field] }),
  ];
}
