import { expect, test } from "bun:test";
import { plainForm } from "./plain-form";
import { tokenise, wording } from "./tokens";

const plain = (line) => wording(plainForm(tokenise(line)));

test.each([
  ['Archive the project "A"', 'When I archive the project "B".', 'The user has archived the project "C"'],
  ["Log in as admin", "She logged in as admin", "Then the user logs in as admin", "You should log in as admin"],
  ["Buy my basket", "The customer bought their basket", "Buying your basket"],
  ["Apply a code", "He applies a code", "We applied a code"],
  ["Press on", "The user presses on", "I pressed on"],
  ["The cart is empty", "Verify that the cart is empty", "The cart should be empty"],
  ["The cart is not empty", "The cart shouldn't be empty"],
  ["The cart holds 2 items", "The cart must hold 2 items"],
])("%s is the same in any person and tense", (...lines) => {
  expect(new Set(lines.map(plain)).size).toBe(1);
});

test.each([
  ["Log in as admin", "I should be logged in as admin"],
  ["Archive it", "I do not archive it"],
  ["Delete the user", "Delete the users"],
  ["Confirm the order", "The order"],
])("%s is not %s", (one, other) => expect(plain(one)).not.toBe(plain(other)));
