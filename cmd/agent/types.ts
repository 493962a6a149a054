import { relative } from "node:path";
import { EXIT } from "../../src/errors";
import { locateProject } from "../../src/project/root";
import { writeDeclarations } from "../../src/workflows/declarations";
import { command } from "../command";

export default command({
  meta: {
    name: "types",
    description: "Write the type declarations of @zibby/* and zod, for editors",
    example: "zibby agent types",
  },
  async run() {
    const { root } = await locateProject(process.cwd(), process.env);
    console.log(`Wrote ${relative(process.cwd(), await writeDeclarations(root))}`);
    return EXIT.passed;
  },
});
