import { expect, test } from "bun:test";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../../tests/support/executable";
import { Config } from "../../base/project/config";
import { merged, withLine } from "./changes";
import { Marks } from "./marks";
import { SpecFile } from "./spec-file";

function fileOf(content) {
  const folder = tempProject({ "a.txt": content });
  const path = join(folder.path, "a.txt");
  const open = () => new SpecFile(path, { root: folder.path, env: {}, config: Config.parse({}) });
  return { ...folder, file: path, open, spec: open(), unsaved: join(folder.path, ".zibby/output/unsaved") };
}

test.each([
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["a code page", (text) => Buffer.from(text, "latin1")],
  ["UTF-8", (text) => Buffer.from(text)],
])("a file in %s keeps its encoding and each row its end", (_, encode) => {
  const text = (name) => `Open /\r\nClick "Café crème"\nClick "${name}"\r\nClick "Thé"`;
  using held = fileOf(encode(text("Old")));
  held.spec.text = held.spec.text.replace("Old", "Née");
  held.spec.save();
  expect(readFileSync(held.file)).toEqual(encode(text("Née")));
  expect(readdirSync(held.unsaved)).toEqual([]);
});

test("a letter that the file's code page lacks is not saved as another", () => {
  using held = fileOf(Buffer.from('Click "Café crème"', "latin1"));
  held.spec.text = 'Click "Café 茶"';
  expect(() => held.spec.save()).toThrow("lacks a character");
});

test.each([
  ["other words in the same row", "Open /theirs"],
  ["nothing", ""],
  ["what is no text", "\0\u0001\u0002"],
])("a file that has come to hold %s is left as it is", (_, theirs) => {
  using held = fileOf("Open /");
  held.spec.text = "Open /mine";
  writeFileSync(held.file, theirs);
  expect(() => held.spec.save()).toThrow("changed on disk");
  expect(readFileSync(held.file, "utf8")).toBe(theirs);
  expect(held.spec.text).toBe("Open /mine");
});

test("unsaved lines come back, also where the file is gone, and only the user can read them", () => {
  using held = fileOf("Open /");
  held.spec.text = "Open /mine";
  const kept = join(held.unsaved, readdirSync(held.unsaved)[0]);
  expect(statSync(kept).mode & 0o077).toBe(0);
  rmSync(held.file);
  expect(held.open()).toMatchObject({ text: "Open /mine", saving: "new" });
  writeFileSync(kept, '{ "formatVersion": 2 }');
  expect(held.open).toThrow("has format 2");
});

test.each([
  ["a b c", "A b c", "a b C", "A b C"],
  ["a b", "a b mine", "top a b", "top a b mine"],
  ["a b c", "a c", "a b c d", "a c d"],
  ["a b", "a b mine", "a b theirs", undefined],
  ["a b c", "a c", "a B c", undefined],
])("the rows %s, changed to %s and to %s, give %s", (...texts) => {
  const [base, mine, theirs, both] = texts.map((text) => text?.replaceAll(" ", "\n"));
  expect(merged(base, mine, theirs)).toBe(both);
});

test.each([
  ["1. A\n", 1, "1. A\n2. X\n"],
  ["1. A\n", 2, "1. A\n2. X\n"],
  ["1. A\n2. ", 2, "1. A\n2. X"],
  ["1. A\n2. Old", 2, "1. A\n2. X"],
  ["  - A\nB", 1, "  - A\n  - X\nB"],
])("a line added to %j at row %i goes on with its list", (text, row, after) => {
  expect(withLine(text, row, "X", "Old")).toEqual({ text: after, row: 2 });
});

test("a verdict moves with its row, and does not stand for a row that has been edited", () => {
  const marks = new Marks("A\nB\nC");
  const [, , c] = [1, 2, 3].map((row) => Object.assign(marks.set(row, "passed"), { goesOn: true }));
  marks.follow("New\nA\nBe\nC");
  expect([1, 2, 3, 4].map((row) => marks.hasPassed(row))).toEqual([false, true, false, true]);
  expect(marks.follow("New\nA\nB")).toEqual([c]);
  expect(marks.hasPassed(3)).toBe(true);
});
