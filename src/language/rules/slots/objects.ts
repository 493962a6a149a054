// What a deed is done to: a record by its name, with the app's own noun for it, or one that the test has used before.

import { KINDS } from "../../../model/element-kinds";
import { enteredBy, isGoal, type Step, targetsOf } from "../../../model/step";
import { showValue, type Value } from "../../../model/value";
import { type Context, entersValue, knownText, recordSent } from "../context";
import { isRecordKind } from "../nouns";
import { after, before, fits } from "../pattern";
import { isCapitalised, type Token, toValue, wording } from "../tokens";
import { isReserved, NEVER_IN_NAMES, NUMBERS, ORDINALS } from "../words";
import { namedInData } from "./data";
import { stated } from "./values";

export type DeedObject = { noun?: Value; name?: Value; ordinal?: number };

const CONTROLS = Object.entries(KINDS)
  .flatMap(([kind, { nouns }]) => (/^(row|item|card|text|image|list|toast)$/.test(kind) ? [] : nouns))
  .join("|");
const CALLED = "named|called|titled|entitled|labelled|labeled|with [the] (name|title|subject|id|number)|for|of|:";
const JUST_MADE = "[newly|just|recently|previously] (created|added|made|edited)|new";
const MADE_BEFORE =
  "[that|which] [i|you|we|was|the user] [have|has] [just] (created|added|made) [earlier|above|before|previously|in the previous step]";

export function isCommonNoun(tokens: Token[]): boolean {
  const isNoun = ({ text, quote }: Token): boolean =>
    !quote &&
    /^[a-z][a-z-]*$/.test(text) &&
    !isReserved(text) &&
    !NUMBERS.includes(text) &&
    !/^(an?|the|never|none|everything|somehow|anyway|now|later|too|forever|\w{3,}(?<!p)ly|\w{3,}ed|\w{2,}ful|(old|new|lat|earli|cheap|high|low|larg|small)est)$/.test(
      text,
    );
  return tokens.length > 0 && tokens.length <= 2 && tokens.every(isNoun);
}

