// Writes docs/reference/phrase-book.md from the rules' own tables. Usage: npm run phrase-book
import { join } from "node:path";
import type { Form } from "../src/language/rules/form";
import { ACTION_FORMS, CHECK_FORMS } from "../src/language/rules/forms/all";
import { readingsOfTest } from "../src/language/rules/rules";
import { STATES, WORDS } from "../src/language/rules/words";
import { KINDS } from "../src/model/element-kinds";
import { describeStep } from "../src/model/step";

export const PATH = join(import.meta.dir, "../docs/reference/phrase-book.md");

/** What the examples that refer to earlier lines and to test data need. */
const BEFORE = ['Remember "Total" as firstTotal', 'Remember the "Tasks" list'];
const DATA = { Email: "ada@example.com", Password: "open sesame" };

const TARGETS = [
  'Click "Save"',
  "Click the Save button",
  'Click the last "Remove" link',
  'Click "Edit" in the row for "Lamp"',
  'Click "Edit" in the row containing "Desk"',
  'Click "Edit" in row 3 of the "Stock" table',
  'Click "Add to cart" for "Lamp"',
  'Click the button to the right of "Billing"',
  'Click "Change" under "Delivery"',
  'In the "Payment" frame, type "4242" into "Card number"',
  'Type "a" into "Tag", press Enter and type "b" into the same field',
  'Hover over "Lamp" and click "Delete" in that row',
  "Click `#menu-toggle`",
];
const VOICES = [
  'The user has clicked the "Save" button',
  'When "Save" is clicked',
  'Click "Menu" to open the sidebar',
  'Enter an invalid email "ada@" in the Email field',
  'Enter a short password (e.g. "abc") in the Password field',
  'User is able to see "Welcome"',
  'The system should display an error message: "Name is required"',
  'An error has appeared below the Name field saying "Required"',
  "The application redirects the user to /login",
  "Verify Save button disabled",
  "An error message should appear",
];
const SENTENCES = [
  'Fill in Name with "Ada", City with "Leeds" and Country with "UK"',
  'Enter "open sesame" in both Password and Confirm Password',
  'Type "open sesame" into Password and the same password into "Repeat"',
  'The "Edit" and "Delete" buttons are shown',
  'The list shows "Lamp" instead of "Desk"',
  'Click "Edit", which opens the "Profile" dialog',
  'After reloading the page, "Lamp" is still shown',
  'Click "Add" for "Lamp" and the button changes to "Remove"',
  'Type "Ada" into Name and "Leeds" into City, then click "Save"',
  'Verify "Save" is visible and enabled',
  'If "We use cookies" appears, click "Reject"',
  'Click "Not now" if it is visible',
  'Wait for "Loading…" to disappear',
  'Wait until the "Export" button is enabled',
  'Verify "Import complete" appears within 2 minutes',
];

const STATEMENTS = [
  "The table has a Lamp row, owned by Ada, with status Open",
  "Ada's balance is 60.00",
  "The summary shows Open: 2 and Closed: 1",
  "The name and the role are Ada and Editor",
  "The status changes from Open to Closed",
  "Two orders remain: Desk lamp and Brush",
  "Only books by Jane Austen are listed",
  "The first two rows are Lamp and Brush",
  "The order is Lamp, Brush, Rug",
  "The Done column holds three cards",
  "The following columns are shown: Name, Email",
  "The Status dropdown lists only Open and Closed",
  "Errors are shown for Name and Email",
  "An error says that the name is taken",
  'The page asks whether to delete "Lamp"',
  '"Hello, Ada" is shown in the top right corner',
];

function row(example: string, isStatement = false): string {
  const section = example.startsWith("Given ") ? ("precondition" as const) : ("step" as const);
  const lines = [...BEFORE, example].map((text) => ({ file: "", line: 1, text, section }));
  const read = readingsOfTest({ lines, data: DATA }).at(-1);
  const steps = isStatement ? read?.restated?.[0] : (read?.steps ?? read?.readings?.[0]);
  if (!steps) throw new Error(`The rules decline their own example: ${example}`);
  const code = example.includes("`") ? `\`\` ${example} \`\`` : `\`${example}\``;
  return `| ${code} | ${steps.map(describeStep).join("; ")} |`;
}

const table = (examples: string[], areStatements = false): string =>
  ["| Line | Read as |", "|---|---|", ...examples.map((one) => row(one, areStatements))].join("\n");
const groups = (forms: Record<string, Form[]>): string[] =>
  Object.entries(forms).flatMap(([title, group]) => {
    const examples = group.flatMap(({ examples }) => examples);
    return examples.length > 0 ? [`### ${title}`, table(examples)] : [];
  });
const spelledOut = (pattern: string): string => `\`${pattern.replaceAll("*", "").replaceAll("|", " / ")}\``;

export function phraseBook(): string {
  const verbs = (
    ["go", "click", "type", "fill", "select", "tick", "untick", "hover", "remember", "verify", "show", "shown"] as const
  ).map((name) => `- ${spelledOut(WORDS[name])}`);
  const nouns = Object.values(KINDS).filter(({ nouns }) => nouns.length > 0);
  const list = (holds: boolean): string =>
    nouns
      .filter((kind) => Boolean(kind.holds) === holds)
      .map((kind) => `- ${kind.nouns.join(", ")}`)
      .join("\n");
  return `${[
    "# Phrase-book",
    "<!-- Generated by `npm run phrase-book`. Edit the tables in src/language/rules, not this file. -->",
    "The wordings that the built-in rules run with no model. They read a line whole or decline it; `zibby lint --verbose` shows how yours are read. Other pages say how [names](elements.md) and [text](what-is-seen.md) are matched.",
    "Each wording below may be put [in any person, tense and voice](#person-tense-and-voice). Double, single and curly quotes, backticks and `**bold**` all quote. Quote what the page shows: a quoted name that is missing fails the test, while an unquoted one leaves it undecided.",
    "## Naming an element",
    table(TARGETS),
    "## Actions",
    ...groups(ACTION_FORMS),
    "## Checks",
    "Any check can be negated with *not* or *no longer*, except counts, order and downloads. With *still*, it is made once the page has settled.",
    ...groups(CHECK_FORMS),
    `States: ${STATES.map(({ words }) => words.replace(/\|.*/, "")).join(", ")}.`,
    "## Statements",
    "These [name a thing, and say what it has or where it is](expected-results.md#what-the-page-lists-and-shows). A plainer check comes first, if the page has its names.",
    table(STATEMENTS, true),
    "## Person, tense and voice",
    "An action may be an order, or say who does it. A check may start with *verify*, use *should*, or be a plain statement. A remark on why it is done is not checked, so it may hold no number, no negation and no name of another element. *Should be able to click* is declined, since a click does not show that it worked.",
    table(VOICES),
    "An error, warning or success message with no words given must have come since the last action, and be marked as one by its class or colour. Otherwise the line is undecided.",
    "## Several clauses, conditions and waits",
    table(SENTENCES),
    '*After clicking "Save", …* does not click again if that was the last action. A sentence is declined once the wordings that were tried for it and did not fit come to 6,000 words.',
    "## Words",
    "Synonyms, with optional words in brackets:",
    verbs.join("\n"),
    "Kinds of element:",
    list(false),
    "Kinds that can also be a place, after *in*:",
    list(true),
  ].join("\n\n")}\n`;
}

if (import.meta.main) await Bun.write(PATH, phraseBook());
