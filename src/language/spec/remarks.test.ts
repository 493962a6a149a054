import { expect, test } from "bun:test";
import { isInstruction } from "../rules/rules";
import { readSpec } from "./read";

const read = (...rows) => readSpec(rows.join("\n"), { file: "a.txt", isInstruction, isReference: () => false })[0];
const linesOf = (draft) => draft.lines.map(({ section, text }) => `${section}: ${text}`);

test("remarks to the tester are notes", () => {
  const draft = read(
    "Staff can read the handbook",
    "Verify that a member of staff can read it.",
    '1. Click "Handbook" (note: it is slow)',
    "",
    "Don't submit the form.",
    "TODO: automate",
  );
  expect(draft.title).toBe("Staff can read the handbook");
  expect(linesOf(draft)).toEqual(['step: Click "Handbook"']);
  expect(draft.asides.filter(({ kind }) => kind === "note")).toHaveLength(4);
});

test("a deed directly above numbered steps is no title, and a note that asks for a check stays", () => {
  const draft = read('Select "Paid" from Status', '1. Click "Go" (note: it should be blue)');
  expect(linesOf(draft)).toEqual(['step: Select "Paid" from Status', 'step: Click "Go" (note: it should be blue)']);
});

test("an account's rows are data", () => {
  expect([...read("Preconditions:", "Username: ada", "Steps:", "1. Log in").data]).toEqual([["Username", "ada"]]);
  expect([...read("Test data: User - ada, Password - x1", "1. Log in").data.keys()]).toEqual(["User", "Password"]);
});

test.each([",", ";", " | "])("a text file may be a table with %p", (separator) => {
  const rows = [
    ["Title", "Steps", "Expected Result"],
    ["Shop", "Go to /shop", "Lamp is shown"],
  ];
  expect(linesOf(read(...rows.map((row) => row.join(separator))))).toEqual([
    "step: Go to /shop",
    "expected: Lamp is shown",
  ]);
});

test("a result that names a deed is checked after the one step that does it", () => {
  const draft = read(
    "1. Click Save",
    "2. Log out",
    "Expected:",
    '- "a" is shown after saving.',
    '- After reload, "b" is shown',
  );
  expect(linesOf(draft)).toEqual([
    "step: Click Save",
    'expected: "a" is shown.',
    "step: Log out",
    'expected: After reload, "b" is shown',
  ]);
});

test("a result that names its step is checked after that step", () => {
  const draft = read(
    '1. Click "A"',
    '2. Click "B"',
    "Expected:",
    '- After step 1: "a" is shown',
    '- After step 2, "b" is shown',
  );
  expect(linesOf(draft)).toEqual([
    'step: Click "A"',
    'expected: "a" is shown',
    'step: Click "B"',
    'expected: "b" is shown',
  ]);
});

test("a row directly below a precondition on its label's row is one too", () => {
  const draft = read(
    "Title: Plans",
    "Preconditions: Ada has an account",
    'A draft "Plan" exists',
    "Steps:",
    "1. Log in",
  );
  expect(linesOf(draft)).toEqual([
    "precondition: Ada has an account",
    'precondition: A draft "Plan" exists',
    "step: Log in",
  ]);
});
