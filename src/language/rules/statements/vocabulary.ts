import { singularOf } from "../../../model/portable/singular-of";
import { PAGE_PART } from "../../likeness/likeness";
import { KIND_OF_NOUN } from "../nouns";
import { isOwnNoun, isPlaceholder, isVague } from "../slots/descriptions";
import type { Token } from "../tokens";
import { isParticiple } from "../verbs";
import { AUXILIARIES, NEVER_IN_NAMES, NUMBERS, ORDINALS, PREPOSITIONS, QUALIFIERS, wordSet } from "../words";

/** The verbs by which a place or a record shows something. */
export const SHOWS =
  "show*|display*|contain*|include*|list*|mention*|has|have|hold*|offer*|keep*|retain*|carry*|indicate*|give*|count*|feature*|(greet*|show*|identify*) (me|you|the user) (with|as)|present*|report*|reflect*|say*|read*|state*|record*|name*|(has|have) the (value|text) [of]";
/** What a line says of the record that it has just made or changed. */
export const RECENT =
  "new|newly (added|created)|just (added|created)|added|created|updated|edited|renamed|changed|saved|same";
export const BY_AGE = "newest|latest|most recent|oldest|earliest";
export const RECORDS = "row|table row|line|record|item|list item|entry|result|card|tile";

const GRAMMAR = wordSet(
  "a an the there here not no never none neither nothing only just also both all each every any some other others " +
    "more less fewer than most least about around almost nearly between through without except instead twice once " +
    "this these those my your his her our i we you he she they it above below beside next ago everywhere e.g eg etc i.e " +
    "shows displays contains includes lists mentions reads says appears appear disappears remains exists " +
    "shown displayed listed visible following starting beginning ending showing including containing saying gone hidden",
);

const FINITE =
  /^(is|are|was|were|should|must|has|have|does|(show|display|contain|include|appear|remain)s?|(read|say|open|close|ask|render|disappear|become|start|begin|end|carrie|default|sit|stay)s)$/;

/** A verb that makes a clause of the words round it. */
export const isFiniteVerb = ({ text, quote }: Token): boolean => !quote && FINITE.test(text);

/** After a name, such a word says something of it: "with Inbox selected", "and Gamma last". */
export const isSaidOfName = (token?: Token): boolean =>
  /^(first|last|selected|highlighted|(un)?(check|tick)ed|(dis|en)abled)$/.test(token?.text ?? "");

/** What a record has, whose value speaks for itself where a page gives it no label. */
const ATTRIBUTES = wordSet(
  "name title author status state price amount balance cost date email e-mail address description category tag " +
    "label priority role type text body content comment username phone subject url note summary quantity " +
    "genre location city country isbn sku slug total count badge chip value heading number year rating",
);
/** A name that ends in one of these tells of a part of the page. */
const SCREEN_NOUNS = wordSet(
  "page screen view details detail information info results data content contents message messages text error errors " +
    "warning confirmation notification placeholder options option view overview dashboard window state",
);

/** A word that joins, counts, compares or asserts, and so is no part of a name or a label. */
export function isGrammar({ word, startsLine }: Token): boolean {
  // A line may well start with "Emily" or "Tally".
  const adverb = startsLine ? /..(ful|ous|[ae]nt|ate|al|ed|ing|ive|ct|er)ly$/ : /...ly$/;
  return (
    !/[\p{L}\p{N}]/u.test(word) ||
    [GRAMMAR, AUXILIARIES, NEVER_IN_NAMES, PREPOSITIONS].some((words) => words.has(word)) ||
    (adverb.test(word) && !/^(family|supply|reply|assembly|weekly|monthly|daily|yearly)$/.test(word))
  );
}

/** A word that a label or a state may hold. */
export function isPlainWord(token: Token): boolean {
  const { word } = token;
  const isAllowed = /^(last|next|month|year|day|week|minimum|maximum|words)$/.test(word);
  const judges = (isVague(word) && !isAllowed) || /^(another|different|several|multiple|specific)$/.test(word);
  const isWord = /^[\p{L}][\p{L}/'’-]*\??$/u.test(word);
  return isWord && !isGrammar(token) && !isFiniteVerb(token) && !judges && !NUMBERS.includes(word);
}

export const isPlural = (word = ""): boolean => singularOf(word) !== word;
export const isAttribute = (word = ""): boolean => ATTRIBUTES.has(singularOf(word));
export const isRecordNoun = (word = ""): boolean => isOwnNoun(singularOf(word), true);
/** A noun for what a list has: "result", "rows", "orders". */
export const isItemNoun = (word = ""): boolean =>
  isRecordNoun(word) || /^(row|line|item|entry|result|card|tile|match|hit|title|name)$/.test(singularOf(word));
export const isScreenNoun = (word = ""): boolean =>
  SCREEN_NOUNS.has(word) || KIND_OF_NOUN.has(singularOf(word)) || PAGE_PART.test(word);

/** A word that any tester might use of any app. At the start of a line, its capital makes no name of it. */
export function isGeneric({ word }: Token): boolean {
  return (
    [isAttribute, isRecordNoun, isScreenNoun, isPlaceholder, isVague, isParticiple].some((test) => test(word)) ||
    QUALIFIERS.has(word) ||
    [...NUMBERS, ...ORDINALS].includes(word) ||
    /^(old|original|(new|old|lat|earli|high|low|cheap|larg|small|bigg)est|recent|success|successful|default)$/.test(
      word,
    )
  );
}
