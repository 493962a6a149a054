import { expect, test } from "bun:test";
import { describeStep } from "../../../model/step";
import { readingsOfTest } from "../rules";

/** The first reading of the last line. A line that starts with "?" is a result, and with "!" a precondition. */
function read(...texts) {
  const sections = { "?": "expected", "!": "precondition" };
  const lines = texts.map((text) => ({ text: text.replace(/^[?!]/, ""), section: sections[text[0]] ?? "step" }));
  const { steps, readings = [] } = readingsOfTest({ data: {}, lines }).at(-1);
  return (steps ?? readings[0] ?? [])
    .map(describeStep)
    .filter((step) => !step.startsWith("confirm, if"))
    .join("; ")
    .replaceAll(/"\{\{chosen product (\d)\}\}"/g, "#$1");
}
const ONE = "Add a product to the basket";

test.each([
  [['Press "Buy" on any item'], 'choose any "item"; click "Buy" for #1'],
  [
    ["Add two different products to my cart"],
    'choose any "product"; add to cart #1; choose any "product"; add to cart #2',
  ],
  [["Open one of the products"], 'choose any "product"; open "product" #1'],
  [["!There is an item in the basket"], 'choose any "product"; add to basket #1'],
  [[ONE, 'Click "Remove" next to that product'], 'click "Remove" for #1'],
  [[ONE, "Open the basket", "?The added item is in the basket"], 'the "cart" page is shown; #1 is listed'],
  [["?The number on the basket icon is 3"], "the cart's count is 3"],
  [["?The cart counter goes down by one"], "the cart's count is down by 1"],
  [["?The cart badge is no longer visible"], "the cart's count is hidden"],
  [["Type a valid surname and postal code"], 'fill surname with "Tester"; fill postal code with "10001"'],
  [["Enter an unknown username"], 'fill username with "{{unique.username}}"'],
  [["Open the sign-up page", "Enter a valid email"], 'fill email with "{{unique.email}}"'],
  [
    ['Click "Oak stool"', 'Click "Add to cart"', "Go to the cart", "?The product is in the cart"],
    'the "cart" page is shown; "Oak stool" is listed',
  ],
  [['?An error message (e.g., "No such code") should appear'], 'the page shows "No such code" as an error'],
  [['?A "No such code" or similar error is shown'], 'the page shows "No such code" as an error'],
  [["Complete the remaining fields correctly"], "fill in the rest of the form"],
])("%j", (lines, steps) => expect(read(...lines)).toBe(steps));

test.each([
  [["Add a product"], /choose/],
  [["Select an item from the Size dropdown"], /choose/],
  [["Add an expensive product to the cart"], /choose/],
  [["Do not add any product to the cart"], /choose/],
  [["?The cart badge does not show 2"], /count is 2/],
  [["?The cart is not empty"], /cart is empty/],
  [[ONE, "Open the cart", "?Both products are in the cart"], /#1/],
  [[ONE, "?The product is shown in the cart"], /"cart" page/],
  [["Open the login page", "Enter a valid email"], /unique/],
  [["Open the sign-up page", "Enter an invalid password"], /unique/],
  [["Enter the name"], /Tester/],
])("%j is not read as %p", (lines, reading) => expect(read(...lines)).not.toMatch(reading));
