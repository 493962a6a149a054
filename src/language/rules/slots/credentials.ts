// A login name and its password: as a line states them, as the test's data has them, or as a precondition mentions them.

import { enteredBy, isGoal, type Step, targetsOf } from "../../../model/step";
import { showValue, type Value } from "../../../model/value";
import { type Context, dataValue, NO_CONTEXT } from "../context";
import { after, before, fits, matches } from "../pattern";
import { isCapitalised, say, type Token, tokenise, toValue, wording } from "../tokens";
import { AUXILIARIES, isReserved, NUMBERS, PLACEHOLDERS } from "../words";
import { given } from "./described-values";
import { value } from "./values";

/** A label is kept where it is the app's own word, such as "member number". The form must then bear it out. */
export type Credentials = { name: Value; password: Value; nameLabel?: Value; passwordLabel?: Value };

const NAME_LABELS = ["email", "email address", "username", "user", "login", "user id"];
const LOGIN_NAME = "(email [address|id]|e-mail [address]|username|user name|user [id]|login [name|id]|account)";
const PASSWORD = "(password|pwd|pass|pw)";
const SECRET = `${PASSWORD}|passcode|passphrase|pin|code|key|secret`;
const ARTICLE = "[the|a|an|my|your|his|her|their]";
const GOOD = `${ARTICLE} [valid|correct|registered|existing|test|provided|given]`;
const JUDGED = `${ARTICLE} [valid|invalid|correct|incorrect|wrong|registered|unregistered|existing|non-existent|new|old]`;
const CREDENTIALS = "[login|user|account] (credentials|details)";
const IS = "[:|=|as|-|is]";
const AND = "(and|with|using|/|, [and|with])";

const NAME = `[${JUDGED} ${CREDENTIALS} [:|,]] [${JUDGED} (${LOGIN_NAME}|{nameLabel}) ${IS}] {name}`;
const LABELLED = `${AND} ${JUDGED} (${PASSWORD}|{passwordLabel}) ${IS} [,] {password}`;

function fromData(context: Context, labels = NAME_LABELS, owner = ""): Credentials | undefined {
  const given = (label: string): Value[] =>
    [dataValue(context, `${owner} ${label}`) ?? dataValue(context, `valid ${owner} ${label}`)].filter(
      (one) => one !== undefined,
    );
  const [[name, other], [password]] = [labels.flatMap(given), given("password")];
  return name && password && !other ? { name, password } : undefined;
}

/** The accounts with which the test has signed in so far. */
function usedBefore({ done = [] }: Context): Credentials[] {
  const entered = (step: Step | undefined, kind: string): Value | undefined =>
    step && targetsOf(step)[0]?.kind === kind ? enteredBy(step, "text")[0] : undefined;
  const fills = done.filter((step) => !isGoal(step));
  return fills.flatMap((step, at) => {
    const [name, password] = [entered(step, "loginName"), entered(fills[at + 1], "password")];
    return name && password ? [{ name, password }] : [];
  });
}

/** The test's data has it, or else the test has used just one. */
export function usualCredentials(context: Context): Credentials | undefined {
  const used = usedBefore(context);
  return fromData(context) ?? (used.every((one) => Bun.deepEquals(one, used[0])) ? used[0] : undefined);
}

/** Brackets become commas, and a slash between two last values becomes a word of its own. */
function spelledOut(tokens: Token[]): Token[] {
  const opens = tokens.findIndex(({ word }) => word.startsWith("("));
  const closes = opens < 0 ? -1 : tokens.findLastIndex(({ word }) => word.endsWith(")"));
  const hasLabel = tokens.some((token) => fits(SECRET, [token]));
  return tokens.flatMap((token, at) => {
    if (token.quote) return token;
    const [, label, assigned] = /^(user(?:name)?|login|e-?mail|pass(?:word)?|pwd?)=(.+)$/i.exec(token.text) ?? [];
    if (label && assigned)
      return [
        ...(at > 0 && fits(SECRET, say(label.toLowerCase())) ? say(",") : []),
        ...say(label.toLowerCase()),
        { text: assigned, word: assigned.toLowerCase() },
      ];
    const isOpening = at === opens && closes >= opens;
    const text = token.text.slice(isOpening ? 1 : 0, at === closes ? -1 : undefined);
    const parts =
      at === tokens.length - 1 && !hasLabel
        ? text.replace(/(?<=^[^/:]+):(?=[^/:]+$)/, "/").split(/(?<=^[^/]+)(\/)(?=[^/]+$)/)
        : [text];
    const words = parts.filter(Boolean).map((part) => ({ ...token, text: part, word: part.toLowerCase() }));
    return isOpening && at > 0 ? [{ text: ",", word: "," }, ...words] : words;
  });
}

