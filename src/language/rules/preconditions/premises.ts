// Preconditions that only describe the data which the app holds. Nobody can carry one out but an agent.

import { showValue } from "../../../model/value";
import { ELEMENT_NOUNS } from "../nouns";
import { after, fits } from "../pattern";
import { accountsMentionedIn, type MentionedAccount } from "../slots/credentials";
import { isCapitalised, sentencesOf, type Token, tokenise, wording } from "../tokens";
import { basesOf } from "../verbs";
import { AUXILIARIES, PREPOSITIONS, QUALIFIERS, wordSet } from "../words";

/** `says` are its sentences that tell of more than an account. */
export type Premise = { text: string; accounts: MentionedAccount[]; says: Token[][] };

/** With one of these, a sentence may be about the browser, the session or a setting. */
const OF_SESSION = wordSet(
  "log logged sign signed authenticate session browser url cookie cache storage clipboard cart basket bag wishlist " +
    "checkout device mobile desktop viewport network offline online connection language locale theme mode flag feature " +
    "setting clock timezone mock stub enable disable turn switch configure if unless when until previous tc " +
    "api server service backend window zoom attempt",
);
/** So may one with these, or it may ask for a deed, unless it says that something exists. */
const OF_STATE = wordSet(
  "i we you my our your me page screen view homepage dashboard area time today open close show display visible set " +
    "select choose click tap press type enter fill navigate go visit search filter sort apply upload launch start " +
    "finish accept dismiss run step verify check ensure confirm make first after",
);
const ELEMENTS = new Set(ELEMENT_NOUNS.filter((noun) => !/^(item|entry|list|record|card)$/.test(noun)));

const NOTHING =
  /^(none|nothing|n\/a|no (special |particular )?(pre-?conditions?|prerequisites?|set-?up))( (special|needed|required))?( ,)?( (beyond|except|besides|apart from|other than|just|only) (the )?((default|standard|usual|seeded|seed|demo|sample|test|fixture) )+(data|database|fixtures))?$/;
const OF_OTHER_TESTS = /^no other tests? \w+ (it|them)$/;
const READY =
  "(is|are|(should|must) be|has been) (up and |already |fully )?(available|accessible|ready|running|up|installed|loaded|working|stable|seeded|reachable|deployed|open|opened|launched)";
const NEW = "(fresh|clean|blank|new|default|initial|empty|blank/fresh|incognito|private)";
const SAMPLE =
  "((default|standard|seeded|seed|demo|sample|test|fixture|initial) )+(data|database|db|fixtures|settings|configuration|[a-z]+s)";
/** What holds of every run, or is up to whoever starts the app. */
const OF_EVERY_RUN = new RegExp(
  `^(the |a |an )?(${[
    `((test|staging|qa|dev|web|backend|app|application) )?(environment|server|database|db|backend|api|url)( and \\w+)? ${READY}( and \\w+)?( with (the )?${SAMPLE})?`,
    `((chrome|firefox|web|supported|modern) )?browser ${READY}`,
    `((user|i) (has|have) (an? )?)?((stable|active|working) )?(internet|network) (connection|access|connectivity)( ${READY})?`,
    "(user|i) (has|have) access to the (app|application|site|website|system|internet)( url)?",
    `${SAMPLE}( ${READY}| only)?`,
    `((always )?(assumes?|starts? (from|with)|use) )?(an? )?${NEW}( ${NEW})? (browser )?(state|page load|page|session|browser|database|db|install|installation|window|profile|context)`,
    `(database|db|app|application|system) is in (its|the|a) ${NEW} state`,
    "(browser )?(cookies|cache|local storage)( and (cookies|cache))? (is|are|has been|have been) (cleared|empty)",
    "(javascript|cookies) (is|are) enabled",
    "(app|application|site) is (deployed|reachable)( and \\w+)?",
    "no (login|sign-in|authentication|account|set-?up) (is )?(required|needed|necessary)",
    "(login|sign-in|authentication) is not (required|needed|necessary)",
    "no (cookies|saved state|stored data|local storage)|empty (local storage|cache)",
    "(each|every) (test|scenario) is independent|(tests|scenarios) are independent",
    `(uses? (the )?)?(${SAMPLE}|fixtures)( loaded| :.*)?`,
    "(shopping )?(cart|basket) is empty|empty (shopping )?(cart|basket)",
  ].join("|")})$`,
);
const EXISTS =
  /\b(exists?|there (is|are|must be|should be)|(is|are|been|be) (already )?(registered|created|seeded|in stock)|in the (database|db|system)|(is|are) already( in)?$)|^(seeded|existing) /;
const HOLDS =
  /\b(has|have|contains?|includes?|holds?|owns?|owes?|costs?|belongs? to) (?!been|already|just|not|to\b|\w+(ed|en)\b(?! \w+s?$))/;
/** "Two users: Ann and Bob", "project Apollo with 3 tasks". */
const COUNTS = /^(an?|\d+|one|two|three|four|five|several|some|at least) |^\w+ \S+ with (\d+|no|one|two|three) \w+$/;
const IS_ON_FILE =
  /^(\w+ ){1,3}(available|present|published|active|taken|empty|valid|verified|used before|draft state)\b/;
