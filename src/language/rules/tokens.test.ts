import { expect, test } from "bun:test";
import { quotedParts } from "../spec/text";
import { tokenise } from "./tokens";

test.each([
  ["Verify 'Note 'Milk' was saved.' is shown", ["Note 'Milk' was saved."]],
  ['Verify "Moved "Milk" to "Done"" is shown in "News"', ['Moved "Milk" to "Done"', "News"]],
  ['Type "Milk " into "Title"', ["Milk ", "Title"]],
  ["Type 'Ann's' into 'Owner' and click 'Save'", ["Ann's", "Owner", "Save"]],
])("the quotes of %s", (line, quotes) => {
  expect(tokenise(line).flatMap(({ quote, text }) => (quote ? text : []))).toEqual(quotes);
  expect(quotedParts(line)).toEqual(quotes);
});
