import { expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readingsOfTest } from "../rules";

const DATA = { Username: "ada", Password: "sesame", "Invalid password": "nope" };

/** The likeliest reading of each line after a first action. A line that starts with "=" is an expected result. */
function read(spec, data = DATA) {
  const lines = ['Click "Start"', ...spec.split("\n")].map((text) => ({
    text: text.replace(/^= /, ""),
    section: text.startsWith("=") ? "expected" : "step",
  }));
  const said = ({ steps, readings }) =>
    (steps ?? readings?.[0])
      ?.map(describeStep)
      .filter((words) => !/, if it is not|^go on to the fields/.test(words))
      .join("; ") ?? "?";
  return readingsOfTest({ lines, data }).slice(1).map(said).filter(Boolean).join("; ");
}

const TWO_FIELDS = 'fill Name with "Ada Lovelace"; fill City with "Leeds"';
const signIn = (name, password) =>
  `fill the login name with "${name}"; fill the password with "${password}"; click the submit button`;

test.each([
  ["Fill in the dialog:\nName: Ada Lovelace\nCity = Leeds", TWO_FIELDS],
  ["Enter the following details\nName - Ada Lovelace\nCity - Leeds", TWO_FIELDS],
  ["Fill the form (Name: Ada Lovelace, City: Leeds)", TWO_FIELDS],
  ["Fill in Name: Ada Lovelace; City: Leeds", TWO_FIELDS],
  ["Name = Ada Lovelace, City = Leeds\nClick Save", `${TWO_FIELDS}; click Save`],
  ["Fill in:\nHow much? 24\nPhone: (leave empty)", 'fill How much? with "24"; clear Phone'],
  ["Enter username as bob and password as b0b", 'fill username with "bob"; fill password with "b0b"'],
  ["Enter a wrong password", 'fill password with "nope"'],
  ["Enter a unique username", 'fill username with "{{unique.username}}"'],
  ['Enter the password "x1" twice', 'fill password with "x1"; fill Confirm password with "x1"'],
  ['Enter valid name in the Name field "Ada"', 'fill the Name field with "Ada"'],
  ["Focus the Name field and type Ada", 'fill the Name field with "Ada"'],
  ["Enter 3 characters in Name", 'fill Name with "aaa"'],
  ["Select the date 2031-05-14 in the Due field", 'fill the Due field with "2031-05-14"'],
  ["Leave Status as Draft", 'Status must be "Draft"'],
  ["Leave the other fields blank", "wait for the page to settle"],
  ["Select the category Books", 'select "Books" from category'],
  ["In the dialog that opens, click Delete", "click Delete"],
  ["Edit the last user", 'edit the last "user"'],
  ["Do login with user=bob pass=b0b", signIn("bob", "b0b")],
  ["Log in leaving both fields blank", "click the submit button"],
  ['Confirm the deletion of "Milk"', 'confirm the "action"'],
  ['Submit the form with title "Hi"', 'fill title with "Hi"; submit the "form"'],
  ['Click the "Active" filter', 'click filter for "Active"'],
  ['Enter title "Hi" and click Save\nOpen it', 'fill title with "Hi"; click Save; open "Hi"'],
  ['Click "Done" to go to the Orders page', 'click "Done"; the "Orders" page is shown'],
  ['Click "Done" to go to the Orders page\nClick Help', 'click "Done"; click Help'],
  ['Click the pencil icon ("Edit") in the "Ada" row', 'click "Edit" in the "Ada" row'],
  ['Click the second pencil icon ("Edit")', "?"],
  ["Click the 'Actions' button (three dots) in the page header", 'click the "Actions" button in the header'],
  ['Click "Name" in the table header again', 'click the "Name" column header'],
  [`Click the first row's "Edit" button`, 'click the "Edit" button in the 1st row'],
  ['Click page "2" in the pagination', 'click "2" in pagination'],
  ['Click "Yes" in the dialog headed "Delete"', 'click "Yes" in the "Delete" dialog'],
  ['Type "Ada" in the "Name" column filter', 'fill the field in the "Name" column with "Ada"'],
  ["Untick the checkbox in the table header", "untick the checkbox in the table's header"],
  ['Dialog headed "Edit" is not shown', 'the "Edit" dialog is not shown'],
  ['Table header has a "City" column', 'the "City" column in the table is shown'],
  ['Search box holds "Ada"', 'the search box must be "Ada"'],
  ['Tab "Details" is active', 'the "Details" tab is selected'],
  ['The "Live" switch is set to off', 'the "Live" switch is not checked'],
  ['The "Pay" button is no longer displayed for "Lamp"', 'the "Pay" button in the "Lamp" item is not shown'],
  ['Tick the "Live" checkbox\n= The checkbox is selected', 'tick the "Live" checkbox; the "Live" checkbox is selected'],
  ["Click Don't save", "click Don't save"],
  ["Click the can't sign in? link", "click the can't sign in? link"],
  ["Press Enter to submit", "press Enter"],
  ["Find the user Ada and click Edit", "click Edit for Ada"],
  ["Select Users from the left menu", "click Users in the sidebar"],
  ["Settings > Account", 'go by way of "Settings"; go to the "Account" page'],
  ["Open order #1042", 'open "order" "#1042"'],
  ['Type "Milk" into Title\nOpen the newly created task', 'fill Title with "Milk"; open "task" "Milk"'],
  ['Retire the user "tom"', 'retire "user" "tom"; confirm, if the app asks'],
  ["Archive the project\nClick Yes", 'archive "project"; click Yes'],
  ['Archive the project\n= A dialog with "Sure?" is shown', expect.not.stringContaining("if the app asks")],
  ['Create a user with login "Bob"', 'start a new "user"; fill login with "Bob"; send the form'],
  ['Create a user with login "Bob"\nClick Cancel', 'start a new "user"; fill login with "Bob"; click Cancel'],
  ["Add a new user with:\nName: Ada Lovelace\nCity: Leeds", `start a new "user"; ${TWO_FIELDS}; send the form`],
  ['Add a comment "Hi"\nClick Post', 'enter the new "comment" "Hi"; click Post'],
  ["Log in as the editor Bob (bob / b0b)", signIn("bob", "b0b")],
  ["Log in to the admin panel with bob:b0b", signIn("bob", "b0b")],
  ["Log in with a valid username and an invalid password", signIn("ada", "nope")],
  ['Log in as bob / b0b\nLog in with the new password "x"', `${signIn("bob", "b0b")}; ${signIn("bob", "x")}`],
])("%j", (spec, expected) => expect(read(spec)).toEqual(expected));

