import { expect, test } from "bun:test";
import { runZibby, tempProject } from "../../tests/support/executable";

test("each file gets the zod that is installed for it, and else zibby's", async () => {
  using project = tempProject({
    "bare.mjs": `import { z } from "zod"; import { z as old } from "zod/v3"; const late = await import("zod/v4");
      export default [z, old, late.z].map((each) => "toJSONSchema" in each);`,
    "own/node_modules/zod/package.json":
      '{ "name": "zod", "exports": { ".": "./main.js", "./package.json": "./package.json" } }',
    "own/node_modules/zod/main.js": 'exports.z = "theirs";',
    "own/graph.mjs": 'export { z } from "zod";',
    "main.mjs": 'import bare from "./bare.mjs"; import { z } from "./own/graph.mjs"; console.log(...bare, z);',
  });
  expect((await runZibby(["run", "main.mjs"], { cwd: project.path })).stdout).toBe("true false true theirs\n");
});
