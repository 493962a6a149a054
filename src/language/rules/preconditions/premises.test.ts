import { expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { plansOf } from "../../../runner/recordings/plan";
import { passwordsIn } from "../passwords";
import { readingsOfTest } from "../rules";

const testOf = (premise, ...steps) => ({
  data: {},
  lines: [{ text: premise, section: "precondition" }, ...steps.map((text) => ({ text, section: "step" }))],
});
const isSetAside = (...lines) => readingsOfTest(testOf(...lines))[0].aside === lines[0];
const STEPS = ['Click "Edit" next to Bob', 'Verify "Saved" is shown'];

test.each([
  "None apart from the demo data.",
  "At least one product exists.",
  "There are several orders in the database",
  "User has a registered account",
  'The repository "shop" has two issues',
  "Bob owns two invoices. No other test uses them.",
  "Bob paid the March invoice",
  "A lamp exists and Bob is an admin",
  "Invoice 4 is assigned to Bob",
  "3 open tickets in the system",
  "User should have valid credentials",
  "Internet connection is available",
  "Assumes a fresh state",
  'Card "Fix login" is in the "To do" column',
  "Employee Ada Stone works in the Sales department",
])("is set aside: %s", (premise) => expect(isSetAside(premise, ...STEPS)).toBe(true));

test.each([
  "I am logged in as admin",
  "The cart holds a lamp",
  "The basket has two items",
  "User is on the settings page",
  "User has admin rights",
  "User has added a lamp",
  "Bob is signed in",
  "Bob is in the admin area",
  "Bob has opened an invoice",
  "Dark theme exists and is enabled",
  "The form has valid values",
  "Create an order that has two lines",
  "Language: German",
  "None, but log in first",
  "A product exists. Clear the cookies.",
  "Chrome / Firefox",
  "TC-01 passed",
  "The API is down",
  "The currency is EUR",
  "A task has just been deleted",
  "3 failed login attempts",
  "Cart has two items",
])("is not set aside: %s", (premise) => expect(isSetAside(premise, ...STEPS)).toBe(false));

test("a test that could pass because the premise is false needs it", () => {
  const draft = 'A draft "Plan" exists';
  expect(isSetAside(draft, "Go to /blog", 'Verify "Plan" is not shown')).toBe(false);
  expect(isSetAside(draft, 'Search for "Plan"', 'Verify "Plan" is not shown')).toBe(false);
  expect(isSetAside(draft, 'Search for "Plan"', 'Verify "No results" is shown')).toBe(false);
  expect(isSetAside(draft, 'Click "Delete" next to "Plan"', 'Verify "Plan" is not shown')).toBe(true);
  expect(isSetAside('There is no draft "Plan" yet', 'Click "Save"', 'Verify "Plan" is shown')).toBe(false);
});

test.each([
  ["workspace acme exists, access code blue-7", "Log in to the workspace"],
  ["Workspace acme (passcode blue-7) has three members", "User logs in"],
  ["Login: acme / blue-7", "Log in"],
  ["Accounts: zeta / red-1 and acme / blue-7", "Sign in to acme"],
  ['A user exists with username "acme" and password "blue-7"', "Log in with valid credentials"],
])("%s gives the account for: %s", (premise, line) => {
  const [first, second] = readingsOfTest(testOf(premise, line));
  expect(first.aside).toBe(premise);
  expect(second.steps.map(describeStep).join()).toMatch(/login name with "acme".*password with "blue-7"/);
  expect(passwordsIn(testOf(premise, line))).toContain("blue-7");
});

test.each([
  ["A fresh browser at the site root; no account is needed", /^open the base URL$/, "no account is needed"],
  ["Guest user with an empty basket", /^sign out/, "an empty basket"],
  ["Logged in as ada / sesame-1 and has two orders", /"ada".*"sesame-1"/, "The user has two orders"],
  ["User is logged in (ada / sesame-1) and is on the Orders page", /"sesame-1".*go to the "Orders" page/, undefined],
  ["Account ada, password sesame-1", /"ada".*"sesame-1"/, undefined],
])("%s is brought about", (premise, steps, aside) => {
  const [first] = readingsOfTest(testOf(premise, ...STEPS));
  expect((first.steps ?? first.readings[0]).map(describeStep).join()).toMatch(steps);
  expect(first.aside).toBe(aside);
});

test("a step may point to the record that a precondition names", () => {
  const opened = (...steps) => readingsOfTest(testOf('Task "Cables" exists in the Hardware list', ...steps)).at(-1);
  expect(opened("Open the task").readings[0].map(describeStep).join()).toMatch(/"Hardware".*open "task" "Cables"/);
  expect(JSON.stringify(opened('Click "New task"', "Open the task"))).not.toContain("Cables");
});

test.each([
  [['Click the "Apollo" project', 'Click "Home"', "Go back to the project"], 'open "project" "Apollo"'],
  [['Type "Milk" in Title and click Save', "Search for it"], 'with "Milk"'],
  [['Type "Milk" in Title and click Save', "Click its Edit link"], 'in the "Milk" row'],
])("a step may point to the record of an earlier step: %j", (steps, meaning) => {
  const { steps: sure, readings } = readingsOfTest(testOf("None", ...steps)).at(-1);
  expect((sure ?? readings[0]).map(describeStep).join()).toContain(meaning);
});

test("a sign-in stays a deed though a result speaks of signing in", () => {
  const { lines } = testOf("Login with ada / sesame-1", "Click Log out", "The login page is shown");
  expect(readingsOfTest({ data: {}, lines })[0].aside).toBeUndefined();
});

test("an agent is still given the line", async () => {
  const planWith = async (hasAgent) => (await plansOf(testOf("A product exists", ...STEPS), {}, [], { hasAgent }))[0];
  expect(await planWith(false)).toMatchObject({ steps: [], claims: [{ is: "aside", words: "A product exists" }] });
  expect((await planWith(true)).steps).toBeUndefined();
});
