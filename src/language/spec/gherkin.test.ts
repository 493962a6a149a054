import { expect, test } from "bun:test";
import { linesOf, specLoader } from "./testing";

const load = specLoader();
const feature = (...lines) => load({ "a.feature": ["Feature: Shop", ...lines].join("\n") });

test("an outline gives a test for each example, with backgrounds and tags", async () => {
  const tests = await feature(
    ...[
      "As a buyer I should buy",
      "Background:",
      "Given I open /a",
      "Rule: Carts",
      "@fast",
      "Scenario Outline: Buy <item>",
    ],
    ...['When I click "<item>"', "Examples:", "| item |", "| lamp |", "| mug |"],
  );
  expect(linesOf(tests)).toEqual([
    ["I open /a", 'I click "lamp"'],
    ["I open /a", 'I click "mug"'],
  ]);
  expect(tests[1]).toMatchObject({
    id: "a.feature#buy-item[2]",
    title: "Buy mug",
    tags: ["fast"],
    data: { item: "mug" },
  });
  expect(tests[1].lines.map(({ line }) => line)).toEqual([4, 8]);
});

test("tables and doc strings are kept", async () => {
  const tests = await feature(
    ...[
      "Scenario: One",
      "Given a buyer",
      "| Name: Ada |",
      "When I fill in the following:",
      "| City | Oslo |",
      "| Zip | 01 |",
    ],
    ...["And I type:", '"""', 'a "b"', '"""', "Then I see:", "| Total: 5 |", "| Tax: 1 |"],
  );
  expect(linesOf(tests)).toEqual([
    [
      "a buyer",
      'Fill "City" with "Oslo"',
      'Fill "Zip" with "01"',
      'I type `a "b"`',
      "I see, using the table [Total: 5] [Tax: 1]",
    ],
  ]);
  expect(tests[0].data).toEqual({ Name: "Ada" });
});

test("a step that Gherkin takes for a description is still run", async () => {
  expect(linesOf(await feature("Scenario: One", "given the cart is empty", "When I pay"))).toEqual([
    ["the cart is empty", "I pay"],
  ]);
});

test.each([
  ["Scenario: One\nGiven a\nnonsense", "a.feature:4: this is not valid Gherkin"],
  ["Background:\nGiven a\nScenario: One", '"One" has no steps'],
  ["Scenario Outline: One\nGiven <a>\nExamples:\n| a |", '"One" has no examples'],
  ["", "holds no test"],
])("refuses %j", async (text, message) => {
  await expect(feature(text)).rejects.toThrow(message);
});
