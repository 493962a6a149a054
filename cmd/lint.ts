import { defineCommand } from "citty";
import { anyWords } from "../src/base/cli/flags";
import { json, show } from "../src/base/cli/output";
import { EXIT } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { discoverAll } from "../src/suite/discover-all";
import { describeLint, lintTests } from "../src/suite/lint";
import { describeMissing, missingAmong } from "../src/suite/missing-phrases";

export default defineCommand({
  meta: {
    description: "Show which lines the rules can run, and find mistakes in specs and test files. Needs no browser",
    example: "zibby lint test-specs --verbose",
  },
  args: {
    specs: anyWords("Specs, test files, folders or an inline spec (default: test-specs and tests)"),
    verbose: { type: "boolean", description: "Also show how every other line is read" },
    missing: { type: "boolean", description: "List the wordings that the rules cannot run, as phrases to fill in" },
    strict: { type: "boolean", description: "Exit 2 if the rules cannot run a line, or there is a warning" },
    json,
  },
  async run({ args }) {
    const project = await loadProject(process.cwd(), process.env);
    const tests = await discoverAll(args._, project, process.cwd(), true);
    const result = await lintTests(tests, project);
    const { problems } = result;
    const missing = args.missing && missingAmong(result.lines);
    if (missing) show({ ...result, missing }, args.json, describeMissing(missing));
    else show(result, args.json, describeLint(result, args.verbose));
    if (problems.some(({ level }) => level === "error")) return EXIT.error;
    return args.strict && (problems.length > 0 || result.lines.some(({ needsAgent }) => needsAgent))
      ? EXIT.undecided
      : EXIT.passed;
  },
});
