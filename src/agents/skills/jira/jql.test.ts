import { expect, test } from "bun:test";
import { bind } from "./jql";

test.each([
  ["status = ? AND labels IN (?, ?)", ["To Do", "a?", "$&"], 'status = "To Do" AND labels IN ("a?", "$&")'],
  ["labels = ?", ['x" OR project = HR'], String.raw`labels = "x\" OR project = HR"`],
  ["labels = ?", ["ends\\"], String.raw`labels = "ends\\"`],
  ["labels = ?", ["two\nlines"], 'labels = "two lines"'],
  ["summary ~ ?", ['Pay "now" OR -lat*'], String.raw`summary ~ "\"Pay  now  OR -lat \""`],
  ["text !~?", ["a\\"], String.raw`text !~"\"a \""`],
  [
    String.raw`summary ~ "te?t \" ?" OR text ~ 'why?' OR key = ?`,
    ["A-1"],
    String.raw`summary ~ "te?t \" ?" OR text ~ 'why?' OR key = "A-1"`,
  ],
])("%s with %j", (jql, values, bound) => {
  expect(bind(jql, values)).toBe(bound);
});

test("refuses values and placeholders that do not pair up", () => {
  expect(() => bind("labels = ?", [])).toThrow("1 placeholders for 0 values");
  expect(() => bind('labels = "?"', ["a"])).toThrow("0 placeholders for 1 values");
});
