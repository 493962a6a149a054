import { describe, expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readTest } from "../rules";

function read(spec) {
  const lines = spec.split("\n").map((text) => ({ file: "a.txt", line: 1, text, section: "step" }));
  return readTest({ lines, data: {} }).map((steps) => steps?.map(describeStep).join("; "));
}
const TASKS = 'Remember the "Tasks" list\n';
const SINCE = 'since {{Tasks}}, the items in the "Tasks" list';

const WORDINGS = {
  'every product shows "In stock"': [
    'Verify that each product should display "In stock"',
    'All of the products show the text "In stock"',
    'The products all say "In stock"',
    '"In stock" is shown for every product',
    'Every product in the list has an "In stock" badge',
  ],
  'every product card is "in stock"': ["All product cards are in stock"],
  'every result shows "lamp"': ['All search results contain "lamp"'],
  'every row has a Status that is "Open"': [
    'Every row has "Status" "Open"',
    'All rows in the table have the Status "Open"',
    'Each row should have a "Status" of "Open"',
    'Every row has "Open" in the "Status" column',
    'In every row, "Status" is "Open"',
    'The "Status" of every row is "Open"',
    `Every row's Status is "Open"`,
    'All values in the "Status" column are "Open"',
    'The "Status" column contains only "Open"',
    'The "Status" column is "Open" in every row',
    'Only rows with Status "Open" are listed',
  ],
  'every row in the "Orders" table is "Open" or "Paid"': ['Every row of the "Orders" table is "Open" or "Paid"'],
  'every row on this page shows "A"': ['Every row on this page shows "A"', 'All visible rows contain "A"'],
  'every row shows "A"; every row shows "B"': ['Every row shows "A" and "B"'],
  'no row shows "Failed"': [
    'None of the rows contain "Failed"',
    'Each row does not show "Failed"',
    'There are no rows with "Failed"',
  ],
  'no product has the "Buy" button': ['No product has a "Buy" button'],
  'some order shows "Late"': ['At least one order shows "Late"', 'Some of the orders show "Late"'],
  "every item has a price that is less than $50": ["Every price is under $50", "All prices are less than $50"],
  "every product is at most $50": ["No product costs more than $50", "Every product costs $50 or less"],
  "every product is at least $5; every product is at most $9": ["Every product costs between $5 and $9"],
  'every product has a name that shows "a"': ['Every product name contains "a"'],
  'the number of products is exactly 4; every product shows "New"': ['All 4 products show "New"'],
  'the number of rows of which each has a Status that is "Open" is exactly 2': ['Exactly 2 rows have Status "Open"'],
  "the number of products is exactly 4": [
    "There are 4 products",
    "Exactly four products are listed",
    "There should be 4 products in the list",
    "The page lists 4 products",
  ],
  "the number of products on this page is at least 3": ["At least 3 products are shown", "I see 3 or more products"],
  "the number of products is exactly 0": ["There are no products"],
  'the only items are "A", "B"': [
    'Only "A" and "B" are listed',
    'Verify the list contains exactly "A" and "B"',
    'The page shows "A" and "B" and nothing else',
    'I should see only "A" and "B"',
  ],
  'the only rows are "A", "B"': [
    'The table lists only "A" and "B"',
    '"A" and "B" are the only rows',
    'Only the "A" and "B" rows are shown',
  ],
  "the products are sorted by price, ascending": [
    "The products are sorted by price, lowest first",
    "Products should be ordered by price from low to high",
    "The products are sorted by price (low to high)",
    "The product list is sorted in ascending order of price",
    "The products are listed cheapest first",
    "The products are sorted from lowest to highest price",
    "The products are sorted by ascending price",
    "The product prices are in ascending order",
  ],
  "the posts are sorted by date, descending": [
    "The posts are sorted by date, newest first",
    "The posts are listed newest first",
  ],
  "the results are sorted by name, descending": [
    "The results are sorted by name Z-A",
    "The results are in reverse alphabetical order",
  ],
  'the 1st product is "Apron"': ['The first product is "Apron"'],
  'the last product has a price that is "$9"': ["The price of the last product is $9"],
  'the "Brush" row has a Status that is "Open"': ['The cell in row "Brush" and column "Status" is "Open"'],
  [`${SINCE} have gained only "Milk"`]: [
    `${TASKS}The "Tasks" list has gained only "Milk"`,
    `${TASKS}Only "Milk" has been added to the list`,
    `${TASKS}Verify "Milk" was added to the "Tasks" list and nothing else changed`,
  ],
  [`${SINCE} have lost only "Milk"`]: [`${TASKS}Only "Milk" was removed from the "Tasks" list`],
  [`${SINCE} are 1 more`]: [`${TASKS}The "Tasks" list has one more item than before`, `${TASKS}There is one more task`],
  [`${SINCE} are unchanged`]: [`${TASKS}The list has not changed`],
  "since {{rows}}, the rows are 2 fewer": ["Remember the number of rows\nThe number of rows has gone down by 2"],
};

describe.each(Object.entries(WORDINGS))("%s", (meaning, wordings) => {
  test.each(wordings)("%s", (spec) => expect(read(spec).at(-1)).toBe(meaning));
});

test("what is remembered is a collection once a later line speaks of its items", () => {
  expect(read("Remember the points")).toEqual(["remember points as {{points}}"]);
  expect(read('Remember the orders\nThe orders have gained only "A"')[0]).toBe("remember the orders as {{orders}}");
});

test.each([
  'Not every row shows "Open"',
  'Some rows do not show "Open"',
  'No row does not show "Open"',
  'No row shows "A" and "B"',
  'Every other row shows "Open"',
  'Every row except the first shows "Open"',
  "No product is sold out",
  "All products are displayed",
  "All fields are empty",
  "There are not 4 products",
  "There are 2 errors",
  'At least one row shows "A" and is "B"',
  "There are 4 selected products",
  "The products are not sorted by price",
  "The products are sorted by price and name",
  'Only "A" or "B" is listed',
  'The "Tasks" list has gained only "Milk"',
  `${TASKS}The "Tasks" list has not gained "Milk"`,
  `${TASKS}The "Tasks" list has one more overdue task`,
  `${TASKS}The "Notes" list has gained only "Milk"`,
])("%s is declined", (spec) => expect(read(spec).at(-1)).toBeUndefined());

test("a collection is compared with another only where the line tells them apart", () => {
  const [, late, except, plus] = read(`${TASKS}The rows with "Status" "Late" match those in the "Tasks" list
    The "Tasks" list is unchanged apart from "Milk"
    The "Tasks" list should be equal to the initial list plus "Milk"`);
  expect(late).toBe('the rows of which each has a Status that is "Late" are those of {{Tasks}}');
  expect(except).toBe(`${SINCE}, but for "Milk", are unchanged`);
  expect(plus).toBe(`${SINCE} have gained only "Milk"`);
  for (const line of [
    'The "Price" column equals the "Cost" column',
    'The rows match those in the "Late" table',
    'The "A" list does not have the same items as the "B" list',
    'The "A" list has the same number of items as the "B" list',
  ])
    expect(read(line)[0] ?? "").not.toContain("are those of");
});
