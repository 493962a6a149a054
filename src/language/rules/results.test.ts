import { expect, test } from "bun:test";
import { describeStep, Step } from "../../model/step";
import { readingsOfTest } from "./rules";

/** Each reading of the last line. A line that starts with "=" is an expected result. */
function read(spec) {
  const lines = spec.split("\n").map((text) => ({
    file: "a.txt",
    line: 1,
    section: text.startsWith("=") ? "expected" : "step",
    text: text.replace(/^= /, ""),
  }));
  const { steps, readings = [] } = readingsOfTest({ lines, data: {} }).at(-1);
  return Step.array()
    .array()
    .parse(steps ? [steps] : readings);
}
const described = (spec) => read(spec).map((steps) => steps.map(describeStep).join("; "));

test.each([
  ["Enter Quantity as 5", 'fill Quantity with "5"'],
  ['Enter "Quantity" as "5"', 'fill "Quantity" with "5"'],
  ["Enter City as Leeds", 'fill City with "Leeds"'],
  ["Enter Leeds as City", 'fill City with "Leeds"'],
  ["= The top bar says Garden, not Shed", 'the header shows "Garden"; the header does not show "Shed"'],
  ["= Neither Desk lamp nor Brush is shown", 'the page does not show "Desk lamp"; the page does not show "Brush"'],
  ['= "Lamp" is gone while "Brush" remains', 'the page does not show "Lamp"; the page shows "Brush"'],
  ["= Lamp is gone from the list and Brush remains", 'the list does not show "Lamp"; the Brush text is shown'],
  ['Click "Save". -> "Saved"', 'click "Save"; the page shows "Saved"'],
  ["= The orders list opens at /orders", 'the URL must be "/orders"'],
  ["= The Rent invoice is visible", "the Rent row is shown"],
  ["= No row for May 2031", "the May 2031 row is not shown"],
  [
    '= The "Edit" form opens with Lamp in the Name field',
    'the "Edit" form is shown; the Name field in the "Edit" form must be "Lamp"',
  ],
  ["= The dialog opens with an empty Name field", "the dialog is shown; the Name field in the dialog must be empty"],
  ["= Each row has a Send reminder button", 'every row has the "Send reminder" button'],
])("%j may mean: %s", (spec, meaning) => expect(described(spec)).toContain(meaning));

test.each([
  ['= The "Lamp" photo is shown', 'the page shows "Lamp"'],
  ['= The "Lamp" discount is not shown', 'the page does not show "Lamp"'],
  ['Type "Milk" into "Name"\nPress Enter\n= It is shown', 'the page shows "Name"'],
  ['Click "Settings"\n= It is displayed', 'the page shows "Settings"'],
  ['= The page does not reload and shows "A"', 'the page does not show "A"'],
  ['= "A" and "B" are not both shown', 'the page does not show "A"; the page does not show "B"'],
  ["= The top bar says Garden, not Shed", 'the header shows "Garden"; the header must not be "Shed"'],
  ["= Order confirmation is shown", 'the page shows "Order" as a success message'],
  ["= Password reset message is displayed", 'the page shows "Password reset"'],
  ["= Welcome message with the user name is displayed", 'the page shows "user name"'],
  ["= The Rent invoice is not visible", "the Rent row is not shown"],
  ["= The Save button is displayed at /login", 'the URL must be "/login"'],
  ["Enter 5 or 6 in Quantity", 'fill Quantity with "5 or 6"'],
  ['Click "Save" to display the error message', 'click "Save"'],
])("%j does not mean: %s", (spec, meaning) => expect(described(spec)).not.toContain(meaning));

test.each([
  "Verify Milk is never shown",
  "= The message Saved is displayed for 3 seconds",
  "= The status is Pending until approved",
  "= The Rent invoice is visible",
])("%j states no text whose absence would fail", (spec) =>
  expect(
    read(spec)
      .flat()
      .map(({ bare }) => bare),
  ).not.toContain("stated"),
);
