import { expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readingsOfTest } from "../rules";

/** The line's readings after a first action, without the steps that only clear the way. */
function read(text, section = "step", data = {}) {
  const lines = [
    { text: 'Click "Start"', section: "step" },
    { text, section },
  ];
  const { steps, readings = steps && [steps] } = readingsOfTest({ lines, data }).at(-1);
  const said = (one) => one.map(describeStep).filter((words) => !words.includes(", if "));
  return readings?.map((one) => said(one).join("; ")).join(" | ");
}

const signIn = (name, password) =>
  `fill the login name with "${name}"; fill the password with "${password}"; click the submit button`;

test.each([
  ["Log in with credentials (admin/admin123)", signIn("admin", "admin123")],
  ["Login with valid credentials (username: ada, password: secret)", signIn("ada", "secret")],
  ["Log in with member number 1042 and PIN 7731", signIn("1042", "7731")],
  ['Sign in using Staff ID "e12" and Access code "blue"', signIn("e12", "blue")],
  ["Log in (ada / sesame)", signIn("ada", "sesame")],
  ["Log in, ada/sesame-1", signIn("ada", "sesame-1")],
  ["Log into acme with sesame-1", signIn("acme", "sesame-1")],
  ["User signs in to workspace acme (passcode: teal)", signIn("acme", "teal")],
  ["Try logging in to acme with the old key, k-1", signIn("acme", "k-1")],
  ["Under Tags click None, then tick Red", "click None in the Tags section; tick Red"],
  ["Open the account menu (Ada Lovelace)", "expand the Ada Lovelace menu"],
  ["Click the delete (bin) icon in Ada's row", "click the delete icon in the Ada row"],
  ["File menu > Export", 'select "Export" from the File menu'],
  ["Go to Settings > Profile", 'go by way of "Settings"; go to the "Profile" page'],
  ["User is on the dashboard", 'the "dashboard" page is shown'],
  ["User is on the home page", 'the "home" page is shown'],
  ["User is not redirected to the Orders page", 'the "Orders" page is not shown'],
  ["Login is not successful", "the user is signed out"],
  ["Login does not fail", "the user is signed in"],
  ["Sort by price, high to low", 'sort by "price, high to low"'],
  ['Filter by the "bug" label', 'filter by "label" "bug"'],
  ["Add Desk Lamp to cart", "click Add to cart for Desk Lamp"],
])("%s", (line, expected) => expect(read(line)).toBe(expected));

test.each([
  "Log in with valid credentials",
  "Log in as admin and logout",
  "Log in to Jira with Auth0",
  'Log in to "Shop" with "Google"',
  "Log in to staging with ada@example.com",
  "Log in to the admin panel",
  "Log in with a short password and no code",
  '"Saved" is shown on the same page',

  "The correct page is displayed",
  "Confirm the total",
  "Search for a customer",
  'Add three todos: "A", "B"',
  "Do not sign out",
  'Delete "Milk" permanently',
  'Delete the oldest task "Milk"',
])("declines: %s", (line) => expect(read(line)).toBeUndefined());

test("a state is brought about in a precondition, and checked anywhere else", () => {
  const data = { Username: "ada", Password: "secret" };
  expect(read("The user is logged in", "precondition", data)).toStartWith(signIn("ada", "secret"));
  expect(read("The user is logged in", "precondition")).toBeUndefined();
  expect(read("The user is logged in", "step", data)).toBe("the user is signed in");
});

test("the page of a first deed is where the test starts", () => {
  const first = (text) => readingsOfTest({ lines: [{ text, section: "step" }], data: {} })[0];
  expect(first('On the home page, click "Help"').steps.map(({ kind }) => kind)).toEqual(["open", "click"]);
  expect(first('Click "Help" on the login page').readings[0].map(({ kind }) => kind)).toEqual([
    "goal",
    "page",
    "click",
  ]);
  expect(read('On the Orders page, click "Help"')).toBe('click "Help"');
});

test("valid data is not used for a password that must be wrong", () => {
  expect(read("Log in with valid username and invalid password", "step", { Username: "ada", Password: "secret" })).toBe(
    signIn("ada", "{{unique.password}}"),
  );
});
