import type { Step } from "../../../model/step";
import type { TroubleSort } from "../../../model/steps/health";
import { cued, type Filled, type Form, form } from "../form";
import { REASON } from "../slots/network";
import { EQUALS, isDenied, modifiersOf } from "./shared";

const NO = "(no|zero|0)";
const ANY = "[any|a|an|a single]";
const WHEN =
  "[<onPage>|(on|at|during|after) [the] [page] (load|loading)|(while|when) (loading [<page>]|<page> (loads|is loading))|(during|throughout) [the|this] (test|run|session|flow)|so far|at all]";
const NOTED =
  "(logged|reported|thrown|raised|printed|written|output|emitted|recorded|found|detected|produced|generated|triggered|made|<shown>)";
const HAPPENS = `({be} ${NOTED}|[{perfect}] (occur*|occurred|appear*|appeared|happen*|happened|exist*|show* up|[been] ${NOTED}))`;
const HAS =
  "(has|have|had|show*|display*|contain*|log*|logged|report*|throw*|threw|thrown|raise*|produce*|print*|emit*|cause*|trigger*|generate*|make*|made|write*|find*|found|detect*|return*)";
const WORKS = "(load*|loaded|open*|run*|render*|work*)";

/** One way to name some faults. `where` comes after the verb, and `owner` may stand before it. */
type Naming = { noun: string; where?: string; owner?: string };

/** The forms that say that there is none: by "no", and by "not any". */
function noneOf(examples: string[], namings: Naming[], steps: (slots: Filled) => Step[] | false): Form[] {
  const patterns = (none: string, more: (naming: Required<Naming>) => string[]): string[] =>
    namings.flatMap(({ noun, where = "", owner = "<page>" }) =>
      [
        `there ({be}|{perfect} been) ${none} ${noun} [${NOTED}] ${where}`,
        `${owner} [{perfect}] ${HAS} ${none} ${noun} ${where}`,
        `[{aux}] (see*|get*) ${none} ${noun} ${where}`,
        ...more({ noun, where, owner }),
      ].map((pattern) => `${pattern} ${WHEN}`),
    );
  const byNo = patterns(NO, ({ noun, where, owner }) => [
    `${NO} ${noun} [${HAPPENS}] ${where}`,
    `${owner} [{aux}] ${WORKS} (without [any]|with no) ${noun} ${where}`,
    `${owner} {be} (free|clear) (of|from) [any] ${noun} ${where}`,
  ]);
  const byNot = patterns(ANY, ({ noun, where }) => [`${noun} ${HAPPENS} ${where}`]);
  const denying = (hasNot: boolean) => (slots: Filled) => {
    const { not = false, ...modifiers } = modifiersOf(slots);
    return not === hasNot && (steps(slots) || []).map((step) => ({ ...step, ...modifiers, not: true }));
  };
  return [form(examples, byNo, denying(false)), form([], byNot, denying(true))];
}

const CONSOLE = "[the] [browser|browser's|page's|developer|dev|devtools|javascript|js] console [log|output]";
const IN_CONSOLE = `(in|to|on) ${CONSOLE}`;
const WITH = "[(containing|mentioning|saying|about|with) {text}]";
const ERRORS = "(error* [message*])";
const WARNINGS = "(warning* [message*])";
const SCRIPT = "(javascript|js|script|runtime)";
const REQUESTS = "[network|http|resource] (request*|call*)";
const FAILED = `((failed|failing|broken|unsuccessful) ${REQUESTS}|(network|request|http) (error*|failure*)) [to {text:urlPart}]`;

const troubles =
  (...sorts: TroubleSort[]) =>
  ({ text }: Filled): Step[] =>
    sorts.map((of) => ({ kind: "trouble", of, text }));

const inConsole = (noun: string): Naming[] => [
  { noun: `[browser|${SCRIPT}] console ${noun} ${WITH}`, where: `[${IN_CONSOLE}]` },
  { noun: `${noun} ${WITH}`, where: IN_CONSOLE },
];

/** "The console has no errors", where only the subject says which errors are meant. */
const ofConsole = (example: string[], noun: string, ...sorts: TroubleSort[]): Form[] =>
  [
    [`${CONSOLE} ([{perfect}] ${HAS} ${NO}|{be} (free|clear) (of|from) [any]) ${noun} ${WITH} ${WHEN}`],
    [`${CONSOLE} {perfect} ${HAS} ${ANY} ${noun} ${WITH} ${WHEN}`],
  ].map((patterns, byNot) =>
    form(byNot ? [] : example, patterns, (slots) => {
      const { not = false, ...modifiers } = modifiersOf(slots);
      return not === Boolean(byNot) && troubles(...sorts)(slots).map((step) => ({ ...step, ...modifiers, not: true }));
    }),
  );

