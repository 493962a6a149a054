import { statSync } from "node:fs";
import { AGENT_NAMES } from "../src/agents/choice";
import { ZibbyError } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { Reporter } from "../src/suite/reporter";
import { runScript } from "../src/workflows/script";
import { AGENT_FLAGS } from "./agent/output";
import { type Command, command } from "./command";

const own = command({
  meta: {
    name: "run",
    description: "Run a script that imports zibby's modules",
    example: ["zibby run report.mjs", "zibby run --agent claude triage.ts --its-own-flag"],
  },
  args: {
    file: {
      type: "positional",
      required: true,
      description: "JavaScript or TypeScript. All that follows it is the script's.",
    },
    ...AGENT_FLAGS,
    agent: { type: "enum", options: AGENT_NAMES, description: AGENT_FLAGS.agent.description },
  },
  async run({ args: { file, ...flags }, positionals }) {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new ZibbyError(`There is no file ${file}.`, "Name a script. For a workflow: zibby agent run <name>");
    const project = await loadProject(process.cwd(), process.env);
    const progress = new Reporter(process.stderr, process.env, project.root);
    return runScript(file, positionals.slice(1), { ...flags, project, progress });
  },
});

export default {
  ...own,
  /** Puts "--" before the file, so that no flag after it is read as zibby's. */
  execute(argv, parent) {
    const at = argv.findIndex(
      (word, index) => !word.startsWith("-") && !/^--(agent|model)$/.test(argv[index - 1] ?? ""),
    );
    return own.execute(at < 0 || argv[at - 1] === "--" ? argv : argv.toSpliced(at, 0, "--"), parent);
  },
} satisfies Command;
