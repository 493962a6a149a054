import { describe, expect, test } from "bun:test";
import { describeStep, STEP_KINDS, Step } from "../../model/step";
import { readClause } from "./clauses";
import { ACTION_FORMS, CHECK_FORMS } from "./forms/all";
import { readingsOfTest, readTest } from "./rules";
import { tokenise } from "./tokens";

function read(spec, section = "step") {
  const lines = spec.split("\n").map((text) => ({ file: "a.txt", line: 1, text, section }));
  return readTest({ lines, data: { Email: "ada@example.com" } }).at(-1);
}
const described = (spec, section?) => read(spec, section)?.map(describeStep).join("; ");

test.each(
  Object.values({ ...ACTION_FORMS, ...CHECK_FORMS })
    .flat()
    .flatMap((form) => form.examples.map((example) => [example, form])),
)("%s is read by the form that lists it", (example, form) => {
  const context = {
    data: { Email: "a@b.c", Password: "x" },
    isSetUp: example.startsWith("Given ") || undefined,
    remembered: [
      { name: "total", target: { name: ["Total"] } },
      { name: "Tasks", items: { within: { name: ["Tasks"] } } },
    ],
  };
  const clause = readClause(tokenise(example.replace(/^Given /, "")), { context });
  expect(clause?.form.examples).toEqual(form.examples);
  for (const step of clause.steps) Step.parse(step);
});

test("every kind of step has a wording, in src/language/rules/forms", () => {
  const examples = Object.values({ ...ACTION_FORMS, ...CHECK_FORMS })
    .flat()
    .flatMap((form) => form.examples);
  const read = (spec) => {
    const lines = spec.split("\n").map((text) => ({ text, section: "step" }));
    const { steps, readings } = readingsOfTest({ lines, data: {} }).at(-1);
    return steps ?? readings?.[0];
  };
  const worded = [
    ...examples,
    'If "Tour" appears, click "Skip"',
    'Click "More" until "End" is shown',
    'I am offered a "Help" link',
  ].flatMap((line) => read(line) ?? read(`Remember the "Tasks" list\n${line}`) ?? []);
  const unworded = STEP_KINDS.map(({ name }) => name).filter((name) => !worded.some(({ kind }) => kind === name));
  // A person is read from the whole test, and an either is several wordings at once.
  expect(unworded).toEqual(["person", "either"]);
});

