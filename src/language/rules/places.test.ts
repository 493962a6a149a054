import { expect, test } from "bun:test";
import { describeStep } from "../../model/step";
import { readingsOfTest } from "./rules";

/** Every reading of the last line. */
function read(spec) {
  const lines = ['Click "Start"', ...spec.split("\n")].map((text) => ({ text, section: "step" }));
  const { steps, readings = steps ? [steps] : [] } = readingsOfTest({ lines, data: {} }).at(-1);
  return readings.map((one) => one.map(describeStep).join("; "));
}

test.each([
  ['Fill in the billing form with City "Oslo"', 'fill City in the billing form with "Oslo"'],
  ['The user filled in the Billing form with City "Oslo"', 'fill City in the Billing form with "Oslo"'],
  ["Fill in the Billing section: City: Oslo", 'fill City in the Billing section with "Oslo"'],
  ["Fill in the Billing form:\nCity: Oslo", 'fill City in the Billing form with "Oslo"'],
  [
    'Click "Edit" and fill in the "Billing" form with City "Oslo", then click "Save"',
    'click "Edit"; fill City in the "Billing" form with "Oslo"; click "Save"',
  ],
  ['Fill in the new user form with Name "Ada"', 'fill Name with "Ada"'],
  ["Put Lamp on my wish list", "click Add to wish list for Lamp"],
  ['Put "Lamp" in my favourites', 'click Add to favourites for "Lamp"'],
  ['Choose the radio button of revision "#1"', 'tick the radio for "#1"'],
  ['Click the "Edit" button of order "1042"', 'click the "Edit" button for "1042"'],
  ['I should not see "Draft" in the heading', 'the heading must not contain "Draft"'],
  ['"3" is shown in the "Cart" button', 'the "Cart" button must contain "3"'],
  ['Table headers are "Name" and "Role"', 'the "Name" column header is shown; the "Role" column header is shown'],
])("%j", (spec, expected) => expect(read(spec)).toEqual([expected]));

test.each([
  "In the sidebar, an error message is shown",
  `In the "Archive" section, today's date is shown`,
  'In the "Archive" section, the new task appears in the list',
  'In the "Archive" section, delete the task "Milk"',
])("no reading of %j leaves its place out", (line) =>
  expect(read(line).filter((words) => !/sidebar|Archive/.test(words))).toEqual([]),
);

test.each(["never", "seven"])("%j is no noun for a record", (word) =>
  expect(read(`Click "Edit" for ${word} "Lamp"`)).not.toContain('click "Edit" for "Lamp"'),
);

test("that no other e-mail has a text is not read as that one has it", () =>
  expect(read('Wait for an email to ada@example.com\nNo other email contains "Secret"')).toEqual([]));
