import { nounsFor } from "../nouns";
import { after, before, fits } from "../pattern";
import { type Rewording, rule, type Spans } from "../rewording";
import { isPlaceholder } from "../slots/descriptions";
import { isCapitalised, isLiteral, say, type Token, wording } from "../tokens";
import { basesOf, isGerund, isParticiple } from "../verbs";
import { AUXILIARIES, PREPOSITIONS, STATES } from "../words";

/** The verbs of checks, each with its participle where it has a passive. */
const VERBS: Record<string, string | undefined> = {
  ...Object.fromEntries(
    "appear disappear vanish exist contain include say read see equal land pop come go receive"
      .split(" ")
      .map((verb) => [verb, undefined]),
  ),
  show: "shown",
  display: "displayed",
  list: "listed",
  open: "opened",
  close: "closed",
  redirect: "redirected",
  navigate: "navigated",
  clear: "cleared",
  enable: "enabled",
  disable: "disabled",
  hide: "hidden",
  remove: "removed",
  add: "added",
  select: "selected",
  expand: "expanded",
  collapse: "collapsed",
  change: "changed",
  update: "updated",
  download: "downloaded",
};
const verbOf = (token?: Token): string | undefined =>
  token && !isCapitalised(token)
    ? [token.word, ...basesOf(token.word)].find((base) => Object.hasOwn(VERBS, base))
    : undefined;

const KEPT = /^(not|no|longer|still)$/;

/** "Has appeared", "is showing", "showed", and the slips "should shows", "should displayed" and "is display". */
const inPresent: Rewording = (tokens) =>
  tokens.flatMap((token, at) => {
    const base = verbOf(token);
    if (!base) return [];
    const start = tokens.slice(0, at).findLastIndex(({ word }) => !AUXILIARIES.has(word)) + 1;
    const group = tokens.slice(start, at);
    const helpers = wording(group.filter(({ word }) => !KEPT.test(word) && !/ly$|^(now|also|then)$/.test(word)));
    const as = (helper: string, verb?: string): Token[][] =>
      verb && !group.some(({ word }) => word.endsWith("ly") && group.some(({ word }) => word === "not"))
        ? [
            tokens.toSpliced(
              start,
              at + 1 - start,
              ...say(helper),
              ...group.filter(({ word }) => KEPT.test(word)),
              ...say(verb),
            ),
          ]
        : [];
    const [active, passive] = [as("does", base), as("is", VERBS[base])];
    if (/^((should|must|will) be|is|are|am|was|were)$/.test(helpers)) {
      if (isGerund(token.word)) return active;
      return token.word === base && VERBS[base] ? passive : /appear|exist|vanish/.test(base) ? active : [];
    }
    if (/^((should|must|will) )?(has|have|had)$/.test(helpers)) return isParticiple(token.word) ? active : [];
    if (/^(should|must|will)$/.test(helpers))
      return token.word === base ? [] : isParticiple(token.word) ? [...passive, ...active] : active;
    return helpers === "" && token.word !== base && !/(s|ing)$/.test(token.word) ? active : [];
  });

const ADJECTIVE = `<shown>|<hidden>|<gone>|empty|blank|cleared|open|opened|closed|redirected|navigated|taken|${STATES.map(({ words }) => words.replace(/\|\[.*/, "")).join("|")}`;

/** "Save button disabled", "User redirected to /home". */
const withCopula: Rewording = (tokens) => {
  const isVerb = ({ word }: Token): boolean =>
    /^(is|are|was|were|be|been|has|have|shows?|displays?|sees?|contains?)$/.test(word);
  const at = tokens.findIndex(
    (token, index) =>
      !isCapitalised(token) &&
      after(`[should|must] [not|no longer|still|now] (${ADJECTIVE})`, tokens.slice(index)).length > 0,
  );
  if (at < 0 || tokens.slice(0, at).some(isVerb)) return [];
  const isModal = fits("should|must", tokens.slice(at, at + 1));
  return at === 0 && !/(redirected|navigated|taken)/.test(wording(tokens.slice(0, 2)))
    ? []
    : [tokens.toSpliced(at, isModal ? 1 : 0, ...say("is"))];
};

const SYSTEM = "(<page>|[the] (browser|ui|form))";
const USER = "(me|us|you|him|her|them|[the] (user|customer|visitor))";

