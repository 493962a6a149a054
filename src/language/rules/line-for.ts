// From a step back to a line.
import { describeStep, isCheck, type Step } from "../../model/step";
import { readLine } from "./sentences";

/** Without the other ways to read an unquoted name, which come from how the line was worded. */
function meaningOf(steps?: Step[]): unknown {
  return JSON.parse(JSON.stringify(steps ?? [], (key, value) => (/^(phrase|whole)$/.test(key) ? undefined : value)));
}

function wordingsOf(step: Step): string[] {
  const said = describeStep(step);
  const sentence = said.replace(/^./, (letter) => letter.toUpperCase());
  if (!isCheck(step)) return [sentence];
  const plain = said.replace(/ must be (?="|empty$)/, " is ").replace(/ must (contain|show) (?=")/, " $1s ");
  const seconds = "patient" in step && typeof step.patient === "number" ? ` within ${step.patient / 1000} seconds` : "";
  return [`Verify ${plain}${seconds}`, `Wait until ${plain}`, sentence];
}

/** A line that the rules read as exactly this step, if there is one. */
export function lineFor(step: Step): string | undefined {
  const reading = (line: string): unknown => meaningOf(readLine(line));
  return wordingsOf(step).find((line) => !line.includes("\n") && Bun.deepEquals(reading(line), meaningOf([step])));
}
