import { expect, test } from "bun:test";
import { literal, string, template } from "./code";

const HOSTILE = [
  '"; process.exit(1); "',
  "'`\\",
  `$\{process.exit(1)}`,
  "$",
  "a\nb\r\u2028\u202e\x1b[2J",
  "*/ </script>",
];
const evaluate = (source) => new Function("v", `return ${source}`)("{1}");

test.each(HOSTILE)("%j stays text in a string, a template and an object", (text) => {
  expect(evaluate(string(text))).toBe(text);
  expect(evaluate(template([text, { variable: "v" }, text], (name) => name))).toBe(`${text}{1}${text}`);
  expect(evaluate(literal({ [text]: [text] }))).toEqual({ [text]: [text] });
  expect(string(text)).not.toMatch(/[\p{Cc}\p{Cf}\u2028]/u);
});
