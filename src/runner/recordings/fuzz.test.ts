import { afterAll, expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { tempProject } from "../../../tests/support/executable";
import { fuzz } from "../../../tests/support/fuzz";
import { ZibbyError } from "../../base/errors";
import { printRecording, sealed } from "../../model/recording";
import { readRecording } from "./store";

const project = tempProject();
afterAll(() => project[Symbol.dispose]());

function readBack(text) {
  const path = join(project.path, "recording.json");
  writeFileSync(path, text);
  return readRecording(path);
}

const words = fc.string({ unit: "binary", minLength: 1 });
const step = fc.oneof(
  fc.record({ kind: fc.constant("fill"), target: fc.record({ name: fc.tuple(words) }), value: fc.tuple(words) }),
  fc.record({ kind: fc.constant("text"), text: fc.tuple(words), not: fc.boolean() }),
);
const steps = fc.array(
  fc.record({ does: words, step, performed: fc.constant({ bindings: [], calls: [], tab: 0, acted: true }) }),
  { maxLength: 3 },
);
const entry = fc.record({ line: words, by: fc.constantFrom("rules", "agent"), steps }).map(sealed);
const recording = fc.record({
  formatVersion: fc.constant(2),
  test: words,
  spec: words,
  lines: fc.array(entry, { minLength: 1, maxLength: 3 }),
});

test("what is written is read back, whatever text it holds", () =>
  fuzz(
    fc.property(recording, (saved) => void expect(readBack(printRecording(saved)).recording).toEqual(saved)),
    200,
  ));

test("a damaged file is named, or gives only entries that were written", () => {
  const damage = fc.record({ at: fc.nat(), cut: fc.nat(12), put: fc.oneof(fc.string({ maxLength: 2 }), fc.json()) });
  return fuzz(
    fc.property(recording, damage, (saved, { at, cut, put }) => {
      const text = printRecording(saved);
      const start = at % text.length;
      try {
        const { recording: read, problem } = readBack(text.slice(0, start) + put + text.slice(start + cut));
        if (!problem) for (const line of read.lines) expect(saved.lines).toContainEqual(line);
      } catch (error) {
        if (!(error instanceof ZibbyError && /has format/.test(error.message))) throw error;
      }
    }),
    1000,
  );
});
