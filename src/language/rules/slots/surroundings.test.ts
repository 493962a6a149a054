import { expect, test } from "bun:test";
import { describeStep, type Step } from "../../../model/step";
import { isAskedFor } from "../asked-settings";
import { readLine } from "../sentences";

const stepsOf = (line: string) => readLine(line, { data: {}, remembered: [] }) ?? [];
const read = (line: string) => stepsOf(line).map(describeStep).join("; ");

test.each([
  ["Set the viewport to 375 x 667", "resize the window to 375 × 667"],
  ["I resize the browser window to 800 by 600 pixels", "resize the window to 800 × 600"],
  ["Use a 1024×768 screen", "resize the window to 1024 × 768"],
  ["Set the window width to 500px", "resize the window to a width of 500"],
  ["Use a phone-sized screen", "resize the window to 390 × 664"],
  ["Use a mobile viewport (375x812)", "resize the window to 375 × 812"],
  ["On a tablet, go to /cart", "emulate iPad Mini; open /cart"],
  ["Set the date and time to 2031-03-01 09:00", "set the clock to 2031-03-01T09:00"],
  ["Grant clipboard access", "grant the permission for clipboard-read"],
  ['The clipboard does not end with "x"', 'the clipboard does not end with "x"'],
  ["Switch to mobile view", "resize the window to 390 × 664"],
  ["Given I am on a mobile device", "emulate iPhone 13"],
  ['Emulate "Pixel 7"', "emulate Pixel 7"],
  ["Set the color scheme to dark", "prefer the dark colour scheme"],
  ["Emulate light mode", "prefer the light colour scheme"],
  ["The system prefers dark mode", "prefer the dark colour scheme"],
  ["Set the system time to March 1st, 2031 at 9:30 pm", "set the clock to 2031-03-01T21:30"],
  ['Set the clock to "2031-03-01T09:00:00Z"', "set the clock to 2031-03-01T09:00:00Z"],
  ["Set the clock to noon on 1 March 2031", "set the clock to 2031-03-01T12:00"],
  ["Pretend it is 23:59", "set the clock to 23:59"],
  ["Set the browser date to 3 days from today", "set the clock to {{today+3}}"],
  ["Freeze time", "freeze the clock at now"],
  ["Fast-forward 1 hour and 30 minutes", "advance the clock by 90 minutes"],
  ["Move the clock forward by half an hour", "advance the clock by 30 minutes"],
  ["When 2 days have passed", "advance the clock by 2 days"],
  ["Skip ahead 45s", "advance the clock by 45 seconds"],
  ['The clipboard should not contain "x"', 'the clipboard does not contain "x"'],
  ['Verify "x" was copied to the clipboard', 'the clipboard contains "x"'],
  ['The copied text is "x"', 'the clipboard is "x"'],
  ["The clipboard is not empty", "the clipboard is not empty"],
  ["Delete all cookies", "clear cookies"],
  ["Clear localStorage and sessionStorage", "clear local storage, session storage"],
  ["Clear the browser's cookies and reload the page", "clear cookies; reload the page"],
  ["Wipe all site data", "clear cookies, local storage, session storage, databases, caches"],
  ["Grant camera and microphone access", "grant the permission for camera; grant the permission for microphone"],
  ["Block location access", "deny the permission for geolocation"],
  ["Set my geolocation to latitude 33.87 S and longitude 151.21 E", "set the location to -33.87, 151.21"],
  ["Set the location to Paris (48.86, 2.35)", "set the location to 48.86, 2.35"],
])("%s", (line, meaning) => expect(read(line)).toBe(meaning));

test.each([
  "Switch to dark mode",
  "Set the time to 09:00",
  "Set the date to 2031-03-01",
  "Set the clock to 2031-02-30",
  "Set the clock to 03/04/2031",
  "Set the clock to 25:00",
  "Set the location to Berlin",
  "Set the location to 91, 0",
  "Resize the window to 5x5",
  "Emulate an iPhone 99",
  'Clear "Cookies"',
  "Do not clear cookies",
  "Copy the link to the clipboard",
])("%s sets nothing in the browser", (line) =>
  expect(read(line)).not.toMatch(/^(prefer|set the|resize|emulate|clear (c|l)|put)/),
);

test.each([
  ["Clear cookies", "get rid of my cookies", true],
  ["Clear cookies", "log out", false],
  ["Clear cookies", "accept the cookies", false],
  ["Advance the clock by 30 minutes", "half an hour goes by on the clock", true],
  ["Advance the clock by 30 hours", "30 minutes later", false],
  ["Advance the clock by 30 minutes", "let the session expire", false],
  ["Set the clock to 2031-03-02", "make believe it is 1 March 2031", false],
  ['Put "x" on the clipboard', "copy the link to the clipboard", false],
  ["Use the dark colour scheme", "switch to dark mode", false],
])("%s for the deed «%s»: %p", (line, words, isAsked) =>
  expect(isAskedFor(stepsOf(line)[0] as Step, words)).toBe(isAsked),
);
