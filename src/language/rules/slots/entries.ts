// Fields with their values, each after a colon or the like: "Name: Ada, City = Leeds". They may also be rows of their own.

import { oneOf } from "../../../model/readings";
import { type Step, withTarget } from "../../../model/step";
import type { Target } from "../../../model/target";
import type { Line } from "../../../model/test";
import type { Context } from "../context";
import { after, before, fits } from "../pattern";
import { say, type Token, tokenise, toValue, wording, written } from "../tokens";
import { day } from "./days";
import { isPlaceholder, tellsOfValue } from "./descriptions";
import { target } from "./targets";
import { stated, value } from "./values";

export const ENTER = "(<fill>|<type>|complete*|provide*|specify*|supply*|set*|change*|update*|edit*|use*)";
const DATA = "[required|mandatory|form|test] (details|data|values|information|info|fields|credentials)";
/** The words between the verb and the first field. */
export const BELOW = `((these|the following|[the] below) ${DATA}|[the] ${DATA} (below|as follows|as below)|the following|as follows|as below)`;
export const FOLLOWING = `(${BELOW}|[the] ${DATA})`;
const FORM = "(form|dialog|modal|popup|fields|details|section|page)";

const SEPARATOR = /^(:|=|-|–|—|->|→|=>)$/;
const JOIN = /^(,|;|and|\||&)$/;
const DEED = "click*|press*|hit*|tap*|submit*|save*|verify*|select*|choose*|tick*|untick*|leave*|enter*|type*|check*";
const BLANK = /^[(<[]?((leave|left|keep) (it )?)?(empty|blank)[)>\]]?$/;
const REMARK = /^\((in)?(valid|correct|wrong|optional|required|mandatory|too|already|existing|default)\b.*\)$/;

function fieldOf(all: Token[], context: Context): Target | undefined {
  const [tokens = all] = after("the", all);
  const isClause =
    tokens.some(({ text }) => /^([.,;:]|is|are|should|with|then|following|form)$/.test(text)) ||
    /\([^)]*$/.test(written(tokens));
  if (
    tokens.length === 0 ||
    tokens.length > 6 ||
    isClause ||
    (fits(`${DEED}|expected|note|result`, tokens.slice(0, 1)) && tokens.length === 1)
  )
    return;
  const named = target(tokens, context);
  if (tokens.some(({ quote }) => quote)) return named;
  return named?.name && !named.ordinal && /^(field|dropdown|)$/.test(named.kind ?? "") && !named.whole
    ? named
    : { name: toValue(tokens) };
}

