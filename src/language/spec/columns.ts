import type { Row } from "./blocks";
import { isRecord, isVerdict, meaningOf, type Role } from "./labels";
import { unwrap } from "./markup";
import { keyOf } from "./text";
import { meansNothing } from "./wording";

export type Column = {
  index: number;
  name: string;
  /** None for a column that zibby does not know. A `type` tells tests from the other issues of an export. */
  role?: Role | "number" | "type";
  /** One of a test manager's step-by-step columns, which its export may repeat in a summary column. */
  isPerStep: boolean;
};

const PER_STEP =
  /^(?:test script step by step|steps? separated|steps(?= (?:step|expected|additional|data|actual|status))) /;
const NAMES: [Column["role"], RegExp][] = [
  ["number", /^(?:|no|nr|s no|sr no|sl no|(?:test )?steps? (?:no|number|id|index)|index|order)$/],
  ["type", /^(?:issue|work item) ?type$/],
  ["id", /^(?:v2 id|tc|tc ref|work item id|issue ?(?:id|key))$/],
  ["precondition", /^pre ?conditions? (?:specification|definition|association with a test|steps)$|^conditions$/],
  ["note", /^(?:section|suite|milestone|area|iteration) \w+$|^(?:assigned to|assignee|reporter|state|steps type)$/],
  ["title", /^(?:name|summary|case|test cases|test objective)$/],
  [
    "step",
    /^(?:(?:test )?steps? (?:action|actions|description|details|procedure)|(?:step \d+ action|action \d+)|actions? steps?|test script (?:plain text|bdd)|(?:gherkin|unstructured|generic test) definition|cucumber scenario|user actions?)$/,
  ],
  ["expected", /^(?!actual).*\b(?:expected|expectations?)\b|^(?:steps? results?|verify|check|assertion|validations?)$/],
  ["data", /^(?:input|value|step data|parameters|(?:test )?input (?:values?|data)|test data input)$/],
];

const LONGEST_NAME = 60;

/** Whether a column or a field holds what an earlier run found. */
export function isRecordColumn(name: string): boolean {
  return isRecord(name) || /^actual\b|^status\b|\bpass(?:ed)? (?:or )?fail/.test(keyOf(name));
}

function columnOf(header: string, index: number): Column {
  const name = unwrap(header.trim());
  const key = keyOf(name).replace(/^custom field | (?:if (?:any|applicable|needed|required)|optional)$/g, "");
  const short = key.replace(PER_STEP, "");
  if (name.length > LONGEST_NAME || /["“]/.test(name)) return { index, name, isPerStep: false };
  const role = NAMES.find(([, pattern]) => pattern.test(short))?.[0] ?? meaningOf(short)?.role;
  const isRemark = isRecordColumn(short) || /^(?:comments?|remarks?|notes?)\b/.test(short);
  return { index, name, role: role ?? (isRemark ? "note" : undefined), isPerStep: short !== key };
}

export function roleOfColumn(name: string): Column["role"] {
  return columnOf(name, 0).role;
}

/** The meaning of each column, from its name and, where a name has two uses, from its cells. */
export function columnsOf(header: Row, rows: Row[]): Column[] {
  const columns = header.cells.map(columnOf);
  const valuesOf = ({ index }: Column): string[] => rows.map(({ cells }) => cells[index]?.trim() ?? "").filter(Boolean);
  const all = (role: Column["role"]): Column[] => columns.filter((column) => column.role === role);
  // A heading between the rows stands alone in the first column, which counts all the same.
  const isCaption = ({ cells }: Row): boolean => cells.filter((cell) => cell.trim()).length === 1;
  const isNumber = (value: string): boolean => /^(?:step )?[\d.]*$/i.test(value.trim());
  const isCounter = (column: Column): boolean =>
    valuesOf(column).every(isNumber) ||
    (valuesOf(column).some(isNumber) && rows.every((row) => isCaption(row) || isNumber(row.cells[column.index] ?? "")));

  for (const column of all("number")) if (!isCounter(column)) column.role = undefined;
  for (const column of all("step")) if (valuesOf(column).length > 0 && isCounter(column)) column.role = "number";
  // Beside "Expected result", a column "Result" is the record of an earlier run.
  if (all("expected").some(({ name }) => /expect/i.test(name))) {
    for (const column of all("expected")) if (/^(?:results?|outcome)$/.test(keyOf(column.name))) column.role = "note";
  }
  for (const column of [...all("expected"), ...all(undefined)]) {
    const values = valuesOf(column).filter((value) => !meansNothing(value));
    if (!/expect/i.test(column.name) && values.length > 0 && values.every(isVerdict)) column.role = "note";
  }
  // Where nothing else says what is expected, "Test result" does.
  const result = columns.find(({ name }) => /^test results?$/.test(keyOf(name)));
  if (result && all("expected").length === 0 && !valuesOf(result).every(isVerdict)) result.role = "expected";
  const description = columns.find(({ name }) => /^(?:test |test case )?description$/.test(keyOf(name)));
  if (description && all("step").length === 0 && all("expected").length > 0) description.role = "step";
  else if (description && all("title").length === 0 && all("id").length > 0) description.role = "title";
  // Of "Test Scenario" and "Test Case", the later and narrower one names the test.
  for (const column of all("title")
    .filter((each) => valuesOf(each).length > 0)
    .slice(0, -1)) {
    column.role = all("id").length === 0 && valuesOf(column).every((value) => /^\S*\d$/.test(value)) ? "id" : "note";
  }
  // With no title, ids that count 1, 2, 3 beside single steps number those steps.
  const [id] = all("id");
  const isOneStepEach = all("step").every((column) =>
    valuesOf(column).every((value) => !/\n|<br|<li|^1[.)]/i.test(value)),
  );
  if (id && keyOf(id.name) === "id" && all("title").length === 0 && isOneStepEach) {
    const ids = valuesOf(id);
    if (ids.length === rows.length && ids.every((value, index) => Number(value) === index + 1)) id.role = "number";
  }
  return columns;
}

export function hasRole(columns: Column[], ...roles: Column["role"][]): boolean {
  return columns.some((column) => roles.includes(column.role));
}

/** Whether a table holds whole tests, the steps of one test, or something else. */
export function tableKind([header, ...rows]: Row[]): "tests" | "steps" | "other" {
  const columns = header ? columnsOf(header, rows) : [];
  if (!hasRole(columns, "step")) return "other";
  return hasRole(columns, "id", "title") ? "tests" : "steps";
}