/** "The system clears the field" is "the field is cleared". */
const inPassive: Rewording = (tokens) =>
  after("<page> [should|must|will|does] [not|no longer]", tokens).flatMap(([verb, ...rest]) => {
    const base = verbOf(verb);
    const participle = base && !/^(show|display|list|redirect|navigate|change|update)$/.test(base) && VERBS[base];
    const cut = rest.findIndex(({ word }) => /^(from|to)$/.test(word));
    const kept = tokens.slice(0, -rest.length - 1).filter(({ word }) => KEPT.test(word));
    return participle && rest.length > 0
      ? [rest.toSpliced(cut < 0 ? rest.length : cut, 0, ...say("is"), ...kept, ...say(participle))]
      : [];
  });

const endsIn = (pattern: string) => (span: Token[]) => before(pattern, span).length > 0;
const SPEAKS = `<message>|alert [box]|prompt|${nounsFor("toast", "dialog", "popup", "tooltip")}`;
const isFigure = (span: Token[]): boolean => /^\p{Sc}?\d/u.test(span[0]?.text ?? "");

const NARROWING =
  /^(not?|never|none|only|each|every|all|both|other|same|and|or|is|are|empty|correct|error|about|around)$|ly$/;

const isPlainName = (span: Token[]): boolean =>
  span.length <= 4 && span.every(({ word }) => /^[a-z]+$/.test(word) && !NARROWING.test(word));

const SPANS: Spans = {
  speaker: endsIn(SPEAKS),
  message: (span) => span.some((_, at) => after(SPEAKS, span.slice(at)).length > 0) || isLiteral(span[0]),
  field: endsIn(nounsFor("field", "searchBox", "editor")),
  tab: endsIn("tab"),
  column: endsIn("column"),
  toggle: endsIn(nounsFor("switch", "checkbox")),
  leading: (span) => fits(nounsFor("field", "tab"), span),
  seen: (span) => fits("<shown>", span),
  motion: (span) => fits("close|disappear|appear", span) && !isCapitalised(span[0]),
  titled: (span) => fits(`${nounsFor("dialog", "popup", "section")}|page|form`, span),
  list: endsIn(nounsFor("list", "table")),
  // A button that "changes to" something no longer has its old name.
  holder: (span) =>
    !endsIn(`it|${nounsFor("button", "link", "icon", "heading")}|text|label`)(span) &&
    !isLiteral(span.at(-1)) &&
    !AUXILIARIES.has(span.at(-1)?.word ?? ""),
  figure: isFigure,
  quoting: (span) => span.some(isLiteral) && !span.some(({ word }) => /^(not?|is|are|should|and|or)$/.test(word)),
  // That no row is added says nothing of the rows that were there.
  named: (span) =>
    span.some((token) => isLiteral(token) || isCapitalised(token)) && !/\b(no|only|\d+)\b/.test(wording(span)),
  several: (span) => span.some(({ word }) => word === "and"),
  sic: (span) => /^[([]sic[)\]]$/.test(wording(span)),
  path: ([path, more]) => !more && /^(\/|https?:)/.test(path?.text ?? ""),
  view: (span) => isPlainName(span) && endsIn("page|screen|view|list|dashboard")(span),
  destination: isPlainName,
  capital: (span) =>
    span.length <= 3 &&
    /^\p{Lu}/u.test(span[0]?.text ?? "") &&
    span.every(({ word }) => /^\p{L}+$/u.test(word) && !NARROWING.test(word) && !PREPOSITIONS.has(word)) &&
    !span.some(verbOf),
  money: ([figure, more]) => !more && /^[-+]?(\p{Sc}\d[\d.,]*|\d+[.,]\d\d)$/u.test(figure?.text ?? ""),
  title: (span) => isLiteral(span[0]) || isCapitalised(span[0]),
  control: (span) => span.some((token) => fits(nounsFor("button", "link"), [token])),
  state: (span) => STATES.some(({ words }) => fits(words, span)),
  hue: (span) => fits("red|green|orange|yellow|blue", span),
  onPage: (span) => fits("<onPage>", span),
  row: (span) => fits(nounsFor("row", "item", "card"), span),
  dropdown: endsIn(nounsFor("dropdown")),
  link: endsIn(nounsFor("link", "tab", "menuItem", "field", "searchBox")),
  button: endsIn(nounsFor("button")),
  showing: (span) => fits("<shown>|<appear>|open*|opened|close*|closed|<disappear>|<hidden>|<gone>|load*|loaded", span),
  where: (span) =>
    span.length > 1 &&
    fits("in|inside|within|on|under|below|beneath|underneath|above|next|beside|near|for", span.slice(0, 1)),
  some: (span) => span.length <= 2 && span.every(({ word }) => /^[a-z]+$/.test(word)),
  label: (span) =>
    span.length <= 3 &&
    !span.some(
      (token) =>
        verbOf(token) ||
        AUXILIARIES.has(token.word) ||
        fits("expected|actual|result|note|message|error|warning", [token]),
    ),
  literal: (span) => span.length === 1 && (isLiteral(span[0]) || isFigure(span)),
  status: ([code, more]) => !more && /^[45]\d\d$/.test(code?.word ?? ""),
};
const reword = (pattern: string, template: string): Rewording => rule(pattern, template, SPANS);

