import { describe, expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readTest } from "../rules";

function read(spec) {
  const lines = spec.split("\n").map((text) => ({ file: "a.txt", line: 1, text, section: "step" }));
  return readTest({ lines, data: {} }).at(-1);
}
const described = (spec) => read(spec)?.map(describeStep).join("; ");
const readAs = (meaning, lines, before = "") =>
  test.each(lines)(`%s`, (line) => expect(described(before + line)).toBe(meaning));

describe("formulas", () => {
  readAs('"Total" is exactly "Net" plus "Tax"', [
    'Verify that "Total" is "Net" + "Tax"',
    '"Total" should be equal to the sum of "Net" and "Tax"',
    'The sum of "Net" and "Tax" must equal "Total"',
    '"Net" and "Tax" add up to "Total"',
    '"Total" = "Net" + "Tax"',
    '"Total" is "Net" and "Tax" added together',
    'The "Total" amount matches the value of "Net" plus the value of "Tax"',
  ]);
  readAs('"Net" is exactly the sum of "Amount" of each row', [
    '"Net" equals the total of the "Amount" column',
    'Check that the "Amount" column sums to "Net"',
    '"Net" is the sum of all values in the "Amount" column',
    'The values in the "Amount" column add up to "Net"',
    '"Net" shows the sum of the Amount column',
    '"Net" is the sum of the "Amount" of every row',
    '"Net" equals sum("Amount")',
  ]);
  test.each([
    ["The total is the subtotal minus the discount", "total is exactly subtotal minus discount"],
    ['"A" is "B" plus "C" times 2', '"A" is exactly "B" plus ("C" times 2)'],
    ['"A" is ("B" + "C") * 2', '"A" is exactly ("B" plus "C") times 2'],
    ['"A" is "B" minus "C" plus "D"', '"A" is exactly ("B" minus "C") plus "D"'],
    ['"A" is the sum of "B", "C" and "D"', '"A" is exactly "B" plus "C" plus "D"'],
    ['"A" is 20 percent of the sum of "B" and "C"', '"A" is exactly 20% times ("B" plus "C")'],
    ['"A" is $5 less than "B"', '"A" is exactly "B" minus $5'],
    ['"A" is twice "B"', '"A" is exactly 2 times "B"'],
    ["The total is the sum of the item prices", 'total is exactly the sum of "price" of each row'],
    ['"A" is the sum of the prices of all products', '"A" is exactly the sum of "price" of each product'],
    ['"A" is the sum of the "B" column in the "C" table', '"A" is exactly the sum of "B" of each row in the "C" table'],
    ['"A" is the sum of the "B" column plus "C"', '"A" is exactly the sum of "B" of each row plus "C"'],
    ['"A" is the sum of "B" times "C" in each row', '"A" is exactly the sum of "B" times "C" of each row'],
    ['The sum of the "B" column is more than $5', '$5 is fewer than the sum of "B" of each row'],
    ['"A" is not less than "B"', '"A" is at least "B"'],
    ['"A" is greater than or equal to 1,000', 'the number in "A" is at least 1,000'],
    ['"A" is under $20', 'the number in "A" is fewer than $20'],
    ['Remember "A" as old\n"A" equals old plus "B"', '"A" is exactly {{old}} plus "B"'],
    ['Remember "A"\n"A" is the previous "A" minus 2', '"A" is exactly {{A}} minus 2'],
    ['Note the value of "A"\n"A" has dropped by the "B"', '"A" is exactly {{A}} minus "B"'],
    ["Remember the tax\nThe total is the net plus the tax", "total is exactly net plus tax"],
    ['"Total" equals "Subtotal"', '"Total" must be "Subtotal"'],
  ])("%s", (line, meaning) => expect(described(line)).toBe(meaning));
});

describe("changes", () => {
  const before = 'Remember "Open"\nClick "Add"\n';
  readAs(
    '"Open" has gone up by 1',
    [
      'Verify "Open" increased by one',
      '"Open" should have increased by exactly 1',
      '"Open" is incremented by 1',
      '"Open" has been increased by 1',
      '"Open" is 1 more than before',
      '"Open" is one higher than it was',
      '"Open" is now up by 1',
      'The "Open" count goes up by 1',
      'The number of "Open" has risen by 1',
      "The count went up by 1",
      '"Open" has gone up 1',
      '"Open" is one more',
    ],
    before,
  );
  readAs(
    '"Open" has gone down',
    ['"Open" has dropped', '"Open" is lower than before', '"Open" should decrease'],
    before,
  );
  readAs('"Open" has not gone down', ['"Open" has not dropped', '"Open" is not lower than before'], before);
  readAs(
    '"Open" has stayed the same',
    ['"Open" has not changed', '"Open" remains the same', '"Open" did not change', '"Open" is the same as before'],
    before,
  );
  readAs('"Open" has changed', ['"Open" is different from before', '"Open" is not the same as before'], before);
  test("a bound is kept", () => expect(described('"A" grew by more than 5%')).toBe('"A" has gone up by more than 5%'));
  test.each([
    ['Remember "A" as first\n"A" has gone up', "first"],
    ["Remember the number of open issues\nThe number of open issues has gone up by 1", "open issues"],
    ["Note the current balance\nThe balance has decreased by $5", "balance"],
    ["Remember the cart count\nThe cart count has gone up by 1", "cart count"],
    ['Remember "A" in the "X" row\n"A" in the "Y" row has gone up', undefined],
  ])("%j compares with %s", (spec, name) => expect(read(spec)[0].since?.[0].variable).toBe(name));
});

describe("days", () => {
  readAs('fill "Due" with "{{today+14}}"', [
    'Set "Due" to two weeks from now',
    'Enter a date 14 days in the future into "Due"',
    'Fill in "Due" with today + 14 days',
    'Set "Due" to today+14',
    'Choose the date 13 days after tomorrow for "Due"',
  ]);
  test.each([
    ['"Due" should be the day after tomorrow', "a date on {{today+2}}"],
    ['Verify "Due" shows the date 3 days ago', "a date on {{today-3}}"],
    ['"Due" is in a month', "a date on {{today+1m}}"],
    ['"Due" is not today', "no date on {{today}}"],
    ['"Due" is not in the past', "a date on or after {{today}}"],
  ])("%s", (line, meaning) => expect(described(line)).toBe(`"Due" shows ${meaning}`));
});

test.each([
  '"A" is not "B" plus "C"',
  '"A" is not between 1 and 5',
  '"A" is about "B" plus "C"',
  '"A" is "B" plus "C", times 2',
  '"A" is the sum of the "B" column except the last row',
  '"A" is the sum of the selected rows',
  '"A" has gone up by 1 or 2',
  '"A" has gone up to 5',
  '"A" never goes down',
  'The "Password" is at least 8 characters',
  "The layout changes",
  "The server goes down",
  '"Due" is 5 working days from today',
  '"Due" is within 7 days from today',
  '"Due" is Today',
  '"Score" is 3 - 1',
  '"Total" is below "Tax"',
])("%s is no check of a figure or a date", (line) => {
  for (const { kind } of read(line) ?? []) expect(kind).not.toMatch(/^(formula|change|date|amount)$/);
});
