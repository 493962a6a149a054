import { statSync } from "node:fs";
import { defineCommand } from "citty";
import { AGENT_NAMES } from "../src/agents/choice";
import { ZibbyError } from "../src/base/errors";
import { loadProject } from "../src/base/project/project";
import { Reporter } from "../src/suite/reporter";
import { AGENT_FLAGS } from "../src/workflows/flags";
import { runScript } from "../src/workflows/script";

export default defineCommand({
  meta: {
    description: "Run a script that imports zibby's modules",
    example: ["zibby run report.mjs", "zibby run --agent claude triage.ts --its-own-flag"],
  },
  args: {
    file: {
      type: "positional",
      required: true,
      passesOn: true,
      description: "JavaScript or TypeScript. All that follows it is the script's.",
    },
    ...AGENT_FLAGS,
    agent: { type: "enum", options: [...AGENT_NAMES], description: AGENT_FLAGS.agent.description },
  },
  async run({ args: { _: words, file, agent, model, headless } }) {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new ZibbyError(`There is no file ${file}.`, "Name a script. For a workflow: zibby agent run <name>");
    const project = await loadProject(process.cwd(), process.env);
    const progress = new Reporter(process.stderr, process.env, project.root);
    return runScript(file, words.slice(1), { agent, model, headless, project, progress });
  },
});