const SAYING =
  "[,] (:|-|–|—|as|[and] (saying|reading|stating|indicating|asking|containing|showing|displaying) [that] [:]|(that|which) (says|reads|states) [:]|with [the] [following] [text|message|content|words] [as|:])";

const FOLLOWING = "the following [text|texts|values|details|information]";

/** 'An error is shown ("A")'. */
const withColonForBrackets = rule("{a} {open} {quote} {close}", "{a} : {quote}", {
  open: (span) => wording(span) === "(",
  close: (span) => wording(span) === ")",
});

const NEW = "new|newly (added|created)|added|created|updated|edited|renamed|deleted|removed";

/** 'The new task "A"', 'Username "ada"': the quote says which, and the words before it only say what it is. */
const withPlainNoun: Rewording = (tokens) =>
  tokens.flatMap((token, at) => {
    const noun = tokens[at - 1];
    if (!isLiteral(token) || !noun || !/^[a-z]+$/.test(noun.word) || isCapitalised(noun)) return [];
    const lead = tokens.slice(0, at - 1);
    const [start] = before(`[a|an|the] (${NEW})`, lead);
    const isKnown = isPlaceholder(noun.word) && lead.at(-1)?.word !== "the";
    const kept = start ?? (isKnown ? (before("a|an", lead)[0] ?? lead) : undefined);
    return kept ? [[...kept, ...say(`the ${noun.word}`), ...tokens.slice(at)]] : [];
  });

