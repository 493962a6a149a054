import { expect, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { Toolbox } from "../base/mcp/toolbox";
import { Secrets } from "../sessions/secrets";
import { workspaceTools } from "./workspace";

function workspace(access) {
  const folder = tempProject({
    "app/src/a.ts": "one\ntwo\ntwo $& three",
    "app/keys.txt": "key = hunter2-9f3k",
    "app/.env": "two",
    "app/node_modules/x/index.js": "two",
    "outside/private.txt": "two",
  });
  const root = join(folder.path, "app");
  symlinkSync("../outside", join(root, "link"));
  symlinkSync(".env", join(root, "env.txt"));
  symlinkSync("../outside/new.txt", join(root, "dangling"));
  const secrets = new Secrets();
  secrets.add("KEY", "hunter2-9f3k");
  const toolbox = new Toolbox(workspaceTools(root, access, secrets), { redact: (text) => secrets.redact(text) });
  return { ...folder, root, call: async (tool, args) => (await toolbox.call(`workspace_${tool}`, args)).text };
}

test("read lists, reads and searches what is in the project and not hidden, and cannot write", async () => {
  using files = workspace("read");
  const { call } = files;
  expect(await call("list")).toBe("keys.txt\nsrc/a.ts");
  expect(await call("list", { pattern: "../**" })).toBe("No file matches.");
  expect(await call("read", { path: "src/a.ts", fromLine: 3 })).toBe("two $& three");
  expect(await call("search", { text: "two" })).toBe("src/a.ts:2: two\nsrc/a.ts:3: two $& three");
  expect(await call("search", { text: "hunter" })).toBe("No line holds that.");
  for (const path of [
    ".env",
    "env.txt",
    "../outside/private.txt",
    "link/private.txt",
    join(files.path, "outside/private.txt"),
  ])
    expect(await call("read", { path })).toEndWith("is hidden or outside the project.");
  expect(await call("write", { path: "b.ts", content: "" })).toStartWith("Error: There is no tool workspace_write.");
});

test("edit changes files in the project alone, and loses no secret that it was not shown", async () => {
  using files = workspace("edit");
  const { call, root } = files;
  expect(await call("write", { path: "new/b.ts", content: "b" })).toBe("Wrote new/b.ts.");
  expect(await call("edit", { path: "src/a.ts", old: "two", new: "2" })).toContain("stands 2 times");
  await call("edit", { path: "src/a.ts", old: "one", new: "$&1" });
  expect(await call("write", { path: "keys.txt", content: "key = {{KEY}}" })).toContain("holds a secret");
  expect(["new/b.ts", "src/a.ts", "keys.txt"].map((path) => readFileSync(join(root, path), "utf8"))).toEqual([
    "b",
    "$&1\ntwo\ntwo $& three",
    "key = hunter2-9f3k",
  ]);
  for (const path of ["../outside/new.txt", "link/new.txt", "dangling", ".git/hooks/pre-commit", ".zibby.config.mjs"])
    expect(await call("write", { path, content: "x" })).toStartWith("Error: ");
  expect(["../outside/new.txt", ".git", ".zibby.config.mjs"].filter((path) => existsSync(join(root, path)))).toEqual(
    [],
  );
});

test("edit keeps a byte order mark, and does not garble a file that is not UTF-8", async () => {
  using files = workspace("edit");
  const saved = { "marked.txt": Buffer.from("\ufeffone café"), "latin.txt": Buffer.from("one café", "latin1") };
  const replies = [];
  for (const [path, bytes] of Object.entries(saved)) {
    writeFileSync(join(files.root, path), bytes);
    replies.push(await files.call("edit", { path, old: "one", new: "two" }));
  }
  expect(readFileSync(join(files.root, "latin.txt"))).toEqual(saved["latin.txt"]);
  expect(readFileSync(join(files.root, "marked.txt"))).toEqual(Buffer.from("\ufefftwo café"));
  expect(replies[1]).toContain("is not UTF-8");
});
