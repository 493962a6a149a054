import { expect, test } from "bun:test";
import fc from "fast-check";
import { fuzz } from "../../../tests/support/fuzz";
import { Step } from "../../model/step";
import { ACTION_FORMS, CHECK_FORMS } from "./forms/all";
import { readingsOfTest } from "./rules";

const readingOf = (text) => readingsOfTest({ data: {}, lines: [{ file: "a.txt", line: 1, section: "step", text }] })[0];
const read = (text) => readingOf(text).steps;
const readingsOf = (text) => readingOf(text).readings ?? [read(text)].filter(Boolean);
const wordsOf = (text) => text.match(/"[^"]*"|\S+/g);
const EXAMPLES = Object.values({ ...ACTION_FORMS, ...CHECK_FORMS })
  .flat()
  .flatMap(({ examples }) => examples)
  .filter(read);
const COMPOSED = [
  'The user has clicked the "Save" button',
  'When "Save" is clicked',
  'Enter "x" in both Password and Confirm Password',
  'Enter a valid email "a" in the Email field',
  'Fill in the following details: Name: "Ada", City: "Leeds"',
  "Leave the Name and City fields empty",
  'Set "Quantity" to 2 in the dialog',
  'Find the "Lamp" row and click "Edit"',
  'When I click "Save", the system should display "Saved" to the user',
  'User is able to see the "Edit" and "Delete" buttons',
  'An error has appeared under the Name field saying "Required"',
  'The dialog opens with an "OK" button',
  'The list shows "A" instead of "B"',
  'The new task "A" is added to the list',
  '"Lamp" is listed with status "Active"',
  "Verify Save button disabled",
  "The system redirects the user to /home",
  "An error message should appear",
];
// A purpose ("… to save the changes") only describes, so its words may be any.
const example = fc.oneof(
  fc.constantFrom(...EXAMPLES.filter((line) => !line.includes(" to save "))),
  fc.constantFrom(...COMPOSED),
);
const word = fc.constantFrom(...new Set(EXAMPLES.flatMap(wordsOf)));

function inserted(line, position, extra) {
  const words = wordsOf(line);
  return words.toSpliced(position % (words.length + 1), 0, extra).join(" ");
}

test("any line is declined or gives valid steps", () => {
  const noise = fc.oneof(
    word,
    fc.string({ unit: "grapheme", maxLength: 4 }),
    fc.constantFrom(...`"'\`*{}\\,.`, "{{a}}"),
  );
  const line = fc.oneof(
    fc.array(noise, { maxLength: 12 }).map((words) => words.join(" ")),
    fc.tuple(example, fc.nat(), noise).map((parts) => inserted(...parts)),
  );
  return fuzz(
    fc.property(line, (text) => void Step.array().array().parse(readingsOf(text))),
    300,
  );
});

test("a word that the rules do not know is never dropped", () =>
  fuzz(
    fc.property(example, fc.nat(), fc.constantFrom("quuxly", '"quuxly"'), (line, position, unknown) => {
      const text = inserted(line, position, unknown);
      for (const steps of readingsOf(text)) expect(JSON.stringify(steps), text).toContain("quuxly");
    }),
    200,
  ));

test.each([
  ["a negation", ["not", "never", "no", "don't"]],
  ["a number", ["7", "seven", "7th", "$7"]],
])("%s never leaves a line's claims the same", (_, extras) =>
  fuzz(
    fc.property(example, fc.nat(), fc.constantFrom(...extras), (line, position, extra) => {
      const text = inserted(line, position, extra);
      expect(readingsOf(text), text).not.toContainEqual(read(line));
    }),
    200,
  ),
);

test.each([
  `Verify ${"a, b and c with d after ".repeat(7)}is shown`,
  `${"When I click A on the B page, ".repeat(6)}so`,
  `Enter ${'"a" (e.g., "b") in c, '.repeat(50)}or not`,
  `${"in the dialog ".repeat(200)}go on`,
])("a line with very many ways to be cut comes to an end", (text) => {
  for (const steps of readingsOf(text)) Step.array().parse(steps);
});

test("quoted text is a value, whatever words it holds", () => {
  const plain = word.filter((text) => !/["`*{}\\]/.test(text));
  return fuzz(
    fc.property(fc.array(plain, { minLength: 1, maxLength: 8 }), (words) => {
      const text = words.join(" ");
      const steps = read(`Type "${text}" into the Notes field and verify "${text}" is shown`);
      expect(steps).toMatchObject([
        { kind: "fill", value: [text] },
        { kind: "text", text: [text] },
      ]);
    }),
    300,
  );
});