export const CHECK_WORDINGS: Rewording[] = [
  reword("{a} not {b} (anymore|any more|any longer) [{where}]", "{a} no longer {b} {where}"),
  reword("{several} {be:affirmed} (both|all) {b}", "{several} {be} {b}"),
  reword("{a} {sic}", "{a}"),
  reword("(neither|no) {a} {be} {where}", "no {a} {be} shown {where}"),
  reword("{a} {be} in [a|an|the] {b:state} (state|mode)", "{a} {be} {b}"),
  reword(
    "{quoting} {be:affirmed} ({showing} (correctly|properly)|(correctly|properly) {showing}) [{where}]",
    "{quoting} {be} {showing} {where}",
  ),
  reword("[{a}] (appropriate|proper|relevant|corresponding) {speaker} {quote} [{b}]", "{a} {speaker} {quote} {b}"),
  reword(
    "<page> [{aux:affirmedAux}] (load*|refresh*|reload*|update*) (and <show>|to <show>|with|showing|displaying) {quoting}",
    "the page {aux} show {quoting}",
  ),
  reword("look* for {quoting} {b:onPage}", "{quoting} is shown"),
  reword("[{a}] [a|an|the] new {row} (with|for|containing) {quote} [{b}]", "{a} the {row} containing {quote} {b}"),
  withPlainNoun,
  reword("{quoting} {be} (thrown|raised|given)", "{quoting} {be} shown"),
  reword("{be} (informed|notified|warned|told) that {quote}", "{be} shown {quote}"),
  reword(
    "{a} {showing} (successfully|immediately|instantly|again|automatically|as well|too|instead) [{where}]",
    "{a} {showing} {where}",
  ),
  reword(`{a} {showing} (to|for) ${USER} [{b}]`, "{a} {showing} {b}"),
  reword(
    `${SYSTEM} [{aux}] (show*|display*|present*|give*|throw*|raise*|return*) [${USER} [with]] {message} [to ${USER}]`,
    "the page {aux} show {message}",
  ),
  inPresent,
  reword("{a} (can|could) [{aux}] be (seen|found) [{where}]", "{a} is {not} shown {where}"),
  reword("{a} {be} found {where}", "{a} {be} shown {where}"),
  reword("{a} can [{aux}] be scrolled {b}", "{a} does {not} scroll {b}"),
  reword("{a} can [{aux}] be clicked", "{a} is {not} enabled"),
  reword("{a} can [{aux}] be (edited|changed|modified)", "{a} is {not} editable"),
  reword("{aux} (view|find|observe|notice|spot) {a}", "{aux} see {a}"),
  reword(
    "[{aux}] (get*|receive*) [a|an] [http] {status} [error|response|status [code]]",
    "the page {aux} answer with {status}",
  ),
  reword("[{aux}] (get*|got|receive*|notice*|observe*) {message}", "{aux} see {message}"),
  reword("{be} (presented|greeted|prompted|notified|alerted|informed) (with|by) {a}", "{be} shown {a}"),
  reword(
    `[${SYSTEM}] [{aux}] (redirect*|take*|send*|bring*|return*|navigate*|lead*|direct*) ${USER} [back] to {a}`,
    "is {not} redirected to {a}",
  ),
  reword(`[${SYSTEM}] [{aux}] (redirect*|navigate*|return*) [back] to {a}`, "is {not} redirected to {a}"),
  reword("{aux} go [back] to {a}", "is {not} redirected to {a}"),
  // The address says which page that is.
  reword(
    "{view} ([{aux:affirmedAux}] (open*|load*|appear*)|{be:affirmed} (<shown>|open|opened)) at {path}",
    "is on {path}",
  ),
  reword(
    "{be:affirmed} (taken|redirected|sent) [straight|back] (to|into) {destination} (,|at|:) {path}",
    "is on {path}",
  ),
  reword("[{aux:affirmedAux}] see* {a} again", "{aux} see {a}"),
  reword("[{aux:affirmedAux}] see* {a} {b:motion}", "{a} does {b}"),
  reword("{a} {be} (back|showing|on screen|on display|in view)", "{a} {be} shown"),
  reword(
    "[[{a}] (a|an|the)] {titled} (headed|titled|entitled|with the (title|heading)) {quote} [{b}]",
    "{a} the {quote} {titled} {b}",
  ),
  reword("[the] {noun:leading} [labelled|labeled|named|called] {quote} {b}", "the {quote} {noun} {b}"),
  reword(
    "[the] table (header|head) [row] [{aux}] (has|have|contain*|include*) {column}",
    "the table {aux} have {column}",
  ),
  reword("{toggle} {be} (set|switched|toggled) to {b:state}", "{toggle} {be} {b}"),
  reword("{control} {be} {b:seen} for {quote}", "{control} for {quote} {be} {b}"),
  reword("all {a} {be} (back|listed)", "{a} {be} listed"),
  reword("{a} [{aux}] come* up", "{a} {aux} appear"),
  reword("{a} (remain*|stay*) [{where}]", "{a} is still shown {where}"),
  reword("<page> [{aux}] offer* {control}", "the page {aux} show {control}"),
  reword("{a} [{aux}] (show*|display*) the [{some}] (name|title) , {title}", "{a} {aux} show {title}"),
  reword("{a} {be} at {money}", "{a} {be} {money}"),
  inPassive,
  withColonForBrackets,
  reword(
    `[the following|the below] {speaker} [{be}|{aux}] {showing} [{where}] ${SAYING} {quote} [{place:where}]`,
    "{speaker} saying {quote} {be} {aux} {showing} {where} {place}",
  ),
  reword("{speaker} [{be}|{aux}] {showing} {quote} {where}", "{speaker} saying {quote} {be} {aux} {showing} {where}"),
  reword(`{speaker} {be} {showing} {quote}`, "{speaker} saying {quote} {be} {showing}"),
  reword(`[{a}] [the following] {speaker} ${SAYING} {quote} [{b}]`, "{a} {speaker} saying {quote} {b}"),
  reword(`{a} {speaker} {where} ${SAYING} {quote}`, "{a} {speaker} saying {quote} {where}"),
  reword("{speaker} {where} [{aux}] (<say>|<show>) [:] {quote}", "{speaker} saying {quote} {aux} appear {where}"),
  reword(`${FOLLOWING} {be} {showing} [{where}] : {a}`, "{a} {be} {showing} {where}"),
  reword(`{a} ${FOLLOWING} : {b}`, "{a} {b}"),
  rule("{a} {verb} : {b}", "{a} {verb} {b}", { verb: (span) => fits("<show>|<say>|see*|is|are|be", span) }),
  reword(
    "{quote} {be} (entered|typed|filled [in]|<shown>) (in|into|inside) {field}",
    "{field} does {not} contain {quote}",
  ),
  reword("{quote} [{aux}] (appear*|remain*|stay*) (in|inside) {field}", "{field} {aux} contain {quote}"),
  // A title that is filled in is a field, and not the page's.
  reword("[the] title {be} (prefilled|pre-filled|filled in) with {b}", "the title field {be} equal to {b}"),
  reword(
    "{a} {be} ((prefilled|pre-filled|prepopulated|pre-populated|populated|auto-filled|filled in) with|(shown|displayed) as) {b}",
    "{a} {be} equal to {b}",
  ),
  reword("{field} [{aux}] (keep*|retain*|hold*) [the|its] [value|text] {b}", "{field} {aux} still equal {b}"),
  reword(
    "({a:holder} {be} (changed|updated|reset) to {b}|{a} {be} (changed|updated|reset) to {b:figure})",
    "{a} {be} equal to {b}",
  ),
  reword(
    "({a:holder} [{aux}] (change*|update*|switch*|reset*|revert*|default*) to {b}|{a} [{aux}] (change*|update*|reset*) to {b:figure})",
    "{a} {aux} equal {b}",
  ),
  reword("[a|an|the] {hue} {quoting} ({be:affirmed} <shown>|appears)", "the {quoting} is {hue}"),
  reword(
    "{quoting} ({be:affirmed} <shown>|appears) with [the|a|an] {label} [of|as|:] {literal}",
    "the {label} of {quoting} is {literal}",
  ),
  reword(
    "{quoting} [{aux}] (has|have) [the|a|an] {label} [of|as|:] {literal}",
    "the {label} of {quoting} does {not} equal {literal}",
  ),
  reword("{dropdown} [{aux}] (show*|display*) {quote} as selected", "{quote} is {not} selected in {dropdown}"),
  reword("{quote} {be} the (selected|chosen) (option|value) (in|of|for) {a}", "{quote} {be} selected in {a}"),
  reword("the (selected|chosen) (option|value) (in|of|for) {a} {be} {quote}", "{quote} {be} selected in {a}"),
  reword("{dropdown} [{aux}] (list*|contain*|include*) [the options] {a}", "{dropdown} {aux} offer {a}"),
  reword("{link} {be:affirmed} available [{where}]", "{link} {be} shown {where}"),
  reword("{button} {be:affirmed} available", "{button} {be} enabled"),
  reword("{named} {be} added to {list}", "{named} {be} shown in {list}"),
  reword("{a:holder} [{aux}] hide*", "{a} is {not} hidden"),
  reword("{tab} {be} (active|current|highlighted|open)", "{tab} {be} selected"),
  reword("{a} {be} (flagged|indicated|shown|displayed) as {b:some}", "{a} {be} marked as {b}"),
];

/** After "verify", and among expected results, a statement may do without its verb. */
export const TERSE_WORDINGS: Rewording[] = [
  reword("[for] [the] (presence|visibility|existence|appearance) of {a}", "{a} is shown"),
  reword("[for] [the] absence of {a}", "{a} is not shown"),
  reword("for {message}", "{message} is shown"),
  reword("{a} or not", "{a}"),
  withCopula,
  reword("{capital} {money}", "{capital} is {money}"),
  reword("no row for {a}", "there is no row for {a}"),
  reword("{label} (:|=|as) {literal}", "{label} is {literal}"),
  ...CHECK_WORDINGS,
];
