// The state that a test starts from, as people note it down, in the plain lines that bring it about.

import { splitOutsideQuotes } from "../../spec/text";

const USER = "(?:i|we|you|(?:the |an? )?(?:admin |test )?(?:user|admin|administrator|customer|tester|visitor))";
const BE =
  "(?:['’](?:m|s|re)| (?:(?:should|must|needs? to|ha(?:s|ve) to)(?: be)?|am|is|are|ha(?:s|ve)(?: been)?))(?: already| currently| successfully)?";
const WHO = `(?:${USER}(?:${BE})? )?`;
/** Only a person signs in, so there any name will do. */
const ANYBODY = String.raw`(?:(?<who>${USER}|(?:the |an? )?(?:[\w-]+ )?[\w@.-]+(?=${BE} ))(?:${BE})? )?`;
const APP = "(?: (?:in)?to (?:the|my|your|their) (?:app|application|site|website|system|portal|account))?";
const SIGNED = "(?:logged|signed|log|sign)";
const STRANGER =
  "(?:an? )?(?:(?:anonymous|guest|unauthenticated|logged[- ]out|signed[- ]out)(?: user| visitor)?|visitor)";
const ASIDE = String.raw`(?:,? \(?(?:i\.e\. )?(?:not ${SIGNED} ?in|no login)\)?)?`;

const pattern = (source: string): RegExp => new RegExp(`^(?:${source})$`, "i");
type Parts = Record<string, string | undefined>;

/** In "as an admin with password x", the role may or may not be the account's name. */
function signingIn({ who = "", rest = "" }: Parts): string[][] {
  const details = /^ as .+?( with .+| \(.+\))$/.exec(rest)?.[1];
  const name = /^(i|we|you|(the |an? )?user)$|^$/i.test(who) ? [] : [` as ${who}${rest}`];
  const isRole =
    /^ as (?:an? |the )?(?:owner|admin|administrator|manager|staff|editor|customer|member|user)(?: user)?$/i.test(rest);
  return [rest, ...(details ? [details] : []), ...name, ...(isRole ? [""] : [])]
    .filter((account) => account !== "" || name.length === 0)
    .map((account) => [`Log in${account}`, "The user is not on the login page"]);
}

const SOME_GOODS = String.raw`(?:at least |one or )?(?:(an?|one|more|[1-6]|two|three|some|multiple|several) )?(?:product|item)(s|\(s\)|)`;
const IN_CART = "(?:in|to) (?:the |my |their )?(?:shopping )?(?<cart>cart|basket)";