const HAS_RECORDS =
  /^(already )?(has|have) ((already )?(placed|ordered|bought|written|posted|received) |no |one |two |three |\d+ |at least |an? \w+ ("|with\b))/;
const ORDERS =
  "create|add|register|delete|remove|have|prepare|use|seed|import|reset|clear|ensure|make|verify|check|open|go";
const MUST = "[must|should|need* to]";
const HAS_ACCOUNT =
  `[already] ${MUST} (has|have|know*) [a|an] [valid|registered|active|existing|test] [user|login] (account|credentials|username and password)|` +
  `(am|is|are|${MUST} be) [not] [already|yet] [a] (registered|existing) [user|customer|member] [yet]|[already] exists|does not exist [yet]`;
/** Of the account that the test signs in with. */
const HAS_STANDING = new RegExp(
  `^((must|should|does|do) )?(not )?(${[
    "(has|have) (\\S+ ){0,3}(rights|role|privileges|permissions?|access)",
    "(am|is|be) (not )?(an? )?(\\S+ )?(admin|administrator|manager|editor|member|owner|moderator|staff|superuser|user)",
    "((am|is|be) (not )?(in|part of|assigned to)|belongs? to) (\\S+ ){0,3}(group|team|department|organi[sz]ation|role|project)s?",
    "(account|email|credentials) (is|are|exists)",
  ].join("|")})\\b`,
);
/** What a sentence says of a record may also be where the browser is, or what has been done in it. */
const OF_SCREEN =
  /\b((is|are|be|been|has|have|was) (not |already |just )*(open(ed)?|shown|displayed|visible|selected|expanded|viewing|editing|navigated|gone|clicked|entered|typed|filled|searched|filtered|sorted|started)|(on|at|in) (\S+ ){0,3}(page|screen|area|view|dashboard|homepage)|i|we|you|my|our|your|and then)\b/;
const CONTROL = /\b(button|link|field|box|checkbox|dialog|modal|popup|form|tab|menu|dropdown|filter|option|toggle)\b/;

function hasWordOf(words: Set<string>, tokens: Token[]): boolean {
  return tokens.some((token) => {
    const { word } = token;
    const forms =
      AUXILIARIES.has(word) || isCapitalised(token) ? [] : [word, word.replace(/s$|-.*/, ""), ...basesOf(word)];
    return forms.some((one) => words.has(one));
  });
}

const mayBeState = (tokens: Token[]): boolean =>
  [OF_SESSION, OF_STATE, ELEMENTS].some((words) => hasWordOf(words, tokens));

/** "Noah paid the bill", where the test's other lines show that Noah is a name. */
function tellsOfName([name, ...rest]: Token[], names: Set<string>): boolean {
  const end = rest.findIndex((token) => !isCapitalised(token) && !/^(,|and)$/.test(token.word));
  const [verb, object] = rest.slice(end);
  // Several people take the plain verb.
  const isVerb = (end > 0 || basesOf(verb?.word ?? "").length > 0) && !AUXILIARIES.has(verb?.word ?? "");
  return names.has(name?.text ?? "") && isVerb && object !== undefined && !PREPOSITIONS.has(object.word);
}

/** What is left beside an account says no more than what it is: "Accounts:", "a throwaway". */
const isCaption = (tokens: Token[]): boolean =>
  fits(
    "[<actor> (has|have|know*)] [a|an|the] [valid|test|existing|registered|seeded] [user|login] [login|logins|account|accounts|user|users|credentials] [exists|(is|are) (available|known)] [with]",
    tokens,
  );

/** `predicate` is what a sentence says of the user. */
function describesUser(predicate: Token[], signsIn: boolean): boolean {
  const words = wording(predicate);
  const hasRecords = HAS_RECORDS.test(words) && !hasWordOf(OF_STATE, predicate.slice(2));
  const hasAccount = fits(`(${HAS_ACCOUNT}) [in the (database|system)] [with]`, predicate);
  return hasRecords || hasAccount || (signsIn && HAS_STANDING.test(words));
}

/** "Issue 4 is assigned to Bob" is about a record. "The currency is EUR" and "the API is down" are about none. */
function describesRecord(tokens: Token[], names: Set<string>): boolean {
  const verb = tokens.findIndex(({ word }) => /^(is|are|was|has|have|must|should)$/.test(word));
  if (verb < 0) return COUNTS.test(wording(tokens));
  const [first, ...others] = tokens.slice(0, verb);
  const isName = ({ quote, text }: Token): boolean => Boolean(quote) || /^\p{Lu}\p{Ll}|[\d@]/u.test(text);
  const isKnown = names.has(first?.text.replace(/['’]s$/, "") ?? "");
  return isKnown || Boolean(first?.quote) || others.some(isName) || IS_ON_FILE.test(wording(tokens.slice(verb)));
}

/** Of what has a name, as 'Card "Fix login"' and "Employee Ada Stone" have, nearly anything may be said. */
function tellsOfRecord(tokens: Token[]): boolean {
  const verb = tokens.findIndex(
    (token, at) => at > 0 && !isCapitalised(token) && /^(is|are|was|has|have|[a-z]+[^su]s)$/.test(token.word),
  );
  const subject = tokens.slice(0, Math.max(verb, 0));
  const isNamed =
    subject.some((token) => token.quote || (isCapitalised(token) && /\p{Ll}/u.test(token.text))) ||
    (subject.length > 0 && /^(is an?|\w+ an? \w+ (called|named|titled)) /.test(wording(tokens.slice(verb))));
  return isNamed && !CONTROL.test(wording(subject)) && !OF_SCREEN.test(wording(tokens));
}

function describesData(tokens: Token[], names: Set<string>, signsIn: boolean): boolean {
  const words = wording(tokens);
  if (hasWordOf(OF_SESSION, tokens)) return false;
  const isPredicate = ([next]: Token[]): boolean =>
    next !== undefined && (AUXILIARIES.has(next.word) || /s$|^account$/.test(next.word)) && !isCapitalised(next);
  const ofActor = after("<actor>", tokens).find(isPredicate);
  if (ofActor) return describesUser(ofActor, signsIn);
  if (/^there (is|are) \d/.test(words) && !OF_SCREEN.test(words) && !CONTROL.test(words)) return true;
  const isInSight = /\b(shown|displayed|visible|selected|button|link|field)\b/.test(words);
  // A record may well be "open" or "closed".
  const [noun] = after("[the]", tokens)[0] ?? [];
  if (noun && !mayBeState([noun]) && /^(the )?\S+ ("|#?\d+) is (not )?\w+( and \w+)?$/.test(words)) return !isInSight;
  if (fits(ORDERS, tokens.slice(0, 1)) || /\b(and|then) (i|we|you|the user)\b/.test(words)) return false;
  if (tellsOfRecord(tokens) || (signsIn && HAS_STANDING.test(wording(tokens.slice(1))))) return true;
  // "A page exists and is open" says two things.
  const and = tokens.findIndex(({ word }) => word === "and");
  if (EXISTS.test(words) && (and < 0 || !mayBeState(tokens.slice(and)))) return !isInSight;
  return !mayBeState(tokens) && (HOLDS.test(words) || describesRecord(tokens, names) || tellsOfName(tokens, names));
}

const LONGEST_PREMISE = 400;

export function accountsIn(text: string): MentionedAccount[] {
  const mayHaveOne = text.length <= LONGEST_PREMISE && /\/|\b(pass\w*|pwd?|pin|code|key|secret)\b/i.test(text);
  return mayHaveOne ? sentencesOf(tokenise(text)).flatMap((sentence) => accountsMentionedIn(sentence).mentions) : [];
}

/** The accounts as test data, under each word by which they may be called. */
export function dataOf(accounts: MentionedAccount[]): Record<string, string> {
  const data = accounts.flatMap(({ name, password, owners }) => {
    const own = accounts.length === 1 ? ["", ...owners] : owners.slice(0, 1);
    return own.flatMap((owner) => [
      [`${owner} username`.trim(), showValue(name)],
      [`${owner} password`.trim(), showValue(password)],
    ]);
  });
  return Object.fromEntries(data);
}

/** Undefined unless every sentence plainly describes data. `others` are the test's other lines. */
export function premiseOf(text: string, others: string[]): Premise | undefined {
  if (text.length > LONGEST_PREMISE) return;
  const midLine = others.flatMap((line) => tokenise(line).slice(1).filter(isCapitalised));
  const names = new Set(midLine.flatMap(({ text, word }) => (QUALIFIERS.has(word) ? [] : text.replace(/['’]s$/, ""))));
  const premise: Premise = { text, accounts: [], says: [] };
  for (const sentence of sentencesOf(tokenise(text))) {
    if ([NOTHING, OF_OTHER_TESTS, OF_EVERY_RUN].some((idle) => idle.test(wording(sentence)))) continue;
    const { mentions, rest } = accountsMentionedIn(sentence);
    // A label may have swallowed a verb, as in "Open project x, code y".
    if (mentions.some(({ nameLabel = [] }) => mayBeState(tokenise(showValue(nameLabel))))) return;
    premise.accounts.push(...mentions);
    const marks = mentions.length > 0 ? /^[,:]$/ : /^$./;
    const left = rest.filter(({ word }) => !marks.test(word));
    if (mentions.length > 0 && isCaption(left.filter(({ word }) => word !== "and"))) continue;
    // An account that was the subject, or the place, leaves "has three members" or "in Ann owes Bob".
    const [statement = left] = mentions.length > 0 ? after("in", left) : [];
    if (
      !describesData(
        statement,
        names,
        others.some((line) => SIGNS_IN.test(line)),
      )
    )
      return;
    premise.says.push(statement);
  }
  return premise;
}

export const SIGNS_IN = /\b(log|sign)(s|g?ed|g?ing)?[ -]?(in|on)|\bpass(word|code)\b/i;