const isOwnWord = ({ word }: Token): boolean =>
  /^[^<[(,:=/]/.test(word) && !isReserved(word) && !/^(an?|the|empty|blank|credentials)$/.test(word);

function label(span: Token[]): Value | undefined {
  const isNoun = (token: Token): boolean =>
    /^[a-z][a-z-]*$/.test(token.word) &&
    isOwnWord(token) &&
    !AUXILIARIES.has(token.word) &&
    !NUMBERS.includes(token.word) &&
    !/^never$|ly$/.test(token.word);
  return span.length > 0 && span.length <= 3 && span.every(isNoun) ? toValue(span) : undefined;
}

function readerFor(context: Context): (reader: string, span: Token[]) => Value | undefined {
  return (reader, span) => {
    if (reader === "nameLabel") return span.length <= 2 ? label(span) : undefined;
    if (reader === "passwordLabel") return fits(SECRET, span.slice(-1)) ? label(span) : undefined;
    const [token, more] = span as [Token, Token?];
    // "PIN 7731" is a label and a value.
    if (more && fits(SECRET, span.slice(-2, -1))) return;
    const known = value(span, context);
    // In "as admin and logout", the last word is no password.
    if (reader === "secret") return token.quote || /[^a-z]/i.test(showValue(known ?? [])) ? known : undefined;
    const isWord = !more && isOwnWord(token) && (reader === "password" || !PLACEHOLDERS.has(token.word));
    return known ?? (isWord ? toValue(span) : undefined);
  };
}

/** The ways that use the fewest of the app's own labels come first. */
function pairsIn(pattern: string, tokens: Token[], context: Context): Credentials[] {
  const labels = ({ nameLabel, passwordLabel }: Credentials): number =>
    showValue([...(nameLabel ?? []), ...(passwordLabel ?? [])]).length;
  return (matches(pattern, tokens, readerFor(context)) as Credentials[]).toSorted((a, b) => labels(a) - labels(b));
}

function statedCredentials(tokens: Token[], context: Context): Credentials | undefined {
  const pattern = `(${NAME}|[the] {name} (user|account)) (${LABELLED}|/ {password}|${AND} {password:secret})`;
  const pairs = pairsIn(
    `${pattern}|${JUDGED} ${PASSWORD} {password} for [the] [${LOGIN_NAME}] {name}`,
    spelledOut(tokens),
    context,
  );
  return pairs[0];
}

/** "Admin", "the admin user", "admin credentials": the data says whose it is. */
function ofOwner(tokens: Token[], context: Context): Credentials | undefined {
  const [owner, more] = after(ARTICLE, before(`${CREDENTIALS}|user|account`, tokens)[0] ?? tokens)[0] ?? [];
  if (!owner || more) return;
  const isOwn = (one?: Credentials): boolean => showValue(one?.name ?? []).toLowerCase() === owner.text.toLowerCase();
  const full = /^administrator$/i.test(owner.text) ? ofOwner(say("admin"), context) : undefined;
  return (
    fromData(context, NAME_LABELS, owner.text) ?? [fromData(context), ...usedBefore(context)].findLast(isOwn) ?? full
  );
}

/** "Ada and a wrong password", "the new password …": one of the two is only described, or is the usual one. */
function partlyStated(tokens: Token[], context: Context): Credentials | undefined {
  const read = (reader: string, span: Token[]): Value | undefined => {
    if (reader === "given") return given(span, context)?.value;
    if (reader !== "told") return readerFor(context)(reader, span);
    if (fits(`[a|an|the] (empty|blank) ${PASSWORD}`, span)) return [];
    const isBad = fits(`[a|an|the] (wrong|incorrect|invalid) ${PASSWORD}`, span);
    return given(span, context)?.value ?? (isBad ? given(say("a wrong password"), context)?.value : undefined);
  };
  const told = (span: Token[]): boolean => fits(PASSWORD, span.slice(-1));
  const patterns = [
    `({name:given}|${NAME}) (${AND}|but [with]) {password:told}`,
    `{name:given} ${LABELLED}`,
    `${JUDGED} ${PASSWORD} ${IS} {password}`,
    "{password:told}",
  ];
  const [found] = patterns.flatMap((pattern) =>
    pattern.endsWith(":told}") && !told(tokens) ? [] : matches(pattern, tokens, read),
  ) as Partial<Credentials>[];
  const name = found?.name ?? (usedBefore(context).at(-1) ?? fromData(context))?.name;
  return found?.password && name && { ...found, name, password: found.password };
}

/** "The editor Ada (ada / sesame)": the brackets hold both, and the words before them only say whose they are. */
function inBrackets(tokens: Token[], context: Context): Credentials | undefined {
  const at = tokens.findIndex(({ word }) => word.startsWith("("));
  const isGloss = at >= 0 && at <= 5 && !/\b(not?|never|and|then)\b|\d/.test(wording(tokens.slice(0, at)));
  return isGloss && tokens.at(-1)?.word.endsWith(")") ? statedCredentials(tokens.slice(at), context) : undefined;
}

/** "Acme", "the admin panel". */
function appName(tokens: Token[]): Token[] | undefined {
  const [words = tokens] = after("the", tokens);
  const isPlace = fits(
    "panel|site|area|console|dashboard|interface|backend|admin|app|application|portal|system|tracker|ui|website|cms",
    words.slice(-1),
  );
  return words.length <= 3 && label(words) && (isPlace || words.every(isCapitalised)) ? tokens : undefined;
}

/** "Ada / open-sesame", "valid credentials" from the test's data, "the same username and password". */
function credentials(tokens: Token[], context: Context): Credentials | undefined {
  const [said = tokens] = before("[given|listed] above|from [the] [test] data", tokens);
  const label = wording(said).match(/email|username/)?.[0];
  const pair = `${LOGIN_NAME} (and|&) ${GOOD} password`;
  if (fits(`${GOOD} (${CREDENTIALS}|user|account|${pair})`, said))
    return (label && fromData(context, [label, `${label} address`])) || fromData(context);
  // An address will do in a field for a username too.
  const isOwn = Object.keys(context.data).some((name) => /invalid|incorrect|wrong/i.test(name));
  if (fits(`(invalid|incorrect|wrong) ${CREDENTIALS}`, said) && !isOwn)
    return { name: [{ variable: "unique.email" }], password: [{ variable: "unique.password" }] };
  if (fits(`(the|those|these) (same|new) (${CREDENTIALS}|${pair})`, said)) {
    const same = (noun: string): Value | undefined => value(tokenise(`the same ${noun}`), context);
    const [name, password] = [label ? same(label) : (same("username") ?? same("email")), same("password")];
    return name && password && { name, password };
  }
  return (
    ofOwner(said, context) ??
    inBrackets(tokens, context) ??
    (before(PASSWORD, tokens).length > 0 ? partlyStated(tokens, context) : undefined) ??
    statedCredentials(tokens, context) ??
    partlyStated(tokens, context)
  );
}

/** What follows "log in to". In "to Jira with Auth0" and "to staging with ada@example.com" that is no account. */
function account(tokens: Token[], context: Context): Credentials | undefined {
  const [first] = tokens;
  const named = tokens.length === 2 && label(tokens.slice(0, 1)) ? tokens.slice(1) : tokens;
  const known = ofOwner(tokens, context) ?? ofOwner(named, context);
  const stated = known ? undefined : statedCredentials(tokens, context);
  if (!stated || stated.nameLabel || fits(LOGIN_NAME, tokens.slice(0, 1))) return known ?? stated;
  const isApp = isCapitalised(first) || fits("<site>|system|portal", tokens.slice(0, 1));
  const isLabelled = spelledOut(tokens).some((token) => fits(SECRET, [token]));
  const isSecret = /^(?!.*@.*\.).*[^\p{L} ]/u.test(showValue(stated.password));
  return !isApp && (isLabelled || isSecret) ? stated : undefined;
}

export const CREDENTIAL_READERS = {
  credentials,
  account,
  appName,
  firstName: (tokens: Token[]) =>
    tokens.length === 1 && /^\p{Lu}\p{Ll}+$/u.test(tokens[0]?.text ?? "") && !/^(nobody|none)$/.test(wording(tokens))
      ? label(tokens)
      : undefined,
  bracketed: (tokens: Token[], context: Context) =>
    tokens[0]?.word.startsWith("(") ? statedCredentials(tokens, context) : undefined,
};

/** `owners` are the words by which a later line may call it. */
export type MentionedAccount = Credentials & { owners: string[] };

const LONGEST_MENTION = 12;
const MENTION = `[${LOGIN_NAME}|{nameLabel}] ${IS} {name} [exists] (${LABELLED}|/ {password:secret})`;

function mentionOf(span: Token[]): Credentials | undefined {
  const isOneWord = ({ name }: Credentials): boolean => span.some(({ text }) => text === showValue(name));
  // In "a test user with password reset", neither value is given.
  const isGiven =
    Boolean(span.at(-1)?.quote) || /[^\p{L}]/u.test(span.at(-1)?.text ?? "") || fits(":|=", span.slice(-2, -1));
  const pair = isGiven ? pairsIn(MENTION, span, NO_CONTEXT).find(isOneWord) : undefined;
  return pair?.nameLabel && /^(user|account)$/.test(showValue(pair.name)) ? undefined : pair;
}

/** The accounts that a sentence mentions, and its other words. */
export function accountsMentionedIn(sentence: Token[]): { mentions: MentionedAccount[]; rest: Token[] } {
  // Here even "empty" is a name.
  const tokens = spelledOut(sentence).map((token, at, all) =>
    all[at + 1]?.word === "/" && /^\p{L}+$/u.test(token.word) ? { ...token, word: "", quote: '"' } : token,
  );
  const mentions: MentionedAccount[] = [];
  const rest: Token[] = [];
  for (let start = 0; start < tokens.length; start++) {
    const spans = Array.from({ length: LONGEST_MENTION }, (_, at) => tokens.slice(start, start + at + 1));
    const span = spans.find((one) => mentionOf(one));
    const pair = span && mentionOf(span);
    if (!span || !pair) {
      rest.push(tokens[start] as Token);
      continue;
    }
    const noun = label(rest.filter(({ word }) => !/^[,:]$/.test(word)).slice(-1)) ?? [];
    const labels = showValue(pair.nameLabel ?? []).split(" ");
    mentions.push({ ...pair, owners: [showValue(pair.name), ...labels, showValue(noun)].filter(Boolean) });
    start += span.length - 1;
  }
  return { mentions, rest };
}
