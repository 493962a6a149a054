import { expect, test } from "bun:test";
import { Screen } from "../base/screen";
import { lineRows } from "./test-rows";

test("an agent's judgement is told once, with its picture on a row of its own", () => {
  const judgement = { verdict: "warning", reason: "The title is tight", screenshotPath: "question-1.png" };
  const warnings = ["The agent's judgement is a warning: The title is tight", "Another doubt."];
  const rows = lineRows({ status: "warning", text: "Layout", judgement, warnings }, new Screen({}, {}));
  expect(rows.slice(1).map((row) => row.trim())).toEqual([
    "Judgement by eye, not a check (warning): The title is tight",
    "It judged question-1.png",
    "Another doubt.",
  ]);
});
