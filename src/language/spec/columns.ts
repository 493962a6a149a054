import type { Row } from "./blocks";
import { meaningOf, type Role } from "./labels";
import { unwrap } from "./markup";
import { keyOf } from "./text";

export type Column = {
  index: number;
  name: string;
  /** None for a column that zibby does not know. */
  role?: Role | "number";
  /** One of a test manager's step-by-step columns, which its export may repeat in a summary column. */
  isPerStep: boolean;
};

const PER_STEP = /^(?:test script step by step|steps? separated|steps(?= (?:step|expected|additional))) /;
const NAMES: [Column["role"], RegExp][] = [
  ["number", /^(?:|no|nr|s no|sr no|sl no|(?:test )?steps? (?:no|number|id|index)|index|order)$/],
  ["title", /^(?:name|summary|case|test cases|test objective)$/],
  [
    "step",
    /^(?:(?:test )?steps? (?:action|actions|description|details)|test script (?:plain text|bdd)|(?:gherkin|unstructured) definition|user action)$/,
  ],
  ["expected", /^(?!actual).*\b(?:expected|expectations?)\b|^(?:step result|verify|check|assertion|validations?)$/],
  ["data", /^(?:input|value|step data|parameters)$/],
];

function columnOf(header: string, index: number): Column {
  const name = unwrap(header.trim());
  const key = keyOf(name).replace(/^custom field /, "");
  const short = key.replace(PER_STEP, "");
  const role = NAMES.find(([, pattern]) => pattern.test(short))?.[0] ?? meaningOf(short)?.role;
  return { index, name, role, isPerStep: short !== key };
}

/** The meaning of each column, from its name and, where a name has two uses, from its cells. */
export function columnsOf(header: Row, rows: Row[]): Column[] {
  const columns = header.cells.map(columnOf);
  const valuesOf = ({ index }: Column): string[] => rows.map(({ cells }) => cells[index]?.trim() ?? "").filter(Boolean);
  const all = (role: Column["role"]): Column[] => columns.filter((column) => column.role === role);
  const isCounter = (column: Column): boolean => valuesOf(column).every((value) => /^(?:step )?[\d.]+$/i.test(value));

  for (const column of all("number")) if (!isCounter(column)) column.role = undefined;
  for (const column of all("step")) if (valuesOf(column).length > 0 && isCounter(column)) column.role = "number";
  // Beside "Expected result", a column "Result" is the record of an earlier run.
  if (all("expected").some(({ name }) => /expect/i.test(name))) {
    for (const column of all("expected")) if (/^(?:results?|outcome)$/.test(keyOf(column.name))) column.role = "note";
  }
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
