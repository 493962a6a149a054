// A message by what it says, in its own words or in the tester's: "an error says that the name is taken".
import type { Term } from "../../../model/steps/facts";
import { after, before, fits } from "../pattern";
import { isCapitalised, type Token, toValue, wording } from "../tokens";
import type { Fact } from "./facts";
import { looksLiteral } from "./names";
import { isFiniteVerb } from "./vocabulary";

const NOUN =
  "[inline|form|field|flash] ([error|success|warning|validation [error]|confirmation|failure|info] (message|msg|banner|notice|notification|alert|toast|flash)|[validation] error|warning|confirmation)";
const SHOWN = "[(is|was|should be|will be) <shown>|[should|will] <appear>] [to the user] [<onPage>]";
const USER = "[me|you|us|the user|user]";
const TELLS = `[should|will|must] (say*|read*|state*|tell* ${USER}|inform* ${USER}|warn* ${USER}|ask* ${USER}|explain*|confirm*|indicate*|report*|show*|note*|mention*|complain*)`;
const TELLING = `[,] (saying|reading|stating|(telling|informing|warning|asking) ${USER}|explaining|confirming|indicating|reporting|(that|which|and) ${TELLS})`;
const TELLER = "<page>|it|the (form|dialog)";
const SEEING =
  "[<actor>] [should|will] (see*|get*|receive*|is shown|am shown|are shown)|<page> [should|will] (show*|display*)|there (is|should be)";

function sortOf(noun: Token[]): Term["as"] {
  const words = wording(noun);
  return /error|validation|failure|warning/.test(words)
    ? "error"
    : /success|confirmation/.test(words)
      ? "success"
      : "notice";
}

function gist(words: Token[], as?: Term["as"]): Fact | undefined {
  const verbs = words.flatMap(({ word }, at) =>
    /^(is|are|was|were|has|have|should|must|shows|remains|stays|\w+ed)$/.test(word) ? at : [],
  );
  // A join between two verbs may start a clause of its own.
  const joinsClauses = words.some(
    ({ word }, at) =>
      /^(and|but|while|so|,)$/.test(word) &&
      !/^(to|must|should|is|has|cannot|can|was)$/.test(words[at + 1]?.word ?? "") &&
      verbs.some((verb) => verb > at) &&
      (verbs.some((verb) => verb < at) || looksLiteral(words[0])),
  );
  const isOpen = fits("about|what|why|how|which|whether", words.slice(0, 1));
  if (words.length < 2 || words.length > 24 || joinsClauses || isOpen) return;
  return { kind: "fact", details: [{ ways: [{ text: toValue(words) }], is: "gist", ...(as && { as }) }] };
}

const ANY = "[a|an|the|any] [appropriate|proper|relevant|corresponding|suitable]";
const NOUNS = `${NOUN}|[inline|form|field|validation] (errors|error messages)|validation messages|warnings`;

/** A message that is told by its sort, its start or its topic: "an error", 'a message starting with "Saved"'. */
export function messageTerm(all: Token[]): Term | undefined {
  const [tokens = all] = after(ANY, all);
  const about = (words: Token[], as: Term["as"]): Term | undefined =>
    words.length > 0 &&
    words.length <= 6 &&
    !words.some((word) => isFiniteVerb(word) || /^(and|or|,|in|on|at|for|under)$/.test(word.word))
      ? { ways: [{ text: toValue(words) }], is: "gist", as }
      : undefined;
  const [rest] = isCapitalised(tokens[0]) ? [] : after(NOUNS, tokens);
  if (!rest) {
    const [topic = []] = isCapitalised(tokens.at(-1)) ? [] : before(NOUNS, tokens);
    const as = sortOf(tokens.slice(topic.length));
    return as === "error" && !topic.some(looksLiteral) && !fits("no|red|same|previous|old", topic.slice(0, 1))
      ? about(topic, as)
      : undefined;
  }
  const as = sortOf(tokens.slice(0, tokens.length - rest.length));
  if (rest.length === 0) return as === "notice" ? undefined : { ways: [{ text: [] }], is: "any", as };
  const edge = /^(start|begin)/.test(wording(rest)) ? "start" : "end";
  const [[quote, more] = []] = after("starting with|beginning with|ending (with|in)", rest);
  if (quote?.quote && !more)
    return { ways: [{ text: toValue([quote]) }], is: "quoted", isPart: true, edge, ...(as !== "notice" && { as }) };
  return about(after("about|regarding", rest)[0] ?? [], as);
}

/** The fact of a message whose words the line gives without quotes. */
export function messageFact(all: Token[]): Fact | undefined {
  const [sentence = all] = after(SEEING, all);
  const [tokens = sentence] = after("the|a|an", sentence);
  const [told] = after(`[<actor>] [should|will] (is|am|are|be) (told|informed|warned|notified) [that]`, all).filter(
    (words) => all.at(-words.length - 1)?.word === "that" || (!words.some(looksLiteral) && words.some(isFiniteVerb)),
  );
  const [explained] = after(`(${TELLER}) ${TELLS} that`, all);
  // With no "that", words in lower case and a verb of their own are still the tester's account.
  const [reported] = after(`(${TELLER}) (say*|tell* ${USER})`, all).filter(
    (words) => !words.some(looksLiteral) && words.slice(1).some(isFiniteVerb),
  );
  if (reported && !explained) return gist(reported);
  if (told ?? explained) return gist(told ?? explained ?? []);
  for (const rest of after(NOUN, tokens).slice(0, 1)) {
    const as = sortOf(tokens.slice(0, tokens.length - rest.length));
    const [told] = after(`${TELLS} [that|:]|${SHOWN} (${TELLING} [that|:]|that|:|-)`, rest);
    const [words] = told ? [...before("(is|should be|will be) <shown>|appears", told), told] : [];
    const name = words?.length === 1 && isCapitalised(words[0]) && !words[0]?.quote;
    if (name) return { kind: "fact", details: [{ ways: [{ text: toValue(words) }], is: "stated", isPart: true, as }] };
    if (!words || !gist(words, as)) return;
    const isVerbatim =
      isCapitalised(words[0]) && fits(":|-", rest.slice(0, rest.length - (told?.length ?? 0)).slice(-1));
    const term: Term = { ways: [{ text: toValue(words) }], is: "stated", isPart: true, ...(as !== "notice" && { as }) };
    return isVerbatim ? { kind: "fact", details: [term] } : gist(words, as);
  }
}
