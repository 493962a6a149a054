import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempProject } from "../tests/support/executable";
import { summarise } from "./test-summary";

async function summaryOf(files) {
  using project = tempProject({ ...files, "junit.xml": "" });
  const command = [process.execPath, "test", "--reporter=junit", "--reporter-outfile=junit.xml"];
  const exit = await Bun.spawn(command, { cwd: project.path, stdio: ["ignore", "ignore", "ignore"] }).exited;
  return summarise(await Bun.file(join(project.path, "junit.xml")).text(), exit);
}

const PASS = 'test("a", () => {});';
const FAIL = 'test("b", () => { throw 1; });';

test.each([
  ["1 passed, 0 failed", { "a.test.js": `${PASS} test.skip("c", () => {});` }],
  ["1 passed, 2 failed", { "a.test.js": PASS + FAIL, "b.test.js": FAIL }],
  ["1 passed, 1 failed", { "a.test.js": PASS, "b.test.js": 'import "./missing";' }],
  ["0 passed, 1 failed", {}],
])("%s", async (summary, files) => {
  expect(await summaryOf(files)).toBe(summary);
});