test.each([
  "Status: Open",
  "Verify the form shows:\nStatus: Open\nClick Save",
  "Fill in the form:",
  "Fill in:\nEmail: any invalid address",
  "Fill in:\nName: <your name>",
  "Create a new template",
  "Edit the profile",
  "Add an invoice for Ada",
  "Complete the checkout",
  "Do not archive the post",
  "Enter a valid email",
])("a line is declined in %j", (spec) => expect(read(spec)).toContain("?"));

test.each([
  ["Open the product page", { Product: "Lamp (£9)" }, 'open "product" "Lamp"'],
  ["Click the category in the sidebar", { Category: "Desks" }, 'click "Desks" in the sidebar'],
  ["Enter the code", { "Voucher code": "X1", Product: "Lamp" }, 'fill code with "X1"'],
  ["Change the quantity", { "New quantity": "3" }, 'fill quantity with "3"'],
  ["Select the option in Sort", { "Sort option": "Newest" }, 'select "Newest" from Sort'],
  ["Enter the old tag in the Tag field", { Tag: "a", "New name": "b" }, 'fill the Tag field with "a"'],
  ["Enter the value in Separator", { "Test data": "|" }, 'fill Separator with "|"'],
  [
    "Enter username and wrong password",
    { "Test data": "bob / b0b" },
    'fill username with "bob"; fill password with "b0b"',
  ],
  ["In the Log In form, enter the email", { Email: "a@b.c" }, 'fill email in the Log In form with "a@b.c"'],
  ["Enter the name\nFill in the form", { Name: "Ada", City: "York" }, 'fill name with "Ada"; fill City with "York"'],
  ["Enter the code", { "Voucher code": "X1", "Post code": "X2", "Area code": "X3" }, "?"],
  ["Enter an invalid email", { Email: "a@b.c" }, 'fill email with "not-an-address"'],
])("%j with the data %j", (spec, data, expected) => expect(read(spec, data)).toBe(expected));
