import { defineCommand, type ParsedArgs } from "citty";
import { anyWords } from "../src/base/cli/flags";
import { printJson } from "../src/base/cli/output";
import { EXIT, ZibbyError } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { TEST_FILE_EXTENSION } from "../src/model/test";
import { discover } from "../src/suite/discover";
import { FLAGS, flagsOf, optionsOf } from "../src/suite/flags";
import { prove } from "../src/suite/prove/prove";
import { ProofReporter } from "../src/suite/prove/reporter";
import { select } from "../src/suite/select";

const { headless, secret, grep, tag, workers, browser, connect, json } = FLAGS;

export default defineCommand({
  meta: {
    description: "Show that tests can fail, by sabotaging one thing at a time. Runs each many times against your app",
    example: ["zibby prove test-specs/checkout.txt", "zibby prove --tag smoke --workers 4 --json"],
  },
  args: {
    specs: anyWords("Specs, folders, globs or an inline spec (default: test-specs)"),
    "base-url": FLAGS["base-url"],
    var: FLAGS.var,
    secret,
    grep,
    tag,
    "skip-tag": FLAGS["skip-tag"],
    workers,
    headless,
    browser,
    connect,
    json,
  },
  async run({ args, rawArgs }) {
    const flags = flagsOf(args as ParsedArgs<typeof FLAGS>, rawArgs);
    const options = optionsOf(flags, process.env);
    const file = args._.find((arg) => TEST_FILE_EXTENSION.test(arg) && !/\s/.test(arg));
    if (file) throw new ZibbyError(`${file} is a test file, and only specs can be proved.`, "Name a spec or a folder.");
    const project = await loadProject(process.cwd(), process.env);
    const found = await discover(args._, project, process.cwd(), options.variables);
    const tests = select(found, { grep: flags.grep, tags: flags.tag, skipTags: flags["skip-tag"] });
    const reporter = new ProofReporter(args.json ? process.stderr : process.stdout, process.env, project.root);
    const proofs = await prove(tests, project, options, reporter);
    if (args.json) printJson(proofs);
    return proofs.interrupted ? EXIT.interrupted : EXIT[proofs.status];
  },
});
