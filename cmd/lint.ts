import { defineCommand } from "citty";
import { anyWords } from "../src/base/cli/flags";
import { json, show } from "../src/base/cli/output";
import { EXIT } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { discoverAll } from "../src/suite/discover-all";
import { describeLint, lintTests } from "../src/suite/lint";

export default defineCommand({
  meta: {
    description: "Check specs and test files, with no browser and without running a step",
    example: "zibby lint test-specs --verbose",
  },
  args: {
    specs: anyWords("Specs, test files, folders or an inline spec (default: test-specs and tests)"),
    verbose: { type: "boolean", description: "Also show how every other line is read" },
    strict: { type: "boolean", description: "Exit 2 if the rules cannot run a line, or there is a warning" },
    json,
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const tests = await discoverAll(args._, project, process.cwd(), true);
    const result = await lintTests(tests, project);
    const { problems } = result;
    show(result, args.json, describeLint(result, args.verbose));
    if (problems.some(({ level }) => level === "error")) return EXIT.error;
    return args.strict && (problems.length > 0 || result.lines.some(({ needsAgent }) => needsAgent))
      ? EXIT.undecided
      : EXIT.passed;
  },
});
