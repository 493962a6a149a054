import { expect, test } from "bun:test";
import { uniqueValues } from "../../../model/portable/unique-values";
import { BUILT_IN_UNIQUES } from "../../../model/unique";
import { variablesIn } from "../../../model/value";
import { Secrets } from "../../../sessions/secrets";
import { Variables } from "../../../sessions/variables";
import { readTest } from "../rules";

const uniquesOf = (...lines) =>
  variablesIn(readTest({ lines: lines.map((text) => ({ text, section: "step" })), data: {} }).at(-1));
const EMAIL = 'Enter a unique e-mail address in "Email"';

test.each([
  [["Enter a unique username in the Username field"], "unique.username"],
  [["Enter a unique email address in the Email Address field"], "unique.email"],
  [['Fill in "Email" with a random email'], "unique.email"],
  [['Set "Team" to a new, unique team name'], "unique team name"],
  [[EMAIL, 'Enter another unique email in "Backup"'], "unique email 2"],
  [[EMAIL, "The page shows that e-mail address"], "unique.email"],
  [[EMAIL, "Do something else", 'Type the unique email into "Again"'], "unique.email"],
  [[EMAIL, EMAIL, 'Type the first unique email address into "Login"'], "unique.email"],
  [["Go to /new/{{unique user name}}", 'Type that username into "Login"'], "unique.username"],
  [['Type "{{unique team name}}" into "Team"', "The heading contains that name"], "unique team name"],
])("%j", (lines, name) => expect(uniquesOf(...lines)).toEqual([name]));

test.each([
  [['Enter a random number in "Quantity"']],
  [['Enter a unique date in "Due"']],
  [['Enter a unique invalid email in "Email"']],
  [['Enter a unique short password in "Password"']],
  [["The page shows a unique order number"]],
  [["The page shows that e-mail address"]],
  [['Type "{{unique team name}} {{unique project name}}" into "A"', "The page shows that name"]],
])("%j has none", (lines) => expect(uniquesOf(...lines)).toEqual([]));

test("a made-up value has the shape of its noun, lasts for one test, and differs from all others", () => {
  const [one, other] = [1, 2].map(
    () => new Variables({ flags: {}, data: {}, config: {}, env: {}, secret: [] }, new Secrets()),
  );
  const second = one.get("unique email 2");
  expect(second).toMatch(/^test-\w+@example\.com$/);
  expect(one.get("unique email 2")).toBe(second);
  expect([one.get("unique.email"), other.get("unique email 2")]).not.toContain(second);
  expect(one.uses()).toContainEqual({ name: "unique email 2", source: "unique" });
  expect(uniqueValues(["unique order number"])["unique order number"]).toMatch(/^\d{9}$/);
});

test("each built-in name has a value", () => expect(Object.keys(uniqueValues())).toEqual(BUILT_IN_UNIQUES));
