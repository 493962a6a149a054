import type { Target } from "../../../model/target";
import { parseValue, showValue, type Value } from "../../../model/value";
import type { Context } from "../context";
import { knownText } from "../context";
import { ELEMENT_NOUNS } from "../nouns";
import { after, before, fits } from "../pattern";
import { isCapitalised, runsBetween, type Token, toValue, written } from "../tokens";
import { AUXILIARIES, isReserved, NEVER_IN_NAMES, NUMBERS, PREPOSITIONS, QUALIFIERS } from "../words";
import { CREDENTIAL_READERS } from "./credentials";
import { namedInData } from "./data";
import { given, pointer } from "./described-values";
import { ENTRY_READERS } from "./entries";
import { listOf } from "./listed";
import { madeBefore, madeRecord, newObject, objects } from "./objects";
import { address, stated, value } from "./values";

const PAGE = "page|screen|view|webpage|web page";
const EVERYDAY_PAGE = "[user|admin|main] dashboard|homepage";
const ELEMENT = ELEMENT_NOUNS.join("|");
/** These tell of a page without naming it. */
const VAGUE = /^(next|blank|empty|whole|entire|web|original|that|one|an?|the|error|\d+|full|only|once)$/;

/** Unquoted words that hold nothing which ought to have been understood. */
function isPlainName(tokens: Token[]): boolean {
  const isOwn = (token: Token, at: number): boolean => {
    const { word } = token;
    if (!/^[\p{L}\p{N}&/][\p{L}\p{N}&/'’_-]*$/u.test(word) || /^\/./.test(word)) return false;
    if (/^(in|on)$/.test(word)) return fits("log|sign|check", tokens.slice(at - 1, at));
    if (/^(and|of|to)$/.test(word)) return isCapitalised(tokens[at - 1]) && isCapitalised(tokens[at + 1]);
    if (/^(new|my|your|all)$/.test(word)) return at < tokens.length - 1;
    const isNarrowing =
      [NEVER_IN_NAMES, PREPOSITIONS].some((words) => words.has(word)) ||
      /^(not?|never|none|same|previous|correct)$/.test(word);
    return !isNarrowing && (isCapitalised(token) || !(QUALIFIERS.has(word) || VAGUE.test(word)));
  };
  return tokens.length > 0 && tokens.length <= 5 && tokens.every(isOwn);
}

const withoutArticle = (tokens: Token[]): Token[] =>
  after(
    "[the|a|an|his|her|their] [user's|app|app's|application|application's|site|site's|website|website's]",
    tokens,
  )[0] ?? tokens;

function nameIn(tokens: Token[], context: Context): Value | undefined {
  if (/['’]s$/.test(tokens[0]?.word ?? "") && fits("home|front|landing", tokens.slice(1))) return ["home"];
  if (fits("main|landing|start|front|index|home|homepage", tokens)) return ["home"];
  const [own = tokens] = after("main", tokens);
  return (tokens.length === 1 && stated(tokens, context)) || (isPlainName(own) ? toValue(own) : undefined);
}

/** "The Orders page", 'the screen "My account"', "the dashboard". */
function pageName(all: Token[], context: Context): Value | undefined {
  const tokens = withoutArticle(all);
  const [leading] = after(`(${PAGE}) [named|called|titled]`, tokens);
  if (leading) return leading[0]?.quote || isCapitalised(leading[0]) ? nameIn(leading, context) : undefined;
  const isEveryday = before(EVERYDAY_PAGE, tokens).length > 0 && tokens.length <= 2;
  const name = before(PAGE, tokens)[0] ?? (isEveryday ? tokens : undefined);
  return name && !address(name, context) ? nameIn(name, context) : undefined;
}

/** After "go to" or "redirected to", a name needs no noun. */
function destination(all: Token[], context: Context): Value | undefined {
  const tokens = withoutArticle(all);
  const [name = tokens] = before("section|module|area", tokens);
  const isElement = before(ELEMENT, name).length > 0 && before("list|listing", name).length === 0;
  const isOther =
    isElement ||
    before("app|application|site|website", name).length > 0 ||
    address(name, context) ||
    fits(`${PAGE}|<site>|browser|list`, name);
  return pageName(all, context) ?? (isOther ? undefined : nameIn(name, context));
}

/** A page's name with its address in brackets: "the dashboard (/home)". */
function glossedAddress(tokens: Token[], context: Context): Value | undefined {
  const at = tokens.findIndex(({ word }) => word.startsWith("("));
  // The address stands for the name, which therefore must not count or say how.
  if (tokens.slice(0, at).some(({ word }) => NUMBERS.includes(word) || /\d|ly$/.test(word))) return;
  const inner = at > 0 && /^\((.+)\)$/.exec(written(tokens.slice(at)))?.[1]?.trim();
  return inner && destination(tokens.slice(0, at), context)
    ? address([{ text: inner, word: inner }], context)
    : undefined;
}

/** What is sorted or filtered by, in one piece. The page says how it splits. */
function criterion(all: Token[], context: Context): Value | undefined {
  const [tokens = all] = after("the", all);
  const isClause = ({ word, text }: Token): boolean =>
    NEVER_IN_NAMES.has(word) || /^(not?|an|any|each|some|different|other|verify|click|check|[.;])$/.test(text);
  if (
    tokens.length === 0 ||
    tokens.length > 9 ||
    tokens.some(isClause) ||
    tokens.filter(({ quote }) => quote).length > 2
  )
    return;
  const quoted = tokens.findIndex(({ quote }) => quote);
  const text = quoted < 0 ? (stated(tokens, context) ?? toValue(tokens)) : parseValue(written(tokens));
  return tokens.at(-1)?.word === "," || /^an? [a-z]{3}/.test(written(tokens)) ? undefined : text;
}

/** The app's own noun for its things: "product", "new task", "open issues". */
function ownNoun(tokens: Token[]): Value | undefined {
  const [words = tokens] = after("[the|a|an] [new]", tokens);
  const isNoun = ({ word }: Token): boolean =>
    /^[a-z-]+$/.test(word) &&
    !isReserved(word) &&
    !/^(an?|the|never|none|neither|named|called|titled|\w{4,}ly|(old|new|lat|cheap|high|low|larg|small)est)$/.test(
      word,
    ) &&
    !NUMBERS.includes(word);
  return words.length > 0 && words.length <= 2 && words.every(isNoun) ? toValue(words) : undefined;
}

/** The same in lower case, where no step keeps it. A word before it would narrow it down, so there is none. */
function commonNoun(tokens: Token[]): Value | undefined {
  const noun = tokens.some(isCapitalised) ? undefined : ownNoun(tokens);
  return noun && /^\S+( (list|table|items?|results|entry))?$/.test(showValue(noun)) ? noun : undefined;
}

/** 'The task "Milk"', 'the "Ada" user', "Desk lamp": a row or a card, by its own words. */
function record(all: Token[], context: Context): Target | undefined {
  const [tokens = all] = isCapitalised(all[0]) ? [] : after("the", all);
  const start = Math.max(
    0,
    tokens.findIndex((token) => token.quote || isCapitalised(token)),
  );
  const end = tokens[start]?.quote ? start + 1 : tokens.length;
  const [lead = tokens.slice(0, start)] = before("named|called|titled", tokens.slice(0, start));
  const nouns = [lead, tokens.slice(end)].filter(({ length }) => length > 0);
  // A word after the name is its noun only in 'the "Ada" user'.
  if (end < tokens.length && (tokens === all || start > 0 || end < tokens.length - 1)) return;
  if (nouns.some((noun) => !commonNoun(noun) || before("field|box|text|value|button|link", noun).length > 0)) return;
  const words = tokens.slice(start, end);
  const name = stated(words, context);
  if (name) return { name, quoted: true };
  const isKnown = knownText(words, context) !== undefined;
  const isOwn = ({ word }: Token): boolean =>
    word !== "" && !NEVER_IN_NAMES.has(word) && !/^([.,;:]|from|to|in|by|as)$/.test(word);
  return (isKnown || isCapitalised(words[0])) && words.length <= 8 && words.every(isOwn)
    ? { name: toValue(words) }
    : undefined;
}

/** Words for what a tester leaves alone or only looks at. They give no value, and claim nothing. */
function untouched(tokens: Token[]): Token[] | undefined {
  const isIdle = ({ word, text }: Token): boolean =>
    /^[a-z-]+$/.test(text) &&
    word !== "" &&
    (word === "and" || !NEVER_IN_NAMES.has(word)) &&
    !NUMBERS.includes(word) &&
    !/^(not?|never|click|press|type|enter|select|verify|check|leave|keep|as|to|for)$|ly$/.test(word);
  const isWhole = fits("the|all|everything", tokens.slice(0, 1));
  return isWhole && tokens.length <= 8 && tokens.every(isIdle) ? tokens : undefined;
}

const LABEL_START =
  "(save|mark|next|back|previous|add|create|sign up|check out|checkout|load|view|show|hide|export|import|download|print|continue|proceed|apply|reset|clear|copy|move|send|submit|delete|remove|start|run|generate|place|set|make|convert|assign|post|update|publish|close|skip|finish)";

/** A short clause that a button may have for its name: "Save and add another", "Export to CSV". */
function controlName(tokens: Token[]): Value | undefined {
  const isOwn = ({ word }: Token): boolean =>
    /^[\p{L}&-]+$/u.test(word) &&
    (word === "and" || !NEVER_IN_NAMES.has(word)) &&
    !/^(not?|never|an?|the|any|some|verify|check|click)$/.test(word);
  return tokens.length <= 5 && tokens.every(isOwn) && after(LABEL_START, tokens).length > 0
    ? toValue(tokens)
    : undefined;
}

/** These have forms of their own, or ask for a check. */
const OWN_VERB = `<verify>|<go>|<click>|<type>|<fill>|<select>|<tick>|<untick>|<hover>|<remember>|<show>|<say>|(see|view|find|locate|search|test|try|use|add|create|make|get|set|change|move|drag|wait|scroll|look|read|review|inspect|compare|keep|ignore|skip|avoid|repeat|send|invite|assign|buy|order|book|pay|share|give|ask|mark|rename|filter|sort|the|a|an)`;

/** An app's own verb, such as "retire". Only a control of that name can bear it out. */
function ownVerb(tokens: Token[]): string | undefined {
  const [{ word, text }] = tokens as [Token];
  if (word !== text.toLowerCase()) return;
  const isTaken = isReserved(word) || AUXILIARIES.has(word);
  return tokens.length === 1 &&
    /^[a-z]{4,}$/.test(word) &&
    !/(s|ed|ing|ly|never)$/.test(word) &&
    !isTaken &&
    !fits(OWN_VERB, tokens) &&
    !NUMBERS.includes(word)
    ? word
    : undefined;
}

/** "Settings > Account > Security". */
function trail(tokens: Token[], context: Context): Value[] | undefined {
  const parts = runsBetween(/^(>|>>|->|→|›|»)$/, tokens);
  const names = parts.map((part) => {
    const [own = part] = before("menu|tab|link|button", part).filter(({ length }) => length > 0);
    const name = withoutArticle(own);
    const isName =
      name.length > 0 &&
      name.length <= 4 &&
      (/^\p{Lu}/u.test(written(name)) || name[0]?.quote) &&
      !name.some(({ text }) => /^(is|are|should|opens|appears|shows|and|then|,)$/.test(text)) &&
      (name.length === 1 || !name.some(({ quote }) => quote)) &&
      after("<verify>", name).length === 0;
    return destination(name, context) ?? (isName ? toValue(name) : undefined);
  });
  const isQuoted = parts.every((part) => part.length === 1 && part[0]?.quote);
  return names.length > 1 && !isQuoted && names.every((name) => name !== undefined) ? names : undefined;
}

/** On either side of "as", a word such as "username" is the field, though the test's data has a value for it. */
const ownValue = (tokens: Token[], context: Context): Value | undefined =>
  stated(tokens, context) ?? value(tokens, { ...context, data: {} });

/** What a tester looks at: "the Orders table", "the list of users". The words claim nothing of it. */
function sight(tokens: Token[]): Token[] | undefined {
  const claims = (token: Token): boolean =>
    !isCapitalised(token) &&
    ((NEVER_IN_NAMES.has(token.word) && token.word !== "and") ||
      NUMBERS.includes(token.word) ||
      /^(not?|never|an?|with|only|each|every|shows?|appears?|contains?|click|press|type|enter|select|verify|check|[.,;:])$|\d|\w{3}(ly|ed)$/.test(
        token.word,
      ));
  // "The counter increases" has a verb.
  const mayBeVerb = (token: Token, at: number): boolean =>
    /[^su]s$/.test(token.word) &&
    !isCapitalised(token) &&
    at > 0 &&
    !/^(the|of|and|both|all|in|on|for)$/.test(tokens[at - 1]?.word ?? "") &&
    !/^(results|details|columns|items|rows|fields|values|titles|names|links)$/.test(token.word);
  return tokens.length <= 10 && !tokens.some(claims) && !tokens.some(mayBeVerb) ? tokens : undefined;
}

export const GOAL_READERS = {
  untouched,
  objects,
  /** The same where the words may as well be one name, so that only a free reading has them. */
  guessedObjects: (): ReturnType<typeof objects> => undefined,
  /** "The Hardware list", 'project "Apollo"': where a record is kept. */
  holder: (tokens: Token[], context: Context) =>
    objects(tokens, context)?.findLast(({ name }) => name && tokens.some((one) => one.quote || isCapitalised(one)))
      ?.name,
  madeBefore,
  madeRecord,
  newObject,
  controlName,
  trail,
  /** After a click, an arrow may as well bring its result. */
  menuTrail: (tokens: Token[], context: Context) =>
    tokens.some(({ word }) => /^(->|→|page)$/.test(word)) ? undefined : trail(tokens, context),
  ownVerb,
  given,
  pointer,
  namedInData,
  ownValue,
  sight,
  ...ENTRY_READERS,
  pageName,
  destination,
  glossedAddress,
  ...CREDENTIAL_READERS,
  criterion,
  ownNoun,
  commonNoun,
  records: (tokens: Token[], context: Context) =>
    [listOf(tokens, (part) => record(part, context))].find((list) => !list?.isEither)?.items,
};
