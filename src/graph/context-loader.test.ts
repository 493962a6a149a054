import { afterAll, expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ContextLoader } from "./context-loader";

const outer = mkdtempSync(join(tmpdir(), "zibby-context-"));
const root = join(outer, "app");
afterAll(() => rmSync(outer, { recursive: true }));

const files = {
  "CONTEXT.md": "above",
  "app-old/CONTEXT.md": "beside",
  "app/CONTEXT.md": "root\n",
  "app/specs/AGENTS.md": "rules",
  "app/specs/shop/CONTEXT.md": "shop",
  "app/specs/blog/CONTEXT.md": "blog",
  "app/env.json": '{"a": 1, "b": 1}',
  "app/specs/env.json": '{"b": 2}',
  "app/broken.json": "{",
};
for (const [path, text] of Object.entries(files)) await Bun.write(join(outer, path), text);

test.each(["specs/shop/cart.txt", join(root, "specs/shop/cart.txt")])("reads down to the spec (%#)", async (spec) => {
  expect(await ContextLoader.loadContext(spec, root)).toEqual({ context: "root\n\n---\n\nshop", agents: "rules" });
});

test.each([undefined, "../app-old/a.txt", "../a.txt"])("for the spec %p it reads only the root", async (spec) => {
  expect(await ContextLoader.loadContext(spec, root)).toEqual({ context: "root" });
});

test("other files can be named, and one that cannot be read is an error", async () => {
  const config = { filenames: ["env.json"], discovery: { notes: "specs/AGENTS.md", none: "missing.md" } };
  expect(await ContextLoader.loadContext("specs/a.txt", root, config)).toEqual({ env: { a: 1, b: 2 }, notes: "rules" });
  await expect(ContextLoader.loadContext("a.txt", root, { filenames: ["broken.json"] })).rejects.toThrow("broken.json");
});
