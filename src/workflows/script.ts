// `zibby run`: a user's script, whose graphs get the project's agents and skills.
import { resolve } from "node:path";
import { AGENT_NAMES, chooseAgent } from "../agents/choice";
import { ZibbyError } from "../base/errors";
import { importUserFile } from "../base/user-file";
import { type RunArguments, setRunDefaults } from "../graph/defaults";
import type { Middleware } from "../graph/middleware";
import type { StateValues } from "../graph/state";
import { isWorkflow } from "../graph/workflow";
import { exposeEnvironment } from "./load";
import { ScriptAgents, type ScriptOptions } from "./script-agents";
import { skillsOf } from "./skills/registry";
import { markers, presetFor, servicesFor } from "./surroundings";

/** Gives the script's exit code, once it has nothing left to do. */
export async function runScript(path: string, args: string[], setting: ScriptOptions): Promise<number> {
  const { project } = setting;
  const file = resolve(path);
  const agents = new ScriptAgents(file, setting);
  const preset = await presetFor(project, undefined, setting.agent);
  exposeEnvironment(project);
  let hasRun = false;
  setRunDefaults((...given) => {
    hasRun = true;
    return withDefaults(given, preset, agents, setting);
  });
  process.argv = [process.execPath, file, ...args];
  Object.assign(Bun, { main: file });
  // This also hears the script's own process.exit(), and an error that nothing caught.
  process.once("exit", (code) => agents.writeOutcome(code));

  const exports = await importUserFile(file, { hint: "Correct the script.", isScript: true });
  // An empty event loop is a fault in any other command. Here it is the end.
  await new Promise((done) => process.removeAllListeners("beforeExit").once("beforeExit", done));
  if (!hasRun && isWorkflow(exports.default))
    throw new ZibbyError(
      `${path} exports a workflow, and does not run it.`,
      "Add `await graph.run()`, or keep it as .zibby/workflows/<name>/graph.mjs for: zibby agent run <name>",
    );
  const code = Number(process.exitCode ?? 0);
  await agents.remember(code);
  return code;
}

function withDefaults(
  [given, options]: RunArguments,
  preset: StateValues,
  agents: ScriptAgents,
  { project, agent, progress: reporter }: ScriptOptions,
): RunArguments {
  const { onPipelineProgress, ...input } = given;
  const skills = { get: (id: string) => skillsOf(project.config).get(id), keys: () => skillsOf(project.config).keys() };
  // A script that brings its own agent is not held to the names of zibby's.
  const own = !options.invokeAgent && {
    invokeAgent: agents.invoke,
    agents: AGENT_NAMES,
    defaultAgent: chooseAgent(agent, project),
  };
  const progress: Middleware = async (currentNode, next) => {
    if (typeof onPipelineProgress === "function")
      await onPipelineProgress({ cwd: project.root, currentNode, ...agents.place });
    return next();
  };
  const onWarning = (text: string): void => reporter.warn(text);
  const middleware = [...markers(project), progress, ...(options.middleware ?? [])];
  return [
    input,
    {
      ...servicesFor(project, { skills, ...own }),
      onWarning,
      ...options,
      preset: { ...preset, ...options.preset },
      middleware,
    },
  ];
}
