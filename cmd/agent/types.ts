import { relative } from "node:path";
import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { locateProject } from "../../src/base/project/root";
import { writeDeclarations } from "../../src/workflows/declarations";

export default defineCommand({
  meta: {
    description: "Write the type declarations of @zibby/* and zod, for editors",
    example: "zibby agent types",
  },
  args: { json },
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const folder = await writeDeclarations(root);
    return show({ folder }, args.json, `Wrote ${relative(process.cwd(), folder)}`);
  },
});
