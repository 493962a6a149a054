import { keyOf, splitOutsideQuotes, unquote } from "./text";

export type Role = "step" | "expected" | "precondition" | "data" | "url" | "title" | "id" | "tags" | "note";

/**
 * Where a label counts. Many are also names of form fields, and "Status: Paid" among the steps is no metadata.
 * `anywhere`: in any place. `apart`: where it stands apart from the lines. `above`: only before the first step.
 */
type Reach = "anywhere" | "apart" | "above";

export type Label = { name: string; value: string; role: Role; reach: Reach };

const CLEAN_UP = "(test )?(clean ?up|tear ?down)( steps)?|after each";
const IS_CLEAN_UP = new RegExp(`^(?:${CLEAN_UP})$`);

/** The names of what an earlier run left behind. Text under them reads like a check, and is none. */
const ACTUAL = "(actual|observed|obtained) (results?|result s|outcomes?|behaviou?rs?|outputs?)";
const RECORD = [
  `${ACTUAL}|actual|ar|observations?|pass fail( \\w+)*|(status|result) pass fail( \\w+)*|verdict`,
  "(test|test case|execution|run|final|overall) (status|verdict)|(test|execution|run|final|overall) results?",
  "(test )?(execution|run) (date|time|history|log|record|notes|details)|test (runs?|log|date)|last (run|result|executed)",
  "testers?( name)?|(tested|executed|run|verified) (by|on|date)|date (tested|executed|of (execution|test))|sign off",
  "(test )?evidences?|screenshots?|attachments?|((linked|related) )?(defects?|bugs?)( (ids?|found|links?|reports?|ref))?",
].join("|");
const IS_RECORD = new RegExp(`^(?:${RECORD})$`);

const VOCABULARY: [Role, Reach, string][] = [
  [
    "step",
    "anywhere",
    String.raw`(test |test case |execution |manual test )?steps( to (be )?(reproduce|executed?|perform(ed)?|follow(ed)?|test))?|(test )?step (\d+|description)|test (script|procedure|execution)`,
  ],
  ["step", "apart", "(test )?step|(test )?actions?|procedure|instructions|post ?conditions?"],
  ["step", "anywhere", "(test )?(steps|actions) (and )?(expected results?|results|expectations)"],
  ["step", "apart", CLEAN_UP],
  [
    "expected",
    "anywhere",
    String.raw`expect|expected( (results?|result s|outcomes?|behaviou?rs?|outputs?))?( \d+)?|expectations?`,
  ],
  ["expected", "apart", "er|results?|outcomes?|verifications?|assertions|checks|(acceptance|success|pass) criteria"],
  ["note", "anywhere", ACTUAL],
  [
    "precondition",
    "anywhere",
    "((common|general|global|shared|test) )?(pre ?conditions?|pre ?condition s|pre ?requisites?)( for (all|each|every|this|these) \\w+( cases?)?)?",
  ],
  ["precondition", "apart", "(test )?set ?up( steps)?|assumptions?|starting state|before each|background"],
  ["precondition", "above", "pre|pre ?reqs?|pre ?conds?|initial state|entry criteria|requires|assumes"],
  ["data", "anywhere", "test data"],
  ["data", "apart", "data|input data|test inputs?|inputs|examples|variables|(test )?credentials"],
  ["url", "apart", "(application|app|base|start|starting|site|target|test) ?(url|address)"],
  ["url", "above", "url|page url|website|site"],
  [
    "title",
    "apart",
    String.raw`(test|test case|scenario|scenario outline)( \d+)*|(test|test case|case|scenario) (name|title|summary)|test scenario`,
  ],
  ["title", "above", "title"],
  ["id", "apart", "(test|test ?case|case|tc|scenario) ?(id|key|no|number)|tcid"],
  ["id", "above", "id|key|issue (id|key)"],
  ["tags", "apart", "tags"],
  ["tags", "above", "tag|labels"],
  [
    "note",
    "apart",
    "notes?|nb|(status )?legend|failure conditions|remarks|comments|priority|severity|author|tester|(created|updated|tested|executed|reviewed) (by|on)",
  ],
  [
    "note",
    "apart",
    "automation status|automated|automation( type| candidate)?|(test )?(designed|prepared|written|approved|created|executed) (by|on|date)|test priority|(requirement|req|story) ids?",
  ],
  [
    "note",
    "apart",
    "test type|seed|references?|requirements?|related (issues?|tickets?|tests?)|jira|estimate|estimated time|last updated",
  ],
  ["note", "above", "screenshots?|attachments?|bugs?|sign off"],
  ["note", "apart", RECORD],
  [
    "note",
    "above",
    "total (test cases|tests|cases)|passed|failed|pass rate|(module|project|feature|suite) name|build|release|traceability|status|(test |test case )?(description|objectives?|purpose)|goal|why|context|rationale|summary|file|type|category|module|component",
  ],
  [
    "note",
    "above",
    "feature|(test )?suite|section|folder|owner|version|date|created|updated|ticket|(user )?story|epic|sprint|project",
  ],
  [
    "note",
    "above",
    "(application |test |executive )?(overview|summary)|introduction|about|scope|out of scope|(table of )?contents",
  ],
  [
    "note",
    "above",
    "(test )?environment|browsers?|platform|application|comment|metadata|test (case )?(info|information|details)",
  ],
];
const PATTERNS = VOCABULARY.map(([role, reach, words]) => ({ role, reach, pattern: new RegExp(`^(?:${words})$`) }));
const VERDICT =
  /^(?:(?:x )?(?:pass(?:ed)?|fail(?:ed)?|blocked|skipped|untested|retest|not (?:yet )?(?:run|executed|tested)|(?:not )?automated)(?: |$))+(?:(?:on )?[\d ]+)?$/;
