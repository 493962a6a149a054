import { expect, test } from "bun:test";
import fc from "fast-check";
import { fuzz } from "../../../../tests/support/fuzz";
import { describeStep, Step } from "../../../model/step";
import { readingsOfTest } from "../rules";
import { tokenise } from "../tokens";
import { statementOf } from "./statement";

/** Each reading of the last line as facts. It is an expected result. */
function restated(spec) {
  const lines = spec
    .split("\n")
    .map((text, at, all) => ({ file: "a.txt", line: 1, text, section: at === all.length - 1 ? "expected" : "step" }));
  const readings = Step.array()
    .array()
    .parse(readingsOfTest({ lines, data: {} }).at(-1).restated ?? []);
  return readings.map((steps) => steps.map(describeStep).join("; "));
}

test.each([
  ["Lamp is listed, owned by Ada, 24.00", '"Lamp" is listed and shows owned by "Ada", "24.00"'],
  ["Ada shows in the sidebar with a balance of 0.00", '"Ada" is shown in the sidebar and shows balance "0.00"'],
  ["Status: Open", 'the page shows just Status "Open"'],
  ["Lamp is at the top and Brush at the bottom", '"Lamp" is listed 1st; "Brush" is listed last'],
  ["Pride and Prejudice is the first result", '"Pride and Prejudice" is listed 1st'],
  ["I see three orders, one of them Lamp", 'the page lists exactly 3 orders, among them "Lamp"'],
  ["The Lamp row has no Delete button", '"Lamp" is listed and does not show "Delete" as a link or button'],
  [
    '"Lamp" is the only result. Its status is "Open"',
    'the page lists exactly 1 items, among them "Lamp"; "Lamp" is shown and shows just status "Open"',
  ],
  ["An error tells me that the name is taken", 'the page shows the gist of "the name is taken" as an error'],
  ["I see these orders, using the table [No | Item] [1 | Lamp]", '"Lamp" is listed and shows No "1"'],
  [
    "The table has a Lamp row, owned by Ada, with status Open, 24.00",
    '"Lamp" is listed in the list and shows owned by "Ada", status "Open", "24.00"',
  ],
  ['All six orders are back, including "Lamp"', 'the page lists exactly 6 orders, among them "Lamp"'],
  ['"QA" is listed and shows "1 user"', 'the page shows "QA" as listed; "QA" is listed and shows "1 user"'],
  ["Lamp is under Work in progress", '"Lamp" is shown in the Work in progress'],
  ['There is exactly one comment\nIt says "Hi"', 'the page lists exactly 1 comments, each with "Hi"'],
  ["Lamp is listed\nThere are no other rows", 'the page lists exactly 1 items, among them "Lamp"'],
  [
    "The list starts with Lamp and ends with Brush",
    '"Lamp" is listed 1st in the list; "Brush" is listed last in the list',
  ],
  ["Lamp is now called Torch", 'the page shows "Torch" as a heading; "Lamp" is not listed'],
  ["The Delete link is not visible to the user", '"Delete" as a link or button is not shown'],
])("%j is read by its parts", (spec, meaning) => expect(restated(spec)[0]).toBe(meaning));

test.each([
  "The total is correct",
  "Search results are displayed",
  "Completed tasks are not listed",
  "Verify the date and bookmarks",
  "Lamp is never listed",
  "Lamp is assigned to me",
  "Only Admins are listed",
  "Lamp or Brush is listed",
  "Both Desk lamp and Paint brush are removed",
])("%j is no fact", (spec) => expect(restated(spec)).toEqual([]));

test.each(["Get hold of a lamp", "Show Lamp and Brush", "Keep Lamp in the list"])("the step %j is no fact", (text) => {
  const [{ restated }] = readingsOfTest({ lines: [{ file: "a.txt", line: 1, section: "step", text }], data: {} });
  expect(restated).toBeUndefined();
});

test.each([
  "Lamp is listed in the sidebar with status Open",
  "The table shows Lamp and Brush in that order",
  "Ada's balance is 5.00",
  "Two orders are listed: Lamp and Brush",
])("no word that is put into %j is dropped", (line) => {
  const [words, own] = [line.split(" "), restated(line)];
  expect(own).not.toEqual([]);
  for (const extra of ["not", "7", "quux"])
    for (const at of words.keys()) {
      const text = words.toSpliced(at + 1, 0, extra).join(" ");
      expect(restated(text)[0], text).not.toBe(own[0]);
    }
});

test("what follows a reason is still expected", () => {
  const text = "Milk is listed because it is open, and Eggs is not";
  const [read] = readingsOfTest({ lines: [{ file: "a.txt", line: 1, section: "expected", text }], data: {} });
  expect(read.restated[0]).toMatchObject([{ isListed: true }, { isListed: true, not: true }]);
});

test.each([
  "The order is Mug, Jug, Fix contact form",
  "Tasks are in this order: Mug, Jug, status Open",
  'The order is "Mug", "Jug", the rest',
])("%j leaves no name out of its order", (line) => {
  for (const reading of restated(line)) expect(reading.match(/ before /g), reading).toHaveLength(2);
});

test("any run of a statement's words is read or declined", () => {
  const words = fc.constantFrom(
    ..."the a its it no not only both and , : ( ) | is are shows has listed reads first row rows list page field".split(
      " ",
    ),
    ...`Lamp Ann's "Open" 2 $5.00 x status tags buttons in on of for by with as order same new between below`.split(
      " ",
    ),
  );
  const context = { data: {}, remembered: [], loose: { known: [] } };
  return fuzz(
    fc.property(fc.array(words, { maxLength: 8 }), (line) => {
      Step.array()
        .array()
        .parse(statementOf(tokenise(line.join(" ")), true, context)?.readings ?? []);
    }),
    300,
  );
});
