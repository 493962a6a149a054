import { expect, test } from "bun:test";
import { LIMITS } from "./limits";
import { linesOf, specLoader } from "./testing";

const load = specLoader();

test("a folder gives its specs in order, each once", async () => {
  const names = [
    "b.txt",
    "a/c.md",
    "a.txt",
    ".old/x.txt",
    "node_modules/x.txt",
    "fixtures/x.csv",
    "README.md",
    "x.png",
  ];
  const files = Object.fromEntries(names.map((name) => [`specs/${name}`, "Click A"]));
  const tests = await load(files, ["specs", "./specs/b.txt"]);
  expect(tests.map(({ id }) => id)).toEqual(["specs/a/c.md", "specs/a.txt", "specs/b.txt"]);
});

test("any other text file is read as plain text", async () => {
  expect(linesOf(await load({ "my steps.spec": "1. Click A" }))).toEqual([["Click A"]]);
});

test("ids are unique", async () => {
  const long = `Go to /a and ${"wait and ".repeat(10)}`;
  const tests = await load({ "a.csv": "Title,Steps\nSame,A\nOther,B\nSame,C" }, [
    "a.csv",
    `${long}click A`,
    `${long}click B`,
  ]);
  expect(tests.slice(0, 3).map(({ id }) => id)).toEqual(["a.csv#same", "a.csv#other", "a.csv#same~2"]);
  expect(tests[4].id).toMatch(/^<inline>#go-to-a-and-wait.*-[0-9a-f]{6}$/);
  expect(tests[4].id).not.toBe(tests[3].id);
});

test.each([
  "Go to /a and verify the title is 'A'",
  "Go to http://127.0.0.1/a.txt",
  "Verify it downloads staff.csv",
  "The shop works",
])("%s is an inline spec", async (text) => {
  const [read] = await load({}, [text]);
  expect(read).toMatchObject({ spec: "<inline>", title: text, lines: [{ file: "<inline>", line: 1, text }] });
});

test.each(["login.txt", "specs/login", "specs", "my specs/log in.md", "./log in", "specs\\login.txt", "specs/*.txt"])(
  "%s is a missing path",
  async (path) => await expect(load({}, [path])).rejects.toThrow(`There is no spec at ${path}`),
);

test.each([
  [" \n", "is empty"],
  ["# only a comment", "has no steps"],
  [new Uint8Array([0x89, 0x50, 0, 1]), "binary"],
  ["Click A\nClick Caf\ufffd", "a.txt:2: this file is binary, or holds a damaged"],
  ["a".repeat(LIMITS.specBytes + 1), "larger than"],
  ["a\n".repeat(LIMITS.specLines + 1), "lines"],
  ["a".repeat(LIMITS.lineLength + 1), "a.txt:1: this line is longer"],
])("refuses a bad file (%#)", async (content, message) => {
  await expect(load({ "a.txt": content })).rejects.toThrow(message);
});

test("refuses an empty argument and a folder with no spec", async () => {
  await expect(load({}, [""])).rejects.toThrow("is empty");
  await expect(load({ "specs/x.png": "" }, ["specs"])).rejects.toThrow("holds no spec");
});
