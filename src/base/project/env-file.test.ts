import { expect, test } from "bun:test";
import { tempProject } from "../../../tests/support/executable";
import { locateProject } from "./root";

async function envOf(content, realEnv = {}) {
  using folder = tempProject({ ".env": content, ".git/HEAD": "" });
  return (await locateProject(folder.path, realEnv)).env;
}

test.each([
  ["Windows-1252", Buffer.from("A=1\nPASSWORD=sésame", "latin1"), ".env:2: this file is not UTF-8"],
  ["UTF-16", Buffer.from("\ufeffPASSWORD=sesame", "utf16le"), ".env:1: this file is not UTF-8"],
  ["UTF-16 with no mark", Buffer.from("PASSWORD=sesame", "utf16le"), ".env:1: this file is not UTF-8"],
  ["a # in a value", "A=1\r\nexport PASSWORD=sesame#1\r\n", "a # would cut the value of PASSWORD short"],
  ["a # that starts a value", "PASSWORD=#sesame", "a # would cut the value of PASSWORD short"],
])("a .env with %s is refused, and its value is not shown", async (_, content, message) => {
  const error = await envOf(content).catch((error) => error);
  expect(error.message).toContain(message);
  expect(error.message + error.hint).not.toContain("same");
});

test("comments, quoted values and a byte order mark are read as they were meant", async () => {
  const text = `\ufeffA=sésame # a#b\n## B=1#2\nC="a#b"#c\nD='pa$$w0rd#1'\nE= # none\nF="one\nG=a#b"\n`;
  expect(await envOf(text)).toEqual({ A: "sésame", C: "a#b", D: "pa$$w0rd#1", E: "", F: "one\nG=a#b" });
});

test("a value that the real environment overrides stops nothing", async () => {
  expect(await envOf("COLOUR=#fff", { COLOUR: "red" })).toEqual({ COLOUR: "red" });
});
