// A value that goes by a label, of the page or of one record: "the status is Open", "Ann's balance shows 5.00".
import type { Term, Way } from "../../../model/steps/facts";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { amount } from "../slots/values";
import { isCapitalised, say, type Token, withoutPossessive } from "../tokens";
import { merged, segmentsOf } from "./attachments";
import { factsOf, type Reading } from "./facts";
import { label, labelled, longName, looksLiteral, verbatim, withoutArticle } from "./names";
import { places } from "./places";
import type { Predicate } from "./predicates";
import { isOfPage } from "./references";
import { head, type Thing } from "./subjects";
import { plainValue } from "./values";
import { isAttribute, isItemNoun, isPlural } from "./vocabulary";

type Attribute = { owner: Thing; labels: Pick<Way, "label" | "isPlain">[] };

/** "Ann's balance", "its status", "the price of Lamp", "the total in the sidebar". */
function attributesIn(all: Token[], context: Context): Attribute[] {
  const tokens = all.filter((token, at) => at === 0 || isCapitalised(token) || !fits("shown|displayed", [token]));
  // On a page about one thing, "its status" is the page's.
  const ownersOf = (words: Token[]): Thing[] =>
    [head(words, context) ?? [], isOfPage(words, context) ? [{}] : []].flat();
  const owning = (owners: Thing[], words: Token[]): { owner: Thing; words: Token[] }[] =>
    owners.map((owner) => ({ owner, words }));
  const found = owning(fits("its|her|his", tokens.slice(0, 1)) ? ownersOf(say("it")) : [{}], tokens);
  for (const [cut, token] of tokens.entries()) {
    const [bare, start, rest] = [withoutPossessive(token), tokens.slice(0, cut), tokens.slice(cut + 1)];
    if (bare) found.push(...owning(ownersOf([...start, bare]), rest));
    if (cut > 0 && fits("of|for|in|on|next|beside", [token]))
      found.push(...owning(ownersOf(after("[to]", rest)[0] ?? rest), start));
  }
  return found.flatMap(({ owner, words }) => {
    const cut = words.findIndex((token, at) => at > 0 && !isCapitalised(token) && fits("in|on|under", [token]));
    const where = cut > 0 ? places(words.slice(cut + 1), context) : undefined;
    const own = where ? words.slice(0, cut) : words;
    const isOwned = own.some(
      (token) => withoutPossessive(token) && (looksLiteral(token) || isItemNoun(withoutPossessive(token)?.word)),
    );
    const labels = isOwned && (found.length > 1 || own.some(looksLiteral)) ? undefined : label(own);
    return labels ? [{ owner: { ...owner, places: where ?? owner.places }, labels }] : [];
  });
}

function valuesIn(words: Token[], context: Context): Term[] | undefined {
  const [text = words] = after("[the (text|value)] [:] [both]", words);
  const single = plainValue(text, context) ?? plainValue(withoutArticle(text), context) ?? longName(text);
  const several = segmentsOf(text).map((one) => plainValue(one, context));
  if (single) return [single];
  if (several.length > 0 && several.every((one) => one !== undefined)) return several;
  return [verbatim(text)].filter((one) => one !== undefined).map((one) => [one])[0];
}

export function valued(subject: Token[], predicate: Predicate, context: Context): Reading[] {
  const { rest, said, verb } = predicate;
  // In "the order shows a total of 5.00" the label is "total".
  if (verb !== "is" && after("a total of", rest).length > 0) return [];
  const [shared] = after("both|all|each", rest);
  if (shared && segmentsOf(subject).length > 1) {
    const each = segmentsOf(subject).map((one) => valued(one, { ...predicate, rest: shared }, context).find(Boolean));
    return [each.every(Boolean) && each.flatMap((facts) => facts || [])];
  }
  const isPlace = (token: Token, at: number): boolean =>
    at > 0 && !isCapitalised(token) && fits("in|on", [token]) && places(rest.slice(at + 1), context) !== undefined;
  const cut = rest.findIndex(isPlace);
  // "Lisbon in three days" may be one name.
  const splits = [
    ...(cut > 0 ? [{ words: rest.slice(0, cut), where: places(rest.slice(cut + 1), context) }] : []),
    { words: rest, where: [] },
  ];
  const noun = subject.at(-1)?.word ?? "";
  const isHeading = fits("[the|its] [page|main|page's|section] (heading|headline|title)|[the] page header", subject);

  return splits.flatMap(({ words, where }) => {
    const values = valuesIn(words, context);
    // "The order is cancelled" tells what happened.
    const isDeed = verb === "is" && /ed$/.test(words[0]?.word ?? "") && !/status|state/.test(noun);
    if (!values || (isDeed && values[0]?.is === "described")) return [];
    const [first, second] = values;
    const isAll = verb === "is" || isAttribute(noun) || amount(words) !== undefined;
    const isSole = (!second && isAll && !said.isPart && (!isPlural(noun) || amount(words) !== undefined)) || undefined;
    const part = { isPart: said.isPart, edge: said.edge };
    const asHeading =
      isHeading &&
      first &&
      !second &&
      factsOf([{ subject: { ...first, ...part, as: "heading" } }], { ...said, places: where });
    const byLabel = attributesIn(before("field|box|input", subject)[0]?.length === 0 ? [] : subject, context).map(
      ({ owner, labels }) => {
        const details = values.map((one) => ({ ...labelled(one, labels), ...part }));
        return factsOf([owner], {
          ...said,
          ...merged(said, { details, places: where }),
          isSole,
          isPart: undefined,
          edge: undefined,
        });
      },
    );
    return isHeading && noun !== "title" ? [asHeading] : [...byLabel, asHeading];
  });
}
