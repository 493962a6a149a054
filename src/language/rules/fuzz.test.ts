import { expect, test } from "bun:test";
import fc from "fast-check";
import { fuzz } from "../../../tests/support/fuzz";
import { Step } from "../../model/step";
import { ACTION_FORMS, CHECK_FORMS } from "./forms/all";
import { readTest } from "./rules";

const read = (text) => readTest({ data: {}, lines: [{ file: "a.txt", line: 1, section: "step", text }] })[0];
const wordsOf = (text) => text.match(/"[^"]*"|\S+/g);
const EXAMPLES = Object.values({ ...ACTION_FORMS, ...CHECK_FORMS })
  .flat()
  .flatMap(({ examples }) => examples)
  .filter(read);
// A purpose ("… to save the changes") only describes, so its words may be any.
const example = fc.constantFrom(...EXAMPLES.filter((line) => !line.includes(" to save ")));
const word = fc.constantFrom(...new Set(EXAMPLES.flatMap(wordsOf)));

function inserted(line, position, extra) {
  const words = wordsOf(line);
  return words.toSpliced(position % (words.length + 1), 0, extra).join(" ");
}

test("any line is declined or gives valid steps", () => {
  const noise = fc.oneof(
    word,
    fc.string({ unit: "grapheme", maxLength: 4 }),
    fc.constantFrom(...`"'\`*{}\\,.`, "{{a}}"),
  );
  const line = fc.oneof(
    fc.array(noise, { maxLength: 12 }).map((words) => words.join(" ")),
    fc.tuple(example, fc.nat(), noise).map((parts) => inserted(...parts)),
  );
  return fuzz(
    fc.property(line, (text) => void Step.array().optional().parse(read(text))),
    600,
  );
});

test("a word that the rules do not know is never dropped", () =>
  fuzz(
    fc.property(example, fc.nat(), fc.constantFrom("quuxly", '"quuxly"'), (line, position, unknown) => {
      const text = inserted(line, position, unknown);
      const steps = read(text);
      if (steps) expect(JSON.stringify(steps), text).toContain("quuxly");
    }),
    600,
  ));

test("a negation is never dropped", () =>
  fuzz(
    fc.property(example, fc.nat(), fc.constantFrom("not", "never", "no", "don't"), (line, position, negation) => {
      const text = inserted(line, position, negation);
      expect(read(text), text).not.toEqual(read(line));
    }),
    600,
  ));

test("quoted text is a value, whatever words it holds", () => {
  const plain = word.filter((text) => !/["`*{}\\]/.test(text));
  return fuzz(
    fc.property(fc.array(plain, { minLength: 1, maxLength: 8 }), (words) => {
      const text = words.join(" ");
      const steps = read(`Type "${text}" into the Notes field and verify "${text}" is shown`);
      expect(steps).toMatchObject([
        { kind: "fill", value: [text] },
        { kind: "text", text: [text] },
      ]);
    }),
    300,
  );
});
