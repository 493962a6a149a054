import { describe, expect, test } from "bun:test";
import { describeStep } from "../../model/step";
import { readTest } from "./rules";

/** A line that starts with "=" is an expected result. */
function described(spec, keyword?) {
  const lines = spec.split("\n").map((text) => ({
    file: "a.txt",
    line: 1,
    keyword,
    section: text.startsWith("=") ? "expected" : "step",
    text: text.replace(/^= /, ""),
  }));
  const steps = readTest({ lines, data: { Username: "ada", Password: "sesame" } }).at(-1);
  return steps?.map(describeStep).join("; ");
}

const meaning = (expected, ...specs) =>
  describe(expected, () => test.each(specs)("%j", (spec) => expect(described(spec)).toBe(expected)));

describe("who acts, tense and modal combine with any deed", () => {
  const DEEDS = [
    ["click clicks clicked clicking", 'the "Save" button'],
    ["type types typed typing", '"Ada" into Name'],
    ["select selects selected selecting", '"Large" from Size'],
    ["drag drags dragged dragging", '"Lamp" to the "Done" column'],
    ["tick ticks ticked ticking", '"News"'],
  ];
  test.each(DEEDS)("%s", (verbs, rest) => {
    const [base, third, past, gerund] = verbs.split(" ");
    const starts = [`I ${base}`, `The user ${third}`, `She ${past}`, `User has ${past}`, `We will ${base}`];
    const more = [`The customer should ${base}`, `You need to ${base}`, `I am ${gerund}`, `Be sure to ${base}`];
    const plain = described(`${base} ${rest}`);
    expect(plain).toBeDefined();
    for (const start of [...starts, ...more]) expect(described(`${start} ${rest}`), start).toBe(plain);
  });
});

meaning(
  'click "Save"',
  'The librarian clicks "Save"',
  'When "Save" is clicked',
  'Click "Save" to store the draft',
  'To continue, click "Save"',
  'Finish the order by clicking "Save"',
  'Click "Save" without filling anything in',
  'Without entering a name, click "Save"',
  'Click "Save" (the disk icon)',
);

meaning(
  'fill Name with "Ada"; fill City with "Leeds"',
  'Fill in Name with "Ada" and City with "Leeds"',
  'Fill in the following details: Name: "Ada", City: "Leeds"',
  'Fill in the form: Name = "Ada", City = "Leeds"',
  'Enter "Ada" and "Leeds" into Name and City respectively',
  'She typed "Ada" into Name and entered "Leeds" in City',
);
meaning(
  'fill Password with "x"; fill Confirm Password with "x"',
  'Enter "x" in both Password and Confirm Password',
  'Set Password and Confirm Password to "x"',
  'Enter "x" in Password and the same password in Confirm Password',
  'Enter "x" in Password, then re-enter the password in Confirm Password',
);
meaning(
  'fill the Email field with "abc"',
  'Enter an invalid email "abc" in the Email field',
  'Enter an address with no domain (e.g., "abc") in the Email field',
  'Enter in the Email field "abc"',
);

meaning(
  'the page shows "Saved"',
  'User is able to see "Saved"',
  'The system should display "Saved" to the user',
  '"Saved" has appeared',
  '"Saved" can be seen',
  '"Saved" should be display',
  'The page is showing "Saved"',
  'The following message is displayed: "Saved"',
  '= "Saved" message displayed successfully',
  '= Should display "Saved"',
  'Click "Save"\n= "Saved" is shown after clicking "Save"',
);
meaning(
  'the page shows "Required" as an error below the Name field',
  "Error message 'Required' is displayed below the Name field",
  'An error appears under the Name field saying "Required"',
  'Type "a" into Name\nA validation error "Required" is shown below the field',
);
meaning(
  'click "Save"; the page shows "Saved"',
  'Click "Save" -> "Saved" is shown',
  'Click "Save" to verify that "Saved" is shown',
  'When I click "Save", "Saved" appears',
  'Type "a" into Name\nAfter clicking "Save", the user sees "Saved"',
  'Type "a" into Name\nClicking "Save" shows "Saved"',
);
meaning(
  'the page shows "A"; the page does not show "B"',
  'I see "A" but not "B"',
  '"A" is shown instead of "B"',
  'The page shows "A" rather than "B"',
);
meaning(
  'the URL must be "/home"',
  "Then I am on /home",
  "The user should navigate to /home",
  "The system redirects the user to /home",
  "= User redirected to /home",
);
meaning("an error appears", "An error message should appear", "The user gets an error");
meaning("a validation error appears", "The user gets a validation error", "A validation message is displayed");

