import { expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readTest } from "../rules";

function described(text) {
  const [steps] = readTest({ lines: [{ file: "a.txt", line: 1, text, section: "step" }], data: {} });
  return steps?.map(describeStep).join("; ");
}

const READINGS = {
  'the "Pay" button is blue': [
    'Verify that the "Pay" button is blue',
    'The "Pay" button should be coloured blue.',
    'The color of the "Pay" button is "Blue"',
    'The "Pay" button has turned blue',
    'The "Pay" button must be blue in colour',
    'The "Pay" button has a blue colour',
  ],
  'the "Pay" button is not dark green': [
    'The "Pay" button is no longer dark green',
    `The "Pay" button isn't dark-green`,
  ],
  'the background of the "Pay" button is red': [
    `The "Pay" button's background is red`,
    'The "Pay" button should have a red background',
    'The background colour of the "Pay" button is red',
    'The "Pay" button has a background color of red',
  ],
  'the text of the "Pay" link is rgb(1, 2, 3)': ['The "Pay" link has the text colour rgb(1, 2, 3)'],
  'the "Saved" text is green': ['Verify "Saved" is shown in green', 'The "Saved" badge is green'],
  'the page shows "Late" as an error; the "Late" text is red': ['The error message "Late" appears in red'],
  "the error message is red": ["The error message is displayed in red"],
  "the background of the page is white": ["The page background is white", "The page has a white background"],
  'the "Go" button is below the Date field': [
    'The "Go" button should appear underneath the Date field',
    'Check that the "Go" button is positioned under the Date field',
    'The "Go" button sits below the Date field',
  ],
  'the "Go" button is not below the Date field': ['The "Go" button should not be below the Date field'],
  'the "Go" button is directly above the footer': ['The "Go" button is right above the footer'],
  'the "Go" button is to the right of the "No" button': [
    'The "Go" button is displayed to the right of the "No" button',
    'The "Go" button is right of the "No" button',
  ],
  'the "Go" button is beside the "No" button': [
    'The "Go" button is next to the "No" button',
    'The "Go" button and the "No" button are side by side',
  ],
  'the "Go" button is above the "A" link; the "Go" button is below the "B" link': [
    'The "Go" button is above the "A" link and below the "B" link',
  ],
  'the "A" text is to the left of the "B" text': ['"A" is on the left of "B"'],
  'the "New" text is inside the "Lamp" card': ['The "New" badge is inside the "Lamp" card'],
  "the page does not scroll sideways": [
    "The page should not scroll horizontally",
    "Verify there is no horizontal scrollbar",
    "The page has no horizontal scroll",
    "The page doesn't have a horizontal scroll bar",
    "No horizontal scrolling is needed",
    "There should be no sideways scrolling on the page",
    "The page cannot be scrolled sideways",
    "The page fits the screen without horizontal scrolling",
    "The page never scrolls sideways",
    "I do not need to scroll horizontally",
  ],
  "the table scrolls sideways": ["The table scrolls horizontally"],
  "the page does not overflow sideways": ["The page is not wider than the viewport", "Nothing overflows horizontally"],
  "no image in the page is broken": [
    "No images are broken",
    "No image on the page is broken",
    "The page has no broken images",
    "There should not be any broken images",
    "None of the images are broken",
    "Verify no broken images are shown",
  ],
  "every image in the page has loaded": ["All images load correctly", "Every image on the page has loaded"],
  "the page looks like the approved screenshot": [
    "The page should match the approved screenshot",
    "Verify the page matches its baseline",
    "The page looks the same as the reference image",
    "The screenshot of the page matches the baseline",
  ],
  'the form looks like the approved screenshot "login", ignoring the "Clock" text and the footer': [
    'The form matches the "login" screenshot, ignoring "Clock" and the footer',
  ],
  // These are about values, order and what is listed where.
  'Team must be "Red"': ["The Team is Red"],
  '"Team" must be "red"': ['"Team" is "red"'],
  '"Tax", "Total" come in this order from the top down': ['"Total" is below "Tax"'],
  'the "Open" section shows "Mug"': ['"Mug" is under "Open"'],
};

test.each(Object.entries(READINGS))("%s", (step, lines) => {
  expect(lines.map((line) => [line, described(line)])).toEqual(lines.map((line) => [line, step]));
});

test.each([
  'The "Pay" button is blue or green',
  'The "Pay" button is bright blue',
  'The "Colour" dropdown is blue',
  'The "Go" button is 20 px below the Date field',
  'The "Go" button is above the fold',
  "The page does not scroll vertically",
  "Not all images load",
  "Some images are broken",
  "The page does not match the approved screenshot",
])("declines: %s", (line) => expect(described(line)).toBeUndefined());
