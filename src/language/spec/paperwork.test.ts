import { expect, test } from "bun:test";
import { linesOf, specLoader } from "./testing";

const load = specLoader();
const CASE = '## TC-1: Pay\n\n**Steps:**\n1. Click "Pay"\n\n**Expected:**\nA receipt is shown\n\n';
const LINES = ['Click "Pay"', "? A receipt is shown"];

test.each([
  ["totals", `${CASE}## Test Case Summary\n\n| Sort | Count |\n|--|--|\n| Happy | 1 |\n| Sad | 0 |`],
  ["a template", `## Test Case Format\n\nEvery case has:\n\n* **ID**\n* **Steps**\n* **Expected Result**\n\n${CASE}`],
  ["tools", `## 2. Environment & Dependencies\n\n- A quiet room\n- Two monitors\n\n${CASE}`],
  ["an appendix", `${CASE}## Appendix: Selectors\n\n| Part | CSS |\n|--|--|\n| Logo | .logo |`],
  ["a verdict on a row of its own", `${CASE}**Status:**\nPass`],
  ["an unknown label among known ones", `**Module:** Till\n**Kept in:** the blue binder\n\n${CASE}`],
])("%s is set aside, and shown as notes", async (_, text) => {
  const tests = await load({ "a.md": `# Till\n\n${text}` });
  expect(linesOf(tests)).toEqual([LINES]);
  expect(tests[0].asides.some(({ kind }) => kind === "note")).toBe(true);
});

test("steps, addresses and tests are kept under such a heading", async () => {
  const steps = await load({ "a.md": '# Till\n\n## Test Overview\n\n1. Click "Pay"\n2. Wave at the camera' });
  expect(linesOf(steps)).toEqual([['Click "Pay"', "Wave at the camera"]]);
  const address = await load({ "a.md": `# Till\n\n## Environment and Tools\n\nTest URL: /till\n\n${CASE}` });
  expect(linesOf(address)).toEqual([["Open /till", ...LINES]]);
});

test("test data may be empty, glossed, double-spaced or only described", async () => {
  const dataOf = async (data) => {
    const [test] = await load({ "a.md": `# Till\n\nTest data:\n${data}\n\nSteps:\n1. Click "Pay"` });
    expect(linesOf([test])).toEqual([['Click "Pay"']]);
    return test.data;
  };
  expect(await dataOf("- Name: (empty)\n- Size: Blank")).toEqual({ Name: "", Size: "Blank" });
  expect(await dataOf("\nUsername: ada\n\nPassword: sesame")).toEqual({ Username: "ada", Password: "sesame" });
  expect(await dataOf("- Any existing customer")).toEqual({});
  expect(await dataOf("\n| Field | Notes | Value |\n|--|--|--|\n| Name | Any | Ada |\n| City | | York |")).toEqual({
    Name: "Ada",
    City: "York",
  });
});

test("an account in one value is a name and a password", async () => {
  const [test] = await load({
    "a.csv":
      "ID,Title,Steps,Test Data (if any),Expected\nT-1,In,Log in with valid credentials,ada/sesame,Hello is shown",
  });
  expect(test.data).toEqual({ username: "ada", password: "sesame" });
  expect(linesOf([test])).toEqual([["Log in with valid credentials", "? Hello is shown"]]);
});

test("an unclear repeat stops only its own test", async () => {
  const tests = await load({ "a.md": `${CASE}## TC-2: Again\n\n1. Click "Pay"\n2. Repeat steps 7-9` });
  expect(tests.map(({ fault }) => fault?.line)).toEqual([undefined, 12]);
});

test.each([
  ["a.txt", 'Pay by card\nSteps:\n1. Click "Pay"\nER: Paid\nAR: Paid\n\nOpen a tab\nSteps:\n1. Click "Tab"\nER: Open'],
  ["a.txt", 'TC01 Pay by card\n1. Click "Pay"\nExpected: Paid\n\nTC02 Open a tab\n1. Click "Tab"\nExpected: Open'],
  [
    "a.md",
    '# Till\n\n1. **Pay by card**\n   - Steps: Click "Pay"\n   - Expected: Paid\n\n2. **Open a tab**\n   - Steps: Click "Tab"\n   - Expected: Open',
  ],
])("titles are told by their place in %s: %j", async (name, text) => {
  const tests = await load({ [name]: text });
  expect(tests.map(({ title }) => title)).toEqual(["Pay by card", "Open a tab"]);
  expect(linesOf(tests)).toEqual([
    ['Click "Pay"', "? Paid"],
    ['Click "Tab"', "? Open"],
  ]);
});

test.each([
  ["The till takes a card", true],
  ["Add a new card", true],
  ["Log in as the cashier", false],
  ["Click Till", false],
])("above unnumbered steps that quote their names, %p is a title: %p", async (row, isTitle) => {
  const steps = ['Click "Add card"', 'Type "4242" into "Number"', 'Verify "Cashier" is shown'];
  const tests = await load({ "a.txt": `${row}\n\n${steps.join("\n")}` });
  expect(linesOf(tests)).toEqual([isTitle ? steps : [row, ...steps]]);
});
