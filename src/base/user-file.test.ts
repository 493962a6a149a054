import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempProject } from "../../tests/support/executable";
import { importUserFile } from "./user-file";

test("a file imports zibby's modules, zod, its neighbours and its own packages", async () => {
  using project = tempProject({
    "node_modules/shout/package.json": '{ "name": "shout", "type": "module", "exports": "./main.js" }',
    "node_modules/shout/main.js": "export default (text) => text.toUpperCase();",
    "size.ts": "export enum Size { Small = 1 }",
    "graph.ts": `import { z as own, WorkflowGraph } from "@zibby/core"; import { z } from "zod";
      import shout from "shout"; import { Size } from "./size";
      export const facts = [own.string === z.string, typeof WorkflowGraph, shout("a"), Size.Small];`,
  });
  expect((await importUserFile(join(project.path, "graph.ts"))).facts).toEqual([true, "function", "A", 1]);
});

test.each([
  ["a syntax error", "\nconst a = ;\nconst b = ];", "main.mjs:2:11: Unexpected ;"],
  ["an error in an imported file", 'import "./other.mjs";', "other.mjs:2:"],
  [
    "a wrong call of zibby",
    'import { Graph } from "@zibby/core";\n\nnew Graph().addNode("a", { b: 1 });',
    "main.mjs:3:",
  ],
  ["a missing package", 'import "nowhere";', "main.mjs:1: Cannot find package 'nowhere'"],
  ["a missing file of an imported file", 'import "./lost.mjs";', "lost.mjs:2: Cannot find module './gone.mjs'"],
  ["a missing export", 'import {\n  z,\n  Grap,\n} from "@zibby/core";\nGrap(z);', "main.mjs:3: Export named 'Grap'"],
  ["a Zod error", 'import { z } from "zod";\nz.object({ n: z.number() }).parse({});', /main.mjs.*schema: n: Invalid/],
  ["a thrown object", "throw { code: 5 };", "main.mjs: { code: 5 }"],
  ["a thrown text", 'throw "no";', "main.mjs: no"],
])("%s names the user's file", async (_, source, message) => {
  using project = tempProject({
    "main.mjs": source,
    "other.mjs": "\nnull.a;",
    "lost.mjs": '// "./gone.mjs"\nimport "./gone.mjs";',
  });
  await expect(importUserFile(join(project.path, "main.mjs"))).rejects.toThrow(message);
});
