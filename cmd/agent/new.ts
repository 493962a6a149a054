import { relative } from "node:path";
import { defineCommand } from "citty";
import { json, show } from "../../src/base/cli/output";
import { locateProject } from "../../src/base/project/root";
import { scaffold, TEMPLATE_NAMES } from "../../src/workflows/scaffold";

export default defineCommand({
  meta: {
    description: "Make a workflow in .zibby/workflows",
    example: ["zibby agent new triage", "zibby agent new my-test-agent --template test"],
  },
  args: {
    name: { type: "positional", required: true, description: "Lower-case words joined by dashes" },
    template: {
      type: "enum",
      alias: "t",
      options: [...TEMPLATE_NAMES],
      default: "basic",
      description: "What to start from",
    },
    json,
  },
  async run({ args }) {
    const { root } = await locateProject(process.cwd(), process.env);
    const made = await scaffold(root, args.name, args.template);
    const text = `Wrote ${relative(process.cwd(), made.file)}\nRun it with: ${made.command}`;
    return show(made, args.json, text);
  },
});