const BOTH = `(${ERRORS} (or|and|nor) [console] ${WARNINGS}|${WARNINGS} (or|and|nor) [console] ${ERRORS})`;
const noTrouble = (of: TroubleSort) => (slots: Filled) =>
  !isDenied(slots) && ({ kind: "trouble", of, text: slots.text, ...modifiersOf(slots), not: true } as const);

// Most errors are a form's own, and these patterns are many.
const OF_TROUBLE =
  /console|exception|request|call|resource|response|\b(no|not|zero|0|without|free|clear)\b.*(error|failure)|(error|failure).*\b(not|no)\b/;

const TROUBLE_FORMS = cued(OF_TROUBLE, [
  ...noneOf(
    ["There are no console errors", "No errors are logged to the console"],
    inConsole(ERRORS),
    troubles("consoleError"),
  ),
  ...noneOf([], inConsole(WARNINGS), troubles("consoleWarning")),
  ...noneOf([], inConsole(BOTH), troubles("consoleError", "consoleWarning")),
  ...ofConsole([], ERRORS, "consoleError"),
  ...ofConsole([], `${SCRIPT} ${ERRORS}`, "scriptError"),
  ...ofConsole([], WARNINGS, "consoleWarning"),
  ...ofConsole(["The console shows no errors or warnings"], BOTH, "consoleError", "consoleWarning"),
  form([], `(<page> [{aux}] throw* no errors|no errors {be} thrown) ${WHEN}`, noTrouble("scriptError")),
  form([], `${CONSOLE} {be} (clean|error-free)`, noTrouble("consoleError")),
  ...noneOf(
    ["The page loads without JavaScript errors"],
    [{ noun: `${SCRIPT} ${ERRORS} ${WITH}`, where: `[${IN_CONSOLE}]` }],
    troubles("scriptError"),
  ),
  ...noneOf(
    ["No uncaught exceptions are thrown"],
    [{ noun: `((uncaught|unhandled) [${SCRIPT}] (error*|exception*)|${SCRIPT} exception*)`, where: `[${IN_CONSOLE}]` }],
    troubles("exception"),
  ),
  ...noneOf(
    ["There are no failed requests", "There are no failed requests to /api"],
    [{ noun: FAILED }],
    troubles("failedRequest"),
  ),
  ...noneOf(
    [],
    [{ noun: `console ${ERRORS} (or|nor) ${FAILED}` }],
    (slots) => !slots.text && troubles("consoleError", "failedRequest")(slots),
  ),
  ...noneOf(["There are no 5xx responses"], [{ noun: "5xx (response*|error*)" }], troubles("serverError")),
  form(
    ["No network request fails", "All requests succeed"],
    [
      `(no|none of the) ${REQUESTS} [to {text:urlPart}] [{perfect}] (fail*|failed|(return*|returned) an error) ${WHEN}`,
      `(all [[of] the]|every|each) ${REQUESTS} ([{perfect}] (succeed*|succeeded|(complete*|completed) successfully)|{be} successful) ${WHEN}`,
      `(no resource* [{perfect}] (fail*|failed) to load|all [the] resources [{perfect}] (load*|loaded) [successfully]) ${WHEN}`,
    ],
    noTrouble("failedRequest"),
  ),
  form(
    'The console shows the error "Out of stock"',
    [
      `${CONSOLE} [{aux}] (<show>|log*) (the|an) error [containing|saying] {text}`,
      `(the|an) error [containing|saying] {text} {be} ${NOTED} ${IN_CONSOLE}`,
    ],
    (slots) => ({ kind: "trouble", of: "consoleError", text: slots.text, ...modifiersOf(slots) }),
  ),
]);

const A11Y = "(accessibility|a11y|axe|axe-core)";
const FINDINGS = "(violation*|issue*|problem*|error*|failure*|defect*)";
const AUDIT = `[a|an|the] [automated|automatic|basic] ${A11Y} [accessibility] (check*|audit*|scan*|test*)`;
const AUDITED = "(<page>|{region})";
const IMPACTS = {
  "": "",
  critical: "critical",
  serious:
    "(serious [(or|and) (critical|worse)]|critical (or|and) serious|serious/critical|critical/serious|severe|major)",
  moderate: "moderate [or worse]",
};
const STANDARDS = ["", "2.0", "2.1", "2.2"].flatMap((version) =>
  ["", "A", "AA", "AAA"].map((grade) => ({
    level: ["WCAG", version, grade].filter(Boolean).join(" "),
    words: `wcag ${version || "[2]"} ${grade && `[level] ${grade.toLowerCase()}`}`,
  })),
);

