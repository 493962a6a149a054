import { defineCommand } from "citty";
import { printJson } from "../src/base/cli/output";
import { loadProject } from "../src/base/project/project";
import { exitCodeOf } from "../src/model/verdict";
import { runDemo } from "../src/suite/demo";
import { Reporter } from "../src/suite/reporter";

export default defineCommand({
  meta: { description: "Run a test against a small built-in app", example: "zibby demo" },
  args: {
    headless: { type: "boolean", description: "Show no browser window" },
    json: { type: "boolean", description: "Print one JSON document; progress goes to stderr" },
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const reporter = new Reporter(args.json ? process.stderr : process.stdout, process.env, project.root);
    const report = await runDemo(project, reporter, args.headless);
    if (args.json) printJson(report);
    reporter.note("\nNext: zibby init writes a config and an example spec for your own app.");
    return exitCodeOf(report);
  },
});
