import { expect, test } from "bun:test";
import { tempProject } from "../tests/support/executable";
import { wrongImports } from "./check-layers";

test("an import may point only to an earlier folder, be it of a type or loaded late", async () => {
  using project = tempProject({
    "src/model/a.ts": 'import { b } from "../base/b";\nimport type { C } from "../runner/c";',
    "src/model/deep/b.ts": 'export * from "../a";\nawait import("../../hub/d");\nimport "../../../cmd/main";',
    "src/model/a.test.ts": 'import { c } from "../runner/c";',
    "src/misc/e.ts": "",
  });
  expect(await wrongImports(project.path)).toEqual([
    "src/misc/e.ts: src/misc is not one of the folders in scripts/check-layers.ts.",
    "src/model/a.ts:2: src/model may not import src/runner/c.",
    "src/model/deep/b.ts:2: src/model may not import src/hub/d.",
    "src/model/deep/b.ts:3: src/model may not import cmd/main.",
  ]);
});
