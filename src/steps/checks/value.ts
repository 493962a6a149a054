import { z } from "zod";
import { failed } from "../../browser/unmet";
import { textPattern } from "../../portable/text-pattern";
import { check } from "../kind";
import { printReading, read } from "../reading";
import { describeTarget, Target } from "../target";
import { quoteValue, Value } from "../value";
import { excerpt, Modifiers, printExpect, printPoll, verify } from "./checking";

const Step = Modifiers.extend({
  kind: z.literal("value"),
  target: Target,
  how: z.enum(["is", "contains"]),
  /** Empty for "is empty". */ value: Value,
});
type Step = z.infer<typeof Step>;

const wording = ({ how, value, not }: Step): string =>
  `${not ? "not " : ""}${how === "is" ? "be" : "contain"} ${value.length ? quoteValue(value) : "empty"}`;

/** A field is all of its value; a row, a cell or a list of choices may hold the expected text as one of its lines. */
const fitOf = ({ how }: Step, way?: string): "part" | "line" | "all" =>
  how === "contains" ? "part" : way === "field" || way === "editor" ? "all" : "line";

export const value = check({
  schema: Step,
  describe: (step) => `${describeTarget(step.target)} must ${wording(step)}`,
  perform: (step, stage) =>
    verify(step, stage, async () => {
      const { text, found } = await read(step.target, stage);
      if (found.facts.typable) stage.performed.way ??= "editor";
      const expected = stage.text(step.value);
      // A list with nothing chosen shows its placeholder.
      if (!expected && found.facts.options) stage.performed.way = "list";
      const actual = stage.performed.way === "list" && !found.facts.hasValue ? "" : text;
      if (textPattern(expected, fitOf(step, stage.performed.way)).test(actual.normalize()) === !step.not) return;
      const shown = found.facts.type === "password" ? `${actual.length} hidden characters` : excerpt(actual);
      throw failed(`${describeTarget(step.target).replace(/^t/, "T")} should ${wording(step)}.`, {
        expected: `${step.not ? "not " : ""}"${expected}"`,
        actual: shown,
      });
    }),
  print(step, performed, printer) {
    const fit = fitOf(step, performed.way);
    const pattern = step.value.length
      ? `textPattern(${printer.text(step.value)}${fit === "part" ? "" : `, "${fit}"`})`
      : '""';
    const locator = printer.locator(performed.bindings[0] ?? []);
    if (performed.way === "field" || performed.way === "list")
      return printExpect(step, printer, locator, "toHaveValue", pattern);
    const lines = printPoll(
      step,
      printer,
      printReading(performed, printer),
      `${step.value.length ? "toMatch" : "toBe"}(${pattern})`,
    );
    // A missing element reads as empty.
    return step.not || !step.value.length ? [...lines, `await expect(${locator}).not.toHaveCount(0);`] : lines;
  },
});
