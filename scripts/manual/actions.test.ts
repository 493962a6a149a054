import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../tests/support/executable";

/** The first major version of each whose action.yml names Node 24. Those before it name a Node that GitHub has retired. */
const ON_NODE_24 = { checkout: 5, "setup-node": 5, "upload-artifact": 6, "download-artifact": 7 };

test("no workflow, page or template uses an action on a retired Node", () => {
  const places = [".github/**", "README.md", "docs/**/*.md", "specs/examples/**", "src/**/*.{ts,mjs,yml}"];
  const files = places.flatMap((place) => [...new Bun.Glob(place).scanSync({ cwd: ROOT, dot: true })]);
  const uses = files.flatMap((path) => [
    ...readFileSync(join(ROOT, path), "utf8").matchAll(/actions\/([\w-]+)@v(\d+)/g),
  ]);
  expect(uses).not.toBeEmpty();
  expect(uses.filter(([, name, major]) => !(major >= ON_NODE_24[name])).map(([use]) => use)).toEqual([]);
});