/** `isAnnounced`: a noun has said that a name follows, so it needs no capital. */
function nameIn(tokens: Token[], context: Context, isAnnounced = false): Value | undefined {
  const known = tokens.length === 1 ? stated(tokens, context) : undefined;
  if (known || tokens.length === 0 || tokens.length > 8) return known;
  const isOwn = (token: Token): boolean =>
    token.word !== "" &&
    !/^[.,;:(]/.test(token.word) &&
    (isCapitalised(token) ||
      !(
        NEVER_IN_NAMES.has(token.word) ||
        /^(not?|never|from|in|by|as|to|with|on|for|somehow|anyway|(un)?(ticked|checked|selected)|\w{4,}ly)$/.test(
          token.word,
        )
      ));
  const wasEntered = knownText(tokens, context) !== undefined;
  const isMarked = isCapitalised(tokens[0]) || /[\d@_#]|.\../.test(tokens[0]?.text ?? "");
  const isWord = isAnnounced && isCommonNoun(tokens.slice(0, 1));
  return wasEntered || ((isMarked || isWord) && tokens.every(isOwn)) ? toValue(tokens) : undefined;
}

function recordIn(step: Step, noun: string): Value | undefined {
  if (isGoal(step)) return /^(add|enterNew|name|rename|do|openRecord)$/.test(step.to) ? step.name : undefined;
  const [target] = targetsOf(step);
  const row = target?.near?.of ?? [target, target?.within].find((place) => isRecordKind(place?.kind));
  const label = showValue(target?.name ?? []).toLowerCase();
  const isTitle = label === noun || new RegExp(`^(new )?(${RegExp.escape(noun)} )?(name|title|subject)$`).test(label);
  const isProper = row?.quoted || /^[\p{Lu}\d]/u.test(showValue(row?.name ?? []));
  return (
    (isProper ? row?.name : undefined) ??
    (isTitle ? enteredBy(step, "text").find(({ length }) => length > 0) : undefined)
  );
}

/** The name of the record that the test has just checked, or else last made or worked on. */
export function lastNamed({ done = [], topic }: Context, noun = ""): Value | undefined {
  const checked = topic?.isRecord || topic?.places?.length ? topic.subject?.ways[0]?.text : undefined;
  const used = done.map((step) => recordIn(step, noun)).findLast(Boolean);
  return topic?.isStale ? (used ?? checked) : (checked ?? used);
}

const justSent = ({ done = [] }: Context): Value | undefined => recordSent(done.at(-1), done.slice(0, -1))?.name;

/** "The new row", "the comment that you just added": a place that goes by what the test has entered. */
export function madeRecord(tokens: Token[], context: Context): Value | undefined {
  if (fits("it", tokens)) return justSent(context);
  const isMade = /^the (new|newly \w+) |\b(created|added|made)\b/.test(wording(tokens));
  const last = context.done?.at(-1);
  // After "Add another row", the new row has no name yet.
  const isBlank =
    last && /^(add|new)\b/i.test(showValue(targetsOf(last)[0]?.name ?? [])) && !entersValue(context.done?.at(-2));
  return isMade && !isBlank && !entersValue(last)
    ? referredTo(tokens, context).find(({ name }) => name)?.name
    : undefined;
}

function referredTo(tokens: Token[], context: Context): DeedObject[] {
  const name = (noun: Token[]): Value | undefined => lastNamed(context, wording(noun));
  if (fits("it", tokens)) return [...(name([]) ? [{ name: name([]) }] : []), {}];
  const [place, ...counted] = after("[the]", tokens)[0] ?? [];
  const ordinal = place?.text === "last" ? -1 : ORDINALS.indexOf(place?.text ?? "") + 1;
  if (ordinal && isCommonNoun(counted)) return [{ noun: toValue(counted), ordinal }];
  const step = tokens.findLastIndex(({ word }) => word === "step");
  const said =
    step > 0 && tokens.length === step + 2 && fits("in|at|from", [tokens[step - 1] as Token])
      ? tokens.slice(0, step - 1)
      : tokens;
  const [earlier] = [
    ...after(`the (${JUST_MADE}|same)|that [same]|this`, tokens),
    ...after("the", said).flatMap((rest) => before(MADE_BEFORE, rest)),
  ].filter(isCommonNoun);
  if (earlier)
    return [...(name(earlier) ? [{ noun: toValue(earlier), name: name(earlier) }] : []), { noun: toValue(earlier) }];
  const [noun] = after("[the|my|your|his|her|their]", tokens).filter(isCommonNoun);
  if (!noun) return [];
  const [datum, more] = namedInData(tokens, context)?.names ?? [];
  if (datum && !more) return [{ noun: toValue(noun), name: datum }, { noun: toValue(noun) }];
  const isOne = noun.length < tokens.length && !/[^s]s$/.test(wording(noun));
  return [{ noun: toValue(noun) }, ...(isOne && name(noun) ? [{ noun: toValue(noun), name: name(noun) }] : [])];
}

function named(all: Token[], context: Context): DeedObject[] {
  const [tokens = all] = isCapitalised(all[0]) ? [] : after("the", all);
  const leading = [1, 2].flatMap((length) => {
    const [noun, rest] = [tokens.slice(0, length), tokens.slice(length)];
    const [called] = after(CALLED, rest);
    const name =
      isCommonNoun(noun) &&
      // In "Desk lamp costs $24", that is a verb.
      !/ \w+[^su]s$/.test(wording(noun)) &&
      nameIn(called ?? rest, context, called ? !fits("for|of", rest.slice(0, 1)) : rest.length === 1);
    return name ? [{ noun: toValue(noun), name }] : [];
  });
  const trailing = [1, 2].flatMap((length) => {
    const [words, noun] = [tokens.slice(0, -length), tokens.slice(-length)];
    const owner = words.map((token, at) =>
      at === words.length - 1 && !token.quote ? { ...token, text: token.text.replace(/['’]s$/, "") } : token,
    );
    const name = isCommonNoun(noun) && nameIn(owner, context);
    return name ? [{ noun: toValue(noun), name }] : [];
  });
  const name = nameIn(tokens, context);
  return [...(name ? [{ name }] : []), ...leading, ...trailing];
}

/** Each thing that the words may mean, the likeliest first. A control is none. */
export function objects(tokens: Token[], context: Context): DeedObject[] | undefined {
  const isControl = ({ noun = [] }: DeedObject): boolean =>
    new RegExp(`(^| )(${CONTROLS}|screen|window)$`).test(showValue(noun));
  const all = [...referredTo(tokens, context), ...named(tokens, context)];
  return all.length > 0 && !all.some(isControl) ? all : undefined;
}

/** A record that is to be made. In "an invoice for Ada" and "2 notes", nothing is its name. */
export function newObject(tokens: Token[], context: Context): DeedObject | undefined {
  const isNamed = !tokens.some(({ text }) => /^(for|of)$/.test(text)) && !/^\d/.test(wording(tokens));
  return isNamed ? named(tokens, context)[0] : undefined;
}

/** "The newly created task", or "it" once the form that named it has been sent. */
export function madeBefore(tokens: Token[], context: Context): DeedObject | undefined {
  const sent = fits("it", tokens) && justSent(context);
  if (sent) return { name: sent };
  const isMeant = /\b(created|added)\b|^the same record$|^the new (entry|item|record)$/.test(wording(tokens));
  return isMeant ? referredTo(tokens, context).find(({ name }) => name) : undefined;
}