const CASE_ID = /^\[?([A-Z]{1,10}(?:[-_][A-Z]+)*[-_]?\d+(?:[-_.]\d+)*(?:-[A-Z]\b)?)\]?(?:\s*[:.\-–—]\s+|\s+|$)(.*)$/;

/** What a name means as a label, a heading or a column. */
export function meaningOf(name: string): Pick<Label, "role" | "reach"> | undefined {
  const key = keyOf(name);
  return PATTERNS.find(({ pattern }) => pattern.test(key));
}

export function isRecord(name: string): boolean {
  return IS_RECORD.test(keyOf(name));
}

/** How a tester marks a run: "PASS", "❌ Failed", "[x] Pass [ ] Fail". In quotes it is a text of the page. */
export function isVerdict(text: string): boolean {
  return /^[✅❌✔✓✗✘]\ufe0f?$/u.test(text) || (!/["“`]/.test(text) && VERDICT.test(keyOf(text)));
}

/** The known label that a text starts with. A name on its own, with no colon, counts if `mayBeBare`. */
export function leadingLabel(text: string, mayBeBare = false): Label | undefined {
  const match = /^([^:："“`]{1,40}?)(?:\s*[:：]|\s+[-–—](?=\s))\s*(.*)$/s.exec(text);
  const [, name = text, value = ""] = match ?? [];
  const meaning = name.length > 40 || /["“`]/.test(name) ? undefined : meaningOf(name);
  if (match && !value && /^(?:verify|assert|check)(?: that)?$/i.test(name))
    return { name, value, role: "expected", reach: "anywhere" };
  if (/^total$/i.test(name) && /^\d+ (?:test ?cases|tests)\b/i.test(value))
    return { name, value, role: "note", reach: "above" };
  if (!meaning || (!match && !mayBeBare)) return undefined;
  return /^(?:status|results?|outcome)$/.test(keyOf(name)) && isVerdict(value)
    ? { name, value, role: "note", reach: "apart" }
    : { name, value, role: meaning.role, reach: meaning.reach };
}

/** Any `Label: value` or `Label = value`, with the value unquoted. */
export function pairOf(text: string): [label: string, value: string] | undefined {
  const [, label, value = ""] = /^([^:：="“]{1,60}?)(?::(?:\s+|$)|：\s*|\s+=\s+)(.*)$/s.exec(text) ?? [];
  return label ? [unquote(label), unquote(value)] : undefined;
}

/** The pairs of "Email: a@b.test, Password: x". A comma in a value splits nothing. */
export function pairsOf(text: string): [label: string, value: string][] {
  const parts = splitOutsideQuotes(
    text,
    /\s*[,;|]\s+(?=\p{L}[\p{L} ]{0,30}: )|\s+\/\s+(?=\p{L}[\p{L} ]{0,30}: )/gu,
  ).map(pairOf);
  return parts.every((pair) => pair !== undefined) ? parts : [];
}

/** Test data may also be written "Username - ada, Password - x" or "user=ada". */
export function dataPairsOf(text: string): [label: string, value: string][] {
  const usual = pairsOf(text);
  if (usual.length > 0) return usual;
  const withColons = text.replace(
    /(^|[,;] ?)(\p{L}[\p{L} ]{0,30}?)(?: [-–—] |=)(?=\S)/gu,
    (_, mark, label) => `${mark && ", "}${label}: `,
  );
  return pairsOf(withColons);
}

/** "Valid user: ada / sesame" gives a name and its password. */
export function withAccountSplit([label, value]: [string, string]): [label: string, value: string][] {
  const [, whose] = /^(valid |test |invalid |admin |)(?:user|account|login|(?:login )?credentials)$/i.exec(label) ?? [];
  const [, name, password] = /^([^\s/]+) \/ (\S+)$/.exec(value) ?? [];
  if (whose === undefined || !name || !password) return [[label, value]];
  const owner = /^(?:valid|test)/i.test(whose) ? "" : whose;
  return [
    [`${owner}${name.includes("@") ? "email" : "username"}`, unquote(name)],
    [`${owner}password`, unquote(password)],
  ];
}

export const isAccountData = (text: string): boolean =>
  /^(?:user ?(?:name)?|e-?mail|login|password|role) ?: \S+$/i.test(text);

/** Whether a step label names what is done after the test. */
export function comesLast(name: string): boolean {
  return /^post/i.test(name) || isCleanUp(name);
}

/** Whether that is done however the test went. Postconditions are mostly checks, and so not. */
export function isCleanUp(name: string): boolean {
  return IS_CLEAN_UP.test(keyOf(name));
}

export function tagsOf(text: string): string[] {
  const separator = /[,;\n]/.test(text) ? /[,;\n]|\s(?=@)/ : /\s/;
  const tags = text.replace(/^\[|\]$/g, "").split(separator);
  return tags.map((tag) => unquote(tag).replace(/^[@#]/, "")).filter(Boolean);
}

/** Takes a title apart: "TC-4: Log in @smoke", "1.1 Log in", "Test 2: Log in". */
export function partsOfTitle(text: string): { title?: string; caseId?: string; tags: string[] } {
  const tag = /(?:^|\s)@([\p{L}\p{N}_:-]+)/gu;
  const tags = [...text.matchAll(tag)].map((match) => match[1] ?? "");
  const untagged = text
    .replace(tag, "")
    .trim()
    .replace(/^(?:\d+(?:\.\d+)+\.?|\d+[.)])\s+/, "");
  const label = leadingLabel(untagged);
  const named = label?.role === "title" || label?.role === "id" ? label.value : untagged;
  const [, caseId, rest] =
    CASE_ID.exec(named.replace(/^test(?: case)? (?=[A-Z]+[-_]?\d)/i, "").replace(/(?<=^[A-Z\d‑]+)‑/g, "-")) ?? [];
  // "S3 upload works" and "IE11 layout" start with a name, not with an id.
  const isId = caseId && (/^(?:TC|[A-Z]+[-_])/.test(caseId) || /^\S+(?::| [-–—] |$)/.test(named));
  return isId ? { title: rest || undefined, caseId, tags } : { title: named || undefined, tags };
}
