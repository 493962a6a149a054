import { afterAll, describe, expect, test } from "bun:test";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ZibbyError } from "../errors";
import { loadProject } from "./project";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "zibby-project-")));
afterAll(() => rmSync(scratch, { recursive: true }));

function folderWith(files) {
  const root = mkdtempSync(join(scratch, "p"));
  for (const [name, text] of Object.entries({ ".git/HEAD": "", ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const load = (source) => loadProject(folderWith({ ".zibby.config.mjs": source }), {});
const configOf = async (settings) => (await load(`export default ${settings}`)).config;

describe("the root", () => {
  test.each(
    [
      ["holds the config", { "a/.zibby.config.mjs": "export default {}" }, "a"],
      ["holds .zibby/, and is the nearest", { ".zibby/x": "", "a/.zibby/x": "" }, "a"],
      ["does not hold a mere file named .zibby", { ".zibby/x": "", "a/.zibby": "" }, "."],
      ["is not above a git root", { ".zibby/x": "", "a/.git": "" }, "a/b"],
      ["is never the home folder", { "a/.zibby/x": "" }, "a/b", "a"],
    ].map(([name, files, root, home]) => ({ name, files, root, home })),
  )("$name", async ({ files, root, home }) => {
    const top = folderWith({ ...files, "a/b/spec.txt": "" });
    const project = await loadProject(join(top, "a/b"), { HOME: join(top, home ?? "home") });
    expect(project.root).toBe(join(top, root));
  });
});

test("the config reads .env, the real environment wins, and process.env is left alone", async () => {
  const root = folderWith({
    ".env": 'FROM_FILE="a b"\r\nBOTH=file\r\n',
    ".zibby.config.mjs": "export default { variables: { A: process.env.FROM_FILE, B: process.env.BOTH } }",
  });
  const { config, env } = await loadProject(root, { BOTH: "real" });
  expect(config.variables).toEqual({ A: "a b", B: "real" });
  expect(env).toEqual({ FROM_FILE: "a b", BOTH: "real" });
  expect(process.env.FROM_FILE).toBeUndefined();
  expect((await loadProject(root, {})).config.variables.B).toBe("file");
});

test("a folder named .env is not read", async () => {
  expect((await loadProject(folderWith({ ".env/bin/python": "" }), {})).env).toEqual({});
});

test("defaults fill what is left out", async () => {
  expect(await configOf("{ timeouts: { step: 1 }, variables: { N: 2, YES: true, UNSET: undefined } }")).toMatchObject({
    retries: 0,
    webServer: [],
    sessions: { keep: 100, days: 7 },
    variables: { N: "2", YES: "true" },
    secrets: [],
    preconditions: {},
    timeouts: { step: 1, wait: 30000, navigation: 30000, test: 600000, quiet: 400 },
    browser: { args: [] },
    viewport: { width: 1280, height: 720 },
    headers: {},
    paths: { output: ".zibby/output", specs: "test-specs" },
  });
});

test("a device brings its viewport, and origins are normalised", async () => {
  const config = await configOf(`{ device: "iPhone 13", headers: { "https://Shop.test:443/": { "X-A": "1" } } }`);
  expect(config.viewport).toEqual({ width: 390, height: 664 });
  expect(config.headers).toEqual({ "https://shop.test": { "X-A": "1" } });
});

test.each([
  ["export default { baseURL: 'http://a.test' }", ': unknown key "baseURL" (did you mean "baseUrl"?)'],
  ["export default { timeouts: { stpe: 1 } }", ': timeouts: unknown key "stpe" (did you mean "step"?)'],
  ["export default { paths: { banana: 'x' } }", "(the keys are output, specs, tests)"],
  ["export default { timeouts: { step: '5s' } }", ": timeouts.step: Invalid input: expected number"],
  ["export default { baseUrl: 'localhost:3000' }", ": baseUrl: expected an address"],
  ["export default { device: 'iphone 13' }", 'did you mean "iPhone 13"?'],
  ["export default { timezone: 'Berlin' }", ": timezone: expected a zone"],
  ["export default { locale: 'de_DE' }", ": locale: expected a locale"],
  ["export default { headers: { 'http://a.test/api': {} } }", "expected an origin"],
  ["export default { headers: { Authorization: 'x' } }", ": headers.Authorization: expected an address"],
  ["export default { httpCredentials: { username: 'a', password: process.env.NONE } }", "password: has no value"],
  ["export const baseUrl = 1", " has no default export"],
  ["export default {\n  a: 1\n  b: 2\n  c: ]\n}", ".zibby.config.mjs:3:3: "],
  ["\nexport default { baseUrl: missing }", /\.zibby\.config\.mjs:2(:\d+)?: missing is not defined/],
  ["import './gone.mjs'", "gone.mjs"],
])("a broken config is one message: %j", async (source, expected) => {
  const error = await load(source).catch((error) => error);
  expect(error).toBeInstanceOf(ZibbyError);
  expect(error.message).toMatch(/^[^\n]*\.zibby\.config\.mjs[^\n]*$/);
  expect(error.message).toMatch(expected);
});