test.each([
  ["Enter valid username and password", 'fill username with "ada"; fill password with "sesame"'],
  ["Leave the Name and City fields empty", "clear the Name field; clear the City field"],
  ['With the Name field empty, click "Save"', 'clear the Name field; click "Save"'],
  ['Set "Quantity" to 2 in the row for "Lamp"', 'fill "Quantity" in the "Lamp" row with "2"'],
  ['Find the "Lamp" row and click "Edit"', 'click "Edit" in the "Lamp" row'],
  ['When the dialog appears, click "OK"', 'the dialog is shown; click "OK"'],
  ['Click "Go" and the user navigates to /home', 'click "Go"; the URL must be "/home"'],
  ['Click "Save"\n= After refreshing the page, "Ada" is shown', 'reload the page; the page shows "Ada"'],
  ['Type "a" into Name\nThe field is cleared', "the Name field must be empty"],
  ['Type "a" into Title\nThe heading shows the title I entered', 'the heading must show "a"'],
  ['The system removes "Lamp" from the list', 'the list does not show "Lamp"'],
  ['The user is unable to see the "Edit" link', 'the "Edit" link is not shown'],
  ['The "Go" button is visible but not enabled', 'the "Go" button is shown; the "Go" button is disabled'],
  ['I do not see the "A" or "B" links', 'the "A" link is not shown; the "B" link is not shown'],
  ['The dialog opens with an "OK" button', 'the dialog is shown; the "OK" button in the dialog is shown'],
  ['"Ada" is not shown in the Name field', 'the Name field must not contain "Ada"'],
  ['Click "Add" for "Lamp"\nThe button changes to "Remove"', 'the "Remove" button for "Lamp" is shown'],
])("%j", (spec, expected) => expect(described(spec)).toBe(expected));

test.each([
  ["Enter valid username (ada) and wrong password (x-9)", 'fill username with "ada"; fill password with "x-9"'],
  ["Enter an invalid email, e.g. ada@", 'fill email with "ada@"'],
  ["Enter the amount (USD)", undefined],
  ["Enter a valid code, colour", undefined],
  ["Enter a wrong code (too long)", undefined],
  ['Click the green "New" (+) button at the top right of the table', 'click the "New" button'],
  ['Click "Edit" (the second one)', undefined],
  ["Accept the confirm dialog that appears", "accept the dialog"],
  ["Select Due Date 20 May 2031", 'fill Due Date with "20 May 2031"'],
  ["Click the Title header a second time to reverse the order", "click the Title header"],
  ["Set the status to Done using the dropdown", 'fill status with "Done"'],
  ['In Notes, type "a" on one line and "b" on the next', 'fill Notes with "a\nb"'],
  ["Click the + at the top of the Backlog column", "click + in the Backlog column"],
  ["Enter name Ada in the Name field", 'fill the Name field with "Ada"'],
  ["Enter letters in the Phone field (abc)", 'fill the Phone field with "abc"'],
  ['Under the table, click "Next"', 'click "Next"'],
  ['Enter "abc" (not a number) as the price', 'fill price with "abc"'],
  ['Click "Edit" to the right of the title', 'click "Edit"'],
  ['Delete the task "Milk" (do not confirm)', undefined],
  ['Click "Details" to open that section again', 'click "Details"'],
  ['Replace the number in "Phone" with "555"', 'fill "Phone" with "555"'],
  ["Tick the box next to Lamp", "tick the checkbox for Lamp"],
  ['Click "Go" below the "Password" field', 'click "Go" below the "Password" field'],
])("a gloss gives a value or changes nothing: %s", (line, meaning) => expect(described(line)).toBe(meaning));

test("Gherkin's keyword tells being somewhere from going there", () => {
  expect(described("I am on /cart", "given")).toBe("open /cart");
  expect(described("I am on /cart", "then")).toBe('the URL must be "/cart"');
});

test.each([
  "The Name field cannot be empty",
  '"Large" cannot be selected',
  'The user should be able to click "Save"',
  'Try to click "Save"',
  'Click "Remove" to delete "Lamp"',
  'Click "Next" to go to page 2',
  'Enter "A" and "B" in the Name field',
  "Enter an invalid password",
  "No task is added to the list",
  'Tick "A" but not "B"',
  'The "A" or "B" buttons are shown',
  '"A" is not displayed correctly',
  '"A" is shown at the top of the page',
  'When the Name field is empty, the "Save" button is disabled',
  'Click "Save"\n= "Saved" is shown after submitting the form',
  'Click "Save"\nThe "Follow" button should change to "Unfollow"',
  'Type "a" into Name\nType "b" into City\nThe "Tag" field shows the same tag',
])("%j is declined", (spec) => expect(described(spec)).toBeUndefined());
