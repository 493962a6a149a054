import { relative } from "node:path";
import { EXIT } from "../../src/base/errors";
import { locateProject } from "../../src/base/project/root";
import { writeDeclarations } from "../../src/workflows/declarations";
import { command } from "../command";
import { json } from "./output";

export default command({
  meta: {
    name: "types",
    description: "Write the type declarations of @zibby/* and zod, for editors",
    example: "zibby agent types",
  },
  args: { json },
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const folder = await writeDeclarations(root);
    console.log(args.json ? JSON.stringify({ folder }, null, 2) : `Wrote ${relative(process.cwd(), folder)}`);
    return EXIT.passed;
  },
});
