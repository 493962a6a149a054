import { describeStep } from "../../model/step";
import type { Aside, Test } from "../../model/test";
import { passwordsTypedBy } from "./passwords";
import { readTest } from "./rules";
import { suggestWording } from "./suggest";

export type LintedLine = {
  spec: string;
  line: number;
  text: string;
  /** False promises only that the line parses. */
  needsAgent: boolean;
  /** What the rules would do. */
  steps?: string[];
  suggestion?: string;
  advice?: string;
};

export type Lint = { lines: LintedLine[]; asides: (Omit<Aside, "file"> & { spec: string })[] };

/** A background or a shared login is listed once, however many tests hold it. */
function once<Item extends { spec: string; line: number; text: string }>(items: Item[]): Item[] {
  return [...Map.groupBy(items, ({ spec, line, text }) => `${spec}:${line}:${text}`).values()].map(
    (same) => same.find((item) => "needsAgent" in item && item.needsAgent) ?? (same[0] as Item),
  );
}

export function lint(tests: Test[]): Lint {
  const lines = tests.flatMap((test) => {
    const read = readTest(test);
    return test.lines.map(({ file, line, text }, index): LintedLine => {
      const steps = read[index];
      if (!steps) return { spec: file, line, text, needsAgent: true, suggestion: suggestWording(text) };
      const advice = passwordsTypedBy(steps).length
        ? "A password in a spec ends up in its recording and its script. Use a variable, such as {{PASSWORD}}."
        : undefined;
      return { spec: file, line, text, needsAgent: false, steps: steps.map(describeStep), advice };
    });
  });
  return {
    lines: once(lines),
    asides: once(tests.flatMap(({ asides }) => asides.map(({ file, ...aside }) => ({ spec: file, ...aside })))),
  };
}
