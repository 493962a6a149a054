import { relative } from "node:path";
import { EXIT } from "../../src/base/errors";
import { locateProject } from "../../src/base/project/root";
import { scaffold, TEMPLATE_NAMES } from "../../src/workflows/scaffold";
import { command } from "../command";
import { json } from "./output";

export default command({
  meta: {
    name: "new",
    description: "Make a workflow in .zibby/workflows",
    example: ["zibby agent new triage", "zibby agent new my-test-agent --template test"],
  },
  args: {
    name: { type: "positional", required: true, description: "Lower-case words joined by dashes" },
    template: {
      type: "enum",
      alias: "t",
      options: TEMPLATE_NAMES,
      default: "basic",
      description: "What to start from",
    },
    json,
  },
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const made = await scaffold(root, args.name, args.template);
    const text = `Wrote ${relative(process.cwd(), made.file)}\nRun it with: ${made.command}`;
    console.log(args.json ? JSON.stringify(made, null, 2) : text);
    return EXIT.passed;
  },
});