function violations(level: string, { region, place }: Filled): Step[] | false {
  return !(region && place) && [{ kind: "violation", scope: region ?? place, level: level ? [level] : undefined }];
}

const passing = (level: string) => (slots: Filled) =>
  !isDenied(slots) && (violations(level, slots) || []).map((step) => ({ ...step, ...modifiersOf(slots), not: true }));

const ACCESSIBILITY_FORMS = [
  ...cued(/accessib|a11y|axe/, [
    ...Object.entries(IMPACTS).flatMap(([level, words]) =>
      noneOf(
        {
          "": ["The dialog has no accessibility violations"],
          serious: ["The page has no serious accessibility violations"],
        }[level] ?? [],
        [
          {
            noun: `(${words} ${A11Y} ${FINDINGS}${words && `|${A11Y} ${FINDINGS} (of|with) ${words} (impact|severity)`})`,
            where: "[{place}]",
            owner: `(${AUDITED}|axe|axe-core|${AUDIT})`,
          },
        ],
        (slots) => violations(level, slots),
      ),
    ),
    ...Object.entries(IMPACTS).map(([level, words]) =>
      form(
        [],
        [
          `(axe|axe-core|${AUDIT} [of ${AUDITED}]) [{aux}] ${HAS} ${NO} ${words} ${FINDINGS} [<onPage>]`,
          `${AUDITED} [{aux}] pass* (${AUDIT}|axe) (with no|without [any]) ${words} ${FINDINGS}`,
        ],
        passing(level),
      ),
    ),
    form(
      "The page passes an accessibility audit",
      [`${AUDITED} [{aux}] pass* (${AUDIT}|axe)`, `${AUDIT} [{aux}] pass*`],
      passing(""),
    ),
  ]),
  ...cued(
    /wcag/,
    STANDARDS.flatMap(({ level, words }) =>
      noneOf(
        level === "WCAG 2.1 AA" ? ["The page has no WCAG 2.1 AA violations"] : [],
        [{ noun: `${words} [accessibility] ${FINDINGS}`, where: "[{place}]", owner: AUDITED }],
        (slots) => violations(level, slots),
      ).concat(
        form([], `${AUDITED} [{aux}] pass* [the|a|an] ${words} [accessibility] (check*|audit|scan)`, passing(level)),
      ),
    ),
  ),
];

const CODE = "[a|an] [http] [status [code]|code|error] [of] {number} [status [code]|error|response|page]";
const STATUS = `(${CODE} ${REASON})`;
const ANSWERS =
  "[{perfect}] ((answer*|answered|respond*|responded|reply*|replied|load*|come* back) with|return*|returned|give*)";

const answering =
  (isOfAction?: true) =>
  (slots: Filled): Step | false =>
    !isDenied(slots) &&
    /^[1-5]\d\d$/.test(String(slots.number)) && { kind: "status", code: [String(slots.number)], isOfAction };

const STATUS_FORMS = cued(/\b[1-5]\d\d\b/, [
  form(
    "The page answers with HTTP 404",
    [
      `<page> ${ANSWERS} ${STATUS}`,
      `<page> ([{aux}] (has|have)|{be} served with) [a|an|the] (http status [code]|status code) [of] {number}`,
      `([the] page's|[the] page) ((http|response) status [code]|status code) ${EQUALS} ${STATUS}`,
      `[the] ((http|response) status [code]|status code) of <page> ${EQUALS} ${STATUS}`,
    ],
    answering(),
  ),
  form(
    ["Verify the HTTP status is 503", "The server responds with 201"],
    [
      `[the] ((http|response|response's|http response|server response) (status [code]|code)|status code|status [code] of the response|[http|server] response) ${EQUALS} ${STATUS}`,
      `[the] (server|request|response) (${ANSWERS}|[{aux}] (has|have)) [the] ${STATUS}`,
      `[a|an] (http {number} [status [code]|error|response]|{number} (status [code]|response)) {be} (returned|received)`,
    ],
    answering(true),
  ),
]);

export const HEALTH_CHECKS: Record<string, Form[]> = {
  "The page's health": [...TROUBLE_FORMS, ...STATUS_FORMS, ...ACCESSIBILITY_FORMS],
};
