import { expect, test } from "bun:test";
import { resolveAddress } from "./address";
import { fillValue, parseValue } from "./value";

const bases = { active: "https://preview.test/pr-7", configured: "https://staging.test" };
const lookUp = (name) => ({ baseUrl: bases.active, SITE: "https://staging.test" })[name];
const resolved = (text, known = bases, current = "about:blank") =>
  fillValue(resolveAddress(parseValue(text), known, current, lookUp), lookUp);

test.each([
  ["", "https://preview.test/pr-7"],
  ["/login", "https://preview.test/pr-7/login"],
  ["/pr-7/login", "https://preview.test/pr-7/login"],
  ["login.html", "https://preview.test/pr-7/login.html"],
  ["https://staging.test/a?b", "https://preview.test/pr-7/a?b"],
  ["{{SITE}}/a", "https://preview.test/pr-7/a"],
  ["https://staging.test.evil.test/a", "https://staging.test.evil.test/a"],
  ["localhost:3000/a", "http://localhost:3000/a"],
  ["example.com/a", "https://example.com/a"],
])("%j opens %s", (text, expected) => expect(resolved(text)).toBe(expected));

test("with no base URL, a path stays on the current site or is an error", () => {
  expect(resolved("/b", {}, "http://a.test/x/y")).toBe("http://a.test/b");
  expect(() => resolved("/b", {})).toThrow("no base URL");
});
