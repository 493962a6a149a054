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
  ["Add the lamp to the basket", "click Add to basket for lamp"],
  ["Add the product to the cart", "click Add to cart"],
  ["Fill in the shipping details:\nCity: Oslo", 'fill City in the shipping section with "Oslo"'],
  ["Enter shipping details: City: Oslo", 'fill City in the shipping section with "Oslo"'],
  ['Fill in the billing fields with City "Oslo"', 'fill City in the billing section with "Oslo"'],
  ["Fill in the required fields:\nCity: Oslo", 'fill City with "Oslo"'],
  ['Fill in the Order details with "Rush"', 'fill Order details with "Rush"'],
  ['Put "Lamp" in the trash', 'trash "Lamp"; confirm, if the app asks'],
  ['Put "Lamp" in the archive', 'archive "Lamp"; confirm, if the app asks'],
  ['Put "A3" in the bin field', 'fill the bin field with "A3"'],
  ['Restore "Lamp" from the trash', 'restore "Lamp"; confirm, if the app asks'],
  ["In the sidebar, open More > Missing", 'click More in the sidebar; go to the "Missing" page'],
  ["In the table, sort by Name", 'sort by "Name"'],
  ['In the dialog, type "Hello" and save', 'type "Hello"; save the "changes"'],
  ['In the "Delete" dialog, confirm', 'the "Delete" dialog is shown; confirm the "action"'],
  ['In the "Ada" row, click "Delete" and confirm', 'click "Delete" in the "Ada" row; confirm the "action"'],
  [
    'In the "Billing" section, type "Oslo" into City and press Enter',
    'fill City in the "Billing" section with "Oslo"; press Enter',
  ],
])("%j", (spec, expected) => expect(read(spec)).toEqual([expected]));

test.each([
  ['Remove "Lamp" from the wishlist', 'click remove for "Lamp" in wishlist', 'remove from wishlist "Lamp"'],
  ["Remove the lamp from my favourites", "click remove for lamp in favourites", 'remove from favourites "lamp"'],
  ['Delete "Milk" from the archive', 'click delete for "Milk" in archive', 'delete from archive "Milk"'],
  ['Delete "Ada" from the users list', 'click delete for "Ada"', 'delete "Ada"'],
])("%j", (line, ...deeds) => expect(read(line)).toEqual(deeds.map((deed) => `${deed}; confirm, if the app asks`)));

test.each([
  'In the "Billing" section, save the form',
  'In the "Billing" section, sort by Name',
  'In the "Billing" section, click "All" and sort by Name',
  'In the "Billing" section, add a task "Milk"',
  'In the "Billing" section, type "Oslo"',
  'In the "Billing" section, scroll down',
  'In the "Billing" section, no error is shown',
  "In the second table, sort by Name",
  "Add the first lamp to the basket",
  "Remove the first item from the wishlist",
  'Add a task "Milk" to the backlog',
])("%j is declined, since no step can hold all its words", (line) => expect(read(line)).toEqual([]));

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