/** A new browser's cart is empty, and a search is the way to a product that every shop has. */
function fillingCart({ cart, thing = "" }: Parts): string[][] {
  const name = /^(?:(?:one|1|a) (?:copy of |x )?)?("[^"]+"|\p{Lu}[^,()]*?)(?: \(\p{Sc}[\d.,]+\))?$/u.exec(thing)?.[1];
  const quoted = name?.replace(/^[^"].*/, '"$&"');
  const [, count = "", plural] = new RegExp(`^${SOME_GOODS}$`, "i").exec(thing) ?? [];
  if (plural !== undefined) {
    const howMany = /^(\d|two|three|multiple|several)$/i.test(count) ? `${count} products` : "a product";
    return [[`Add ${howMany} to the ${cart}`]];
  }
  return quoted && !/ (and|or) /.test(quoted) ? [[`Search for ${quoted}`, `Add ${quoted} to the ${cart}`]] : [];
}

/** Every test has a browser that is new. */
const AFRESH =
  "(?:(?:always )?(?:assumes?|starts?(?: from| with| in)?) )?(?:an? )?(?:fresh|clean|new|blank) (?:browser|page|tab|session|state|load)(?: (?:context|session|window|load|state))?";
const ROOT = "(?:the )?(?:(?:application|app|site)(?:['’]s)? (?:root|url)|root(?: url| page)?|base url|start page)";

const STATES: [RegExp, (parts: Parts) => string[][]][] = [
  [pattern(`(?:${AFRESH},? (?:open |opened )?|${WHO}|starts? )(?:at|on|of) ${ROOT}`), () => [["Open the app"]]],
  [pattern(`${AFRESH},? (?:open |opened )?(?:at|on|of) (?<place>.+)`), ({ place }) => [[`I am on ${place}`]]],
  [pattern("(?:that|session:|state:) (?<state>.+)"), ({ state = "" }) => [...waysToState(state), [state]]],
  [pattern(`${ANYBODY}(?:authenticated|an? ${SIGNED}[ -]in user)(?<rest> .*)?`), signingIn],
  [pattern(`${WHO}(?:navigated|gone|went) to (?<page>.+)`), ({ page }) => [[`Go to ${page}`]]],
  [pattern("(?:the |my )?(?:shopping )?(?<cart>cart|basket) (?:contains|holds|has) (?<thing>.+)"), fillingCart],
  [
    pattern(`(?:(?:guest user|${USER}) )?ha(?:s|ve) (?:already )?(?:added )?(?<thing>.+?)(?: added)? ${IN_CART}`),
    fillingCart,
  ],
  [
    pattern(`(?:there (?:is|are) |with )?(?<thing>.+?)(?:${BE}| exists?| already)?(?: added| present)? ${IN_CART}`),
    fillingCart,
  ],
  [pattern("(?:the )?(?<cart>cart|basket) (?:is )?not empty"), ({ cart }) => fillingCart({ cart, thing: "a product" })],
  [
    pattern(
      "(?:the )?(?:app|application|site|website|shop) (?:is |has been )?(?:open|opened|launched)(?: in (?:the |a )?(?:browser|chrome|firefox))?",
    ),
    () => [["Open the app"]],
  ],
  [
    pattern(`${WHO}(?<place>on .+?),? (?:without (?:a )?(?:being )?${SIGNED}(?:g?ing)? ?in|as ${STRANGER})`),
    ({ place }) => [["I am not logged in", `I am ${place}`]],
  ],
  [
    pattern(
      `(?:${WHO}(?:not (?:yet |been |be )?${SIGNED} ?in${APP}(?: yet)?|${SIGNED} ?(?:out|off)|not authenticated|${STRANGER}${ASIDE})|` +
        `(?:no ?(?:user|body|one)) (?:is )?${SIGNED} in|(?:there is )?no (?:active |existing )?(?:user )?session(?: exists)?)(?<place> on .+)?`,
    ),
    ({ place }) => [["I am not logged in", ...(place ? [`I am${place}`] : [])]],
  ],
  [pattern(`${ANYBODY}${SIGNED}(?:[ -]?(?:in|on)|(?= into))${APP}(?<rest>[ ,:].*)?`), signingIn],
  [
    pattern(`${WHO}(?:on|at|viewing|looking at) (?<page>.+?),? (?:reached|opened) (?:by|via|from|through) (?<way>.+)`),
    ({ page, way = "" }) => [
      [`Click ${way.replace(/^the (\w+)['’]s (.+)/, "the $2 in the $1")}`, `Then ${page} is shown`],
    ],
  ],
  [
    pattern(`${WHO}(?:on|at|viewing|looking at) the list of (?<name>\\w+)`),
    ({ name }) => [[`I am on the ${name} page`]],
  ],
  [
    pattern(`${WHO}(?:on|at|viewing|looking at) (?<name>.+?)(?: page| screen| form|(?<=list|dashboard|homepage))`),
    ({ name = "" }) => [[`I am on ${name.replace(/^the \w+['’]s (?=home)/, "the ")} page`]],
  ],
  [
    pattern(
      `(?:the )?(?:app|application|site) is (?:up and )?running with (?:the )?(?:seed|seeded|demo|sample|test) data`,
    ),
    () => [["Open the app"]],
  ],
  [
    pattern("(?<name>.+ (?:list|tab|section)) is (?:open|opened)"),
    ({ name }) => [[`Open ${name?.replace(/^The/, "the")}`]],
  ],
  [
    pattern("(?<name>.+ (?:page|screen)) (?:is|should be|must be) (?:displayed|shown|visible)"),
    ({ name }) => [[`I am on ${name}`]],
  ],
  [
    pattern(
      "(?:the )?(?:app|application|site|server) is (?:up and )?(?:running|available|accessible|open) (?:at|on) (?<address>\\S+)",
    ),
    ({ address }) => [[`Open ${address}`]],
  ],
];

/** Each way to bring about what a clause says, as plain lines. */
export function waysToState(clause: string): string[][] {
  return STATES.flatMap(([words, ways]) => {
    const match = words.exec(clause);
    // "No admin is logged in" and "Bob is never on the Orders page" say nothing of this browser.
    return match && !/\b(no|not|never|nobody|if|when)\b/i.test(match.groups?.who ?? "") ? ways(match.groups ?? {}) : [];
  });
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc))[.;](?:\s+|$)/gi;
const VERB = String.raw`(?:am|is|are|has|have|on|not|logged|signed|(?:the )?cart|(?:an? |one |two |[1-6] )?(?:product|item)s?)\b`;
const NEXT_CLAUSE = new RegExp(
  String.raw`(?:,? and|,| with(?= an empty)) (?=${VERB}|no |an empty|at least|there |(?:\S+ ){1,3}(?:is|are|has|exists?)\b)`,
  "gi",
);

export const sentencesIn = (text: string): string[] => splitOutsideQuotes(text, SENTENCE_END).filter(Boolean);

/** The clauses of a sentence, each with a subject. */
export function clausesIn(sentence: string): string[] {
  const [first = "", ...others] = splitOutsideQuotes(sentence, NEXT_CLAUSE);
  const subject = /^(\S+(?: \S+){0,2}?) (?:am|is|are|has|have|should|must)\b/.exec(first)?.[1] ?? "The user";
  return [first, ...others.map((clause) => (/^(am|is|are|has|have)\b/.test(clause) ? `${subject} ${clause}` : clause))];
}
