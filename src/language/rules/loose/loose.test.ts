import { expect, test } from "bun:test";
import fc from "fast-check";
import { fuzz } from "../../../../tests/support/fuzz";
import { describeStep, Step } from "../../../model/step";
import { lint } from "../lint";
import { readingsOfTest } from "../rules";

const linesOf = (spec) => spec.split("\n").map((text, at) => ({ file: "a.txt", line: at + 1, text, section: "step" }));

function read(spec) {
  const { steps, readings } = readingsOfTest({ lines: linesOf(spec), data: {} }).at(-1);
  return steps ? [steps] : (readings ?? []);
}
const described = (spec) => read(spec).map((steps) => steps.map(describeStep).join("; "));

const READ = [
  ["Choose the Express delivery", 'select "Express delivery"'],
  ["Choose the Express delivery", 'select "Express" from delivery'],
  ["change Size to Extra large", 'fill Size with "Extra large"'],
  ['Replace the "Price" with "-4"', 'fill "Price" with "-4"'],
  ["Enter Desk lamp (XL) in Name", 'fill Name with "Desk lamp (XL)"'],
  ["Enter Made in China in Origin", 'fill Origin with "Made in China"'],
  ["Enter Made in China in Origin", 'fill China in Origin with "Made"'],
  ["Type hello world into the comment box", 'fill the comment field with "hello world"'],
  ["Enter username admin and password secret", 'fill username with "admin"; fill password with "secret"'],
  ["enter john smith in name and leeds in city", 'fill name with "john smith"; fill city with "leeds"'],
  ["Select Pay on delivery", 'select "Pay on delivery"'],
  ["Select Trinidad and Tobago from Country", 'select "Trinidad and Tobago" from Country'],
  ["Select size M", 'select "M" from size'],
  ["Tick remember this device", "tick remember this device"],
  ["Click Terms and Conditions", "click Terms and Conditions"],
  ["Click the cart icon in the top right corner", "click the cart icon at the top right"],
  ["Verify the message Thank you for your order is displayed", 'the page shows "Thank you for your order"'],
  ["Type Buy milk in the todo field\nThe task Buy milk is not in the list", 'the list does not show "Buy milk"'],
];

test.each(READ)("%j may mean: %s", (spec, meaning) => {
  expect(described(spec)).toContain(meaning);
  for (const steps of read(spec)) Step.array().parse(steps);
});

test.each([
  "Enter a valid password in the Password field",
  "Enter Valid Email in the Email field",
  "Enter Job Title in the Job Title field",
  "Enter password incorrectly",
  "Type Sesame-1 (twice) into Password",
  "Set Due date to next week",
  "The total is correct",
  "The cart shows the correct total",
  "The new issue is displayed",
  "Click on any customer",
])("%j gives no value or name", (line) => expect(described(line)).toEqual([]));

test.each([
  ["Verify the message Card declined is displayed", "stated"],
  ["card declined is displayed", "whole"],
  ["Verify Blue Mug is not displayed", "whole"],
])("the words of %j are %s", (line, bare) => {
  const texts = read(line).flatMap((steps) => steps.filter(({ kind }) => kind === "text"));
  expect(texts).toMatchObject([{ bare }]);
});

test("a line with very many splits is declined", () => {
  expect(read(`Click ${"Save on time for Ann in Leeds and ".repeat(12)}Close`)).toEqual([]);
});

test("no reading drops a negation, a number or an unknown word", () => {
  const line = fc.constantFrom(...READ.map(([spec]) => spec).filter((spec) => !spec.includes("\n")));
  return fuzz(
    fc.property(line, fc.nat(), fc.constantFrom("not", "never", "17", "quuxly"), (text, position, extra) => {
      const words = text.split(" ");
      const changed = words.toSpliced(position % (words.length + 1), 0, extra).join(" ");
      const before = described(text);
      for (const meaning of described(changed)) expect(before, changed).not.toContain(meaning);
    }),
    150,
  );
});

test("lint has three answers", () => {
  const lines = linesOf('Click "Save"\nchange Size to Extra large\nIt all feels right to me, somehow');
  expect(lint([{ lines, data: {}, asides: [] }]).lines).toMatchObject([
    { needsAgent: false, steps: ['click "Save"'] },
    { needsAgent: false, readings: ['fill Size with "Extra large"'] },
    { needsAgent: true },
  ]);
});
