import { describe, expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readLine } from "../sentences";

const read = (line) => readLine(line, { data: {}, remembered: [] });

const READINGS = {
  "there is no console error": [
    "Verify there are no errors in the browser console",
    "No console errors",
    "No console errors have been logged",
    "Check that no console errors occurred",
    "There should not be any console errors",
    "The console has no errors",
    "The browser console should not contain any errors",
    "Console errors should not appear",
    "The page logs no errors to the console",
    "The page loads without console errors",
    "The console is free of errors",
    "I should see no errors in the console",
  ],
  "there is no JavaScript error": [
    "No JavaScript errors occur",
    "The page has no JS errors",
    "The page throws no errors",
    "The console shows no JavaScript errors",
    "The page does not throw any JavaScript errors",
  ],
  "there is no console error; there is no console warning": ["There are no console errors or warnings"],
  "there is no console error; there is no failed request": [
    "There are no console errors and no failed requests",
    "No console errors or failed network requests",
  ],
  "there is no failed request": [
    "No requests failed",
    "No network requests have failed",
    "Verify there are no network errors",
    "All network requests should succeed",
    "The page makes no failed requests",
    "None of the requests fail",
  ],
  'there is no failed request with "/api"': ["No requests to /api fail"],
  "the response's HTTP status is 500": [
    "The response status is 500",
    "The status code should be 500",
    "The server returns a 500 error",
    "The response has status 500",
    "The response status code is 500 Internal Server Error",
  ],
  "the page's HTTP status is 404": [
    "The page returns 404",
    "The page responds with status 404",
    "The page returns a 404 status",
  ],
  "the page has no accessibility violation": [
    "There are no accessibility issues on the page",
    "The page should pass the accessibility checks",
    "No a11y violations are found",
    "axe finds no violations",
  ],
  "the page has no accessibility violation (serious)": [
    "Verify there are no serious or critical accessibility violations",
    "The page should not have any serious accessibility problems",
    "The page has no accessibility violations of serious or critical impact",
    "An accessibility scan reports no serious issues",
  ],
  "the page has no accessibility violation (critical)": ["No critical accessibility issues are reported"],
  "the page has no accessibility violation (WCAG AA)": [
    "The page passes the WCAG AA checks",
    "There are no WCAG level AA violations",
  ],
  "the form has no accessibility violation": ["There are no accessibility violations in the form"],
  'the "Help" link points to "/help"': [
    'The "Help" link should go to "/help"',
    'Verify the link "Help" leads to /help',
    '"Help" links to /help',
    'The "Help" link has the href "/help"',
    'The href of the "Help" link is "/help"',
    'The "Help" link\'s address is /help',
    'There is a "Help" link to /help',
  ],
  'the "Help" link does not point to "/old"': ['The "Help" link no longer points to /old'],
  'the "Name" field is focused': [
    'Focus is on the "Name" field',
    'The focus should return to the "Name" field',
    'The "Name" field has keyboard focus',
    'The "Name" field gets the focus',
  ],
  'the "Name" field is not focused': ['Focus is not in the "Name" field', 'The "Name" field has lost focus'],
  'a PDF is downloaded and does not contain "Draft"': [
    'The downloaded PDF should not contain "Draft"',
    '"Draft" does not appear in the PDF',
  ],
  "the number of rows in the downloaded file is at least 2": ["The exported CSV file contains at least 2 data rows"],
  'the downloaded file has no row with "Bob"': ['The CSV does not contain a row for "Bob"'],
  '"Role" in the last row of the downloaded file is "Admin"': [
    'The last row of the CSV has "Admin" in the "Role" column',
  ],
  'the downloaded file is the same as "a.csv"': [
    "The download matches a.csv",
    'The CSV is identical to the file "a.csv"',
  ],
};

describe.each(Object.entries(READINGS))("%s", (meaning, lines) => {
  test.each(lines)("%s", (line) => expect(read(line)?.map(describeStep).join("; ")).toBe(meaning));
});

test.each([
  "There are console errors",
  "There are not no console errors",
  "There are no errors",
  "There are 2 console errors",
  "There are no new console errors",
  "Not all requests succeed",
  "All requests to /api succeed",
  "The response status is not 500",
  "The page returns 200 results",
  "The page does not pass the accessibility audit",
  'Click the "Help" link and verify it goes to /help',
  "The page meets WCAG AA",
  "The CSV does not have 3 rows",
  'The PDF contains "A" or "B"',
  'Every row of the CSV does not have "Paid" in the "Status" column',
])("%s is not read as another check of these", (line) => {
  const kinds = read(line)?.map(({ kind }) => kind) ?? [];
  expect(kinds.join()).not.toMatch(/trouble|violation|href|status|download|fileLength|csv/);
});

test("where a link that was just clicked leads is not its address", () =>
  expect(read('Click "Help". The "Help" link leads to /help')).toBeUndefined());
