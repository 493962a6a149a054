import { expect, test } from "bun:test";
import { describeTarget } from "../../../model/target";
import { byWorth, textsGone } from "./offered-checks";
import { plainerThan, pressOf, undecorated } from "./wording";

test.each([
  ["Username:", "Username"],
  ["Email *", "Email"],
  ["* Nom :", "Nom"],
  ["✖ Clear all filters", "Clear all filters"],
  ["Next →", "Next"],
  ["C++", "C++"],
  [".gitignore", ".gitignore"],
  ["Are you sure?", "Are you sure?"],
  ["- 5", "- 5"],
  ["*", "*"],
])("the name %j is written as %j", (name, written) => {
  expect(undecorated(name)).toBe(written);
});

test.each([
  ["Enter", "Press Enter"],
  ["Ctrl+K", "Press Ctrl+K"],
  ["Delete", "Press the Delete key"],
  ["k", "Press the k key"],
])("the key %s is written as: %s", (keys, line) => {
  expect(pressOf(keys)).toBe(line);
});

const named = (name, kind, within) => ({ name: [name], quoted: true, kind, within });

test.each([
  ['the checkbox in the "Ada" row', named("Select Ada for an action", "checkbox", named("Ada", "row")), "tick"],
  ['"Delete Ada"', named("Delete Ada", "button", named("Ada", "row")), "click"],
  ['"Delete" in the "Ada" row', named("Delete", "button", named("Ada", "row")), "click"],
  ['"Private"', named("Private", "checkbox", named("Visibility", "card")), "tick"],
  ['"Buy" in the "Lamp" card', named("Buy", "button", named("Lamp", "card")), "click"],
  ['"Stars" in the last row', named("Stars", "field", { kind: "row", ordinal: -1, within: { kind: "table" } }), "fill"],
  ['"ann/shop"', named("ann/shop", "link", { kind: "item", ordinal: -1 }), "click"],
  ['"Issues" in the main', named("Issues", "link", { kind: "navigation", within: { kind: "main" } }), "click"],
  ['"MIT"', named("MIT", "option", { css: "[role=listbox]" }), "click"],
])("the first wording to be tried is %s", (first, target, purpose) => {
  const all = plainerThan(target, purpose);
  expect(describeTarget(all[0])).toBe(first);
  expect(all.at(-1)).toEqual(target);
});

test("messages and the test's own words are offered before headings, and controls last", () => {
  const texts = ["Add book", "Price", "Books to change", "2 minutes ago", "Sanditon", "It was added."];
  const sorts = {
    messages: ["It was added."],
    headings: ["Books to change"],
    controls: ["Add book", "Sanditon"],
    mentioned: ["Add", "Sanditon"],
  };
  expect(byWorth(texts, sorts)).toEqual(["It was added.", "Sanditon", "Books to change", "Price", "Add book"]);
});

test("a text that only has another figure has not gone", () => {
  expect(textsGone("13 books\nEmma\nCosmos", "4 books\nEmma")).toEqual(["Cosmos"]);
});
