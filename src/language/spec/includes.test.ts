import { expect, test } from "bun:test";
import { LIMITS } from "./limits";
import { linesOf, specLoader } from "./testing";

const load = specLoader();
const login = "Test data:\nUser: ada\nPin: 1\n\nGo to /login";
const preconditions = { "I am logged in": "shared/login.txt" };

test.each([
  'Run "../shared/login.txt"',
  "Include shared/login.txt",
  "@import ../shared/login.txt",
  "Run the steps in `shared/login.txt`.",
])("%s is replaced by that spec, even where a title could stand", async (line) => {
  const [read] = await load({
    "specs/a.txt": `${line}\n\nGo to /cart\nTest data:\nUser: bo`,
    "shared/login.txt": login,
  });
  expect(read.lines.map(({ file, line }) => `${file}:${line}`)).toEqual(["shared/login.txt:5", "specs/a.txt:3"]);
  expect(read.data).toEqual({ User: "bo", Pin: "1" });
});

test("a step that names a file is no include", async () => {
  const lines = ['Import "users.csv"', "Run the export and open report.csv"];
  expect(linesOf(await load({ "a.txt": lines.join("\n") }))).toEqual([lines]);
});

test("a mapped wording runs its spec, but never to make a check true", async () => {
  const files = {
    "a.txt": "Preconditions: i am  LOGGED in.\nClick A\nExpected: I am logged in",
    "b.feature": "Feature: F\nScenario: S\nGiven I am logged in\nThen I see it\nAnd I am logged in",
    "shared/login.txt": "Go to /login\nI am logged in",
  };
  expect(linesOf(await load(files, ["a.txt", "b.feature"], { preconditions }))).toEqual([
    ["Go to /login", "I am logged in", "Click A", "? I am logged in"],
    ["Go to /login", "I am logged in", "I see it", "I am logged in"],
  ]);
});

const chain = (length, times) =>
  Object.fromEntries(
    Array.from({ length }, (_, n) => [
      `${n}.txt`,
      n === length - 1 ? "Click A\n".repeat(100) : `Run ${n + 1}.txt\n`.repeat(times),
    ]),
  );

test.each([
  [{ "a.txt": "Click A\nRun b.txt" }, 'a.txt:2: the included spec "b.txt" does not exist'],
  [{ "a.txt": "I am logged in" }, '"shared/login.txt", which does not exist'],
  [{ "a.txt": "Run b.txt", "b.txt": "Run a.txt" }, "a.txt → b.txt → a.txt"],
  [{ "a.txt": "Run b.csv", "b.csv": "Title,Steps\nOne,A\nTwo,B" }, "b.csv holds 2 tests"],
  [chain(LIMITS.includeDepth + 2, 1), "nested more than"],
  [chain(8, 4), `more than ${LIMITS.testLines} lines`],
])("refuses a bad include (%#)", async (files, message) => {
  await expect(load(files, undefined, { preconditions })).rejects.toThrow(message);
});