describe("reads", () => {
  test.each([
    ["When the user clicks on “Save”.", 'click "Save"'],
    ["Type 'O'Brien, Pat' into 'User's name'", `fill "User's name" with "O'Brien, Pat"`],
    ['Type "salt and pepper. If so" into **Notes**', 'fill "Notes" with "salt and pepper. If so"'],
    ['Type "say \\"hi\\"" into Größe', 'fill Größe with "say "hi""'],
    ["Click 「保存」", "click 「保存」"],
    [
      "Enter ada@example.com in Email and hunter2 in Password",
      'fill Email with "ada@example.com"; fill Password with "hunter2"',
    ],
    ["Enter email in the Email field", 'fill the Email field with "ada@example.com"'],
    ['Type "x" in the first name field', 'fill the First name field with "x"'],
    ['Type "x" in the second Quantity field', 'fill the 2nd Quantity field with "x"'],
    ["Select the checkbox for dave", "tick the checkbox for dave"],
    ['Fill in the form with Name "Ada", City "Leeds"', 'fill Name with "Ada"; fill City with "Leeds"'],
    ['The "A" row is listed above the "B" row', '"A", "B" come in this order from the top down'],
    ['An error should say "Late"', 'the page shows "Late" as an error'],
    ['The "Late" warning is shown', 'the page shows "Late" as a warning'],
    ['The success message says "Done"', 'the page shows "Done" as a success message'],
    ['Page contains title "Lamp"', 'the page shows "Lamp" as a title'],
    ['The page shows "Lamp" as a title', 'the page shows "Lamp" as a title'],
    ['The message "error" is shown', 'the page shows "error"'],
    ['"Late" is not shown under the Date field', 'the page does not show "Late" below the Date field'],
    ['The "Go" button is below the Date field', 'the "Go" button is below the Date field'],
    ['"Mug" is not shown under "Open"', 'the "Open" section does not show "Mug"'],
    [
      "The table lists Editors and Moderators",
      "the Editors text in the table is shown; the Moderators text in the table is shown",
    ],
    ["Press Tab twice", "press Tab; press Tab"],
    ['Press "Delete"', 'click "Delete"'],
    ["Press the Delete key", "press Delete"],
    ['Check "News"', 'tick "News"'],
    ['Check "News" is shown', 'the page shows "News"'],
    ['Check "A" and "B" are disabled', '"A" is disabled; "B" is disabled'],

    ["Next button is disabled", "the Next button is disabled"],
    ["Click Add to compare", "click Add to compare"],
    ["Verify the Status is Enabled", 'Status must be "Enabled"'],
    ["Verify the user menu is shown", "the user menu is shown"],
    ['"A" is shown and "B" is not', 'the page shows "A"; the page does not show "B"'],
    ['The row for "A" doesn\'t show "B" and shows "C"', 'the "A" row does not show "B"; the "A" row shows "C"'],
    ['The page does not show "A" or "B"', 'the page does not show "A"; the page does not show "B"'],
    ['The table has a row with "Ada" and "Admin"', 'the row containing "Ada" in the table shows "Admin"'],
    ['Click "Edit" in the post containing "Hello"', 'click "Edit" in the row containing "Hello"'],
    ['Click "Edit" on the order named "A12"', 'click "Edit" in the "A12" row'],
    ['The Status column for "Ada" is "Paid"', 'the Status column in the "Ada" row must be "Paid"'],
    ['"France" is not in the Country dropdown', 'the Country dropdown must not offer "France"'],
    ['There is no "Delete" button for "Lamp"', 'the "Delete" button in the "Lamp" item is not shown'],
    ['In the dialog, click "OK" and verify "Done" is shown', 'click "OK" in the dialog; the page shows "Done"'],
    ['Type "a" into "Tag"\nVerify it is empty', '"Tag" must be empty'],
    [
      "Remember the order number\nVerify the heading contains the order number",
      'the heading must contain "{{order number}}"',
    ],
  ])("%s", (spec, expected) => expect(described(spec)).toBe(expected));
});

test("a stated time limit is kept", () => {
  expect(read('Wait up to 2 minutes for "Done"')).toEqual([{ kind: "text", text: ["Done"], patient: 120_000 }]);
});

describe("declines what it would have to weaken", () => {
  test.each([
    'Type "A" into Title and save as draft',
    'Verify "A" or "B" is shown',
    'Verify "Error" never appears',
    "Verify the hint is not shown twice",
    "Verify Welcome is not shown",
    'The "Go" button should not be shown below the Date field',
    "Verify the sidebar is hidden",
    "Ensure the first row is not visible",
    "Verify the deleted row is not visible",
    'Verify "Lamp" is not in the cart',
    'Verify the "Bug 12" row is closed',
    "Verify the table does not have 3 rows",
    "Verify the table headers are Name, Role and Status",
    "Login is successful",
    "Confirm password field is empty",
    "Click Terms and Conditions",
    "Click Delete in every row",
    "Click Archive rather than Delete",
    'Do not click "Delete"',
    'Click "Save" to verify that it works',
    'Click "Delete" in the "Ada" row and verify it is gone',
    'In the "Ada" row, tick "Admin" and verify "Active" is shown',
    'If "Error" is not shown, click "Save"',
    'If "Tour" appears, click "Skip" and verify "Home" is shown',
    "Select Trinidad and Tobago from Country",
    "Enter a valid code in the Code field",
    "Enter password in the Password field",
    "Set Due date to next week",
    "Enter password: <password>",
    'Click "Save" and enjoy the result',
    'Type "a" into "Tag"\nDo something else\nVerify it is empty',
  ])("%s", (spec) => expect(described(spec)).toBeUndefined());
});

test("an Expected block holds only checks", () => {
  expect(described('"Welcome"', "expected")).toBe('the page shows "Welcome"');
  expect(described('Click "Save"', "expected")).toBeUndefined();
});

test("a line of many clauses that ends badly is declined, not searched for ever", () => {
  expect(described(`${'click "A" and "B", '.repeat(40)}and so on`)).toBeUndefined();
});