/** After a colon even "test note" is the text itself. "A valid address" and "<name>" are still none. */
function isLiteral(tokens: Token[]): boolean {
  const goesOn = tokens.some(
    ({ text }, at) => (at === 0 || /^(,|\.|;|and|then)$/.test(tokens[at - 1]?.word ?? "")) && fits(DEED, say(text)),
  );
  if (goesOn || tokens.some(({ quote }) => quote) || /^[<[]|^\(\p{L}/u.test(written(tokens))) return false;
  const isSample = tokens.length > 1 && isPlaceholder(tokens.at(-1)?.word ?? "");
  return (
    !tellsOfValue(tokens) ||
    (isSample && !tellsOfValue(tokens.slice(0, -1))) ||
    /^(yes|no|on|off|(un)?(checked|ticked))$/.test(wording(tokens))
  );
}

function entryOf(field: Target, all: Token[], context: Context): Step | undefined {
  const remark = all.findIndex((_, at) => at > 0 && REMARK.test(wording(all.slice(at))));
  const tokens = remark > 0 ? all.slice(0, remark) : all;
  if (tokens.length === 0) return;
  if (BLANK.test(wording(tokens))) return { kind: "fill", target: field, value: [] };
  const date = /^\p{Ll}/u.test(written(tokens)) && !tokens[0]?.quote ? day(tokens) : undefined;
  if (date) return { kind: "fill", target: field, value: date, isDay: true };
  const text =
    stated(tokens, context) ??
    value(tokens, { ...context, data: {} }) ??
    (isLiteral(tokens) ? toValue(tokens) : undefined);
  return text && { kind: "fill", target: field, value: text };
}

/** "Name=Ada" is three words, and a question needs no colon after it. */
function spacedOut(tokens: Token[]): Token[] {
  const isSeparated = tokens.some(({ word }) => /^[:=]$/.test(word));
  return tokens.flatMap((token, at) => {
    const [, label, text] = (!token.quote && !isSeparated && /^(\p{L}+)=(.*)$/u.exec(token.text)) || [];
    if (label) return [...tokenise(label), ...say("="), ...tokenise(text ?? "")];
    const isQuestion = !isSeparated && token.word.endsWith("?") && at < Math.min(5, tokens.length - 1);
    return isQuestion ? [token, ...say(":")] : [token];
  });
}

/** "Password and Confirm: x" may be one field or two. */
function forEachField(entry: Step, label: Token[], context: Context): Step | undefined {
  const at = label.findIndex(({ text }) => text === "and");
  if (at < 0) return entry;
  const fields = [label.slice(0, at), label.slice(at + 1)].map((part) => fieldOf(part, context));
  const isDeed =
    after(DEED, label.slice(at + 1)).length > 0 || label.some(({ text, quote }) => quote || /[\d@]/.test(text));
  return !isDeed && fields.every((field) => field !== undefined)
    ? oneOf([[entry], fields.map((field) => withTarget(entry, field))])?.[0]
    : undefined;
}

function entries(all: Token[], context: Context): Step[] | undefined {
  const tokens = spacedOut(all);
  const first = tokens.findIndex(({ word }) => SEPARATOR.test(word));
  const steps: (Step | undefined)[] = [];
  for (let [start, at] = [0, first]; at > 0; ) {
    const field = fieldOf(tokens.slice(start, at), context);
    const next = tokens.findIndex(({ word }, index) => index > at + 1 && word === tokens[first]?.word);
    const join = tokens.findLastIndex(({ word }, index) => index > at && index < next && JOIN.test(word));
    if (!field || (next > 0 && join < 0 && /^[:=]$/.test(tokens[first]?.word ?? ""))) return;
    const said = tokens.slice(at + 1, join < 0 ? undefined : join);
    const entry = entryOf(field, before(",|.", said)[0] ?? said, context);
    steps.push(entry && forEachField(entry, tokens.slice(start, at), context));
    [start, at] = [join + 1, join < 0 ? -1 : next];
  }
  return steps.length > 0 && steps.every((step) => step !== undefined) ? steps : undefined;
}

/** "The new user form", "the dialog": what the fields lie in. */
export function formNamed(tokens: Token[]): Token[] | undefined {
  const isPlain = ({ word, quote }: Token): boolean =>
    quote !== undefined ||
    (/^\p{L}[\p{L} -]*$/u.test(word) && !/^(not?|never|with|and|all|any|some|other|\w+ly)$/.test(word));
  // A quoted name stands just before its noun.
  const isInPlace = ({ quote }: Token, at: number): boolean => !quote || at === tokens.length - 2;
  return tokens.length <= 7 && tokens.every(isPlain) && tokens.every(isInPlace) && fits(FORM, tokens.slice(-1))
    ? tokens
    : undefined;
}

/** "(Name: Ada, City: Leeds)". */
function bracketedEntries(tokens: Token[], context: Context): Step[] | undefined {
  const [first, last] = [tokens[0] as Token, tokens.at(-1) as Token];
  if (tokens.length < 3 || !first.word.startsWith("(") || !last.word.endsWith(")")) return;
  return entries(
    [...tokenise(first.text.slice(1)), ...tokens.slice(1, -1), ...tokenise(last.text.slice(0, -1))],
    context,
  );
}

export const ENTRY_READERS = { entries, bracketedEntries, formNamed };

const ANNOUNCES =
  /\b(fill|enter|type|input|complete|provide|specify|set|change|update|edit|populate|create|add|register)\w*\b.*(:|\b(following|follows|below)( \w+)?\.?)$/i;
const CHECKS = /\b(verify|check|ensure|confirm that|should|shows?|expect\w*)\b/i;
const ACTS = /\b(click|press|hit|tap|submit|save|tick|untick|select|choose|log ?in|sign in)/i;
const PAIR = /^[^:=]{1,50}(:\s|=|\s[-–—→]\s|\s->\s|\?\s)/;
const STARTS_AS_STEP =
  /^(click|press|tap|go|open|navigate|verify|then|and|log ?in|sign in|step \d|user \w+s)\b(?! ?[:=]| (name|password|id)\b)/i;

export const announcesEntries = (text: string): boolean => ANNOUNCES.test(text) && !CHECKS.test(text);

/**
 * Whether a line such as "Name: Ada" is a field and its value, and no check. That takes a line above it which
 * announces entries, or a deed below it.
 */
export function isEntryRow(lines: Line[], index: number): boolean {
  const isRow = (line?: Line): boolean =>
    line?.section === "step" &&
    !line.keyword &&
    PAIR.test(line.text) &&
    !STARTS_AS_STEP.test(line.text) &&
    !ANNOUNCES.test(line.text);
  if (!isRow(lines[index])) return false;
  const above = lines.slice(0, index).findLast((line) => !isRow(line))?.text ?? "";
  if (announcesEntries(above)) return true;
  const below = lines.slice(index).find((line) => !isRow(line));
  const mayBeCheck = above.endsWith(":") || CHECKS.test(above) || CHECKS.test(lines[index]?.text ?? "");
  return (
    !mayBeCheck &&
    below?.section === "step" &&
    ACTS.test(below.text) &&
    !CHECKS.test(below.text.split(/,| and /)[0] ?? "")
  );
}

/** A whole line of entries, in which a full stop or a semicolon ends no sentence. */
export function readEntries(text: string, context: Context, isRow: boolean): Step[] | undefined {
  if (!isRow && !/[:=].*;.*[:=]/.test(text)) return;
  const tokens = tokenise(text);
  const [rest = isRow ? tokens : []] = after(`${ENTER} [the ${FORM}] [with] [${FOLLOWING}] [:]`, tokens).filter(
    (one) =>
      !SEPARATOR.test(one[0]?.word ?? "") &&
      tokens.length - one.length < tokens.findLastIndex(({ word }) => SEPARATOR.test(word)),
  );
  return entries(rest, context);
}
