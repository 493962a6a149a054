import type { Project } from "../base/project/project";
import { importUserFile, userError } from "../base/user-file";
import { checkStructure, DEFINITION, type RunHooks } from "../graph/definition";
import type { WorkflowGraph } from "../graph/graph";
import type { StateValues } from "../graph/state";
import { exportedWorkflow, openWorkflow, type Workflow } from "../graph/workflow";
import { findWorkflow, readManifest, requireWorkflow, type WorkflowPlace } from "./catalog";

export type LoadedWorkflow = WorkflowPlace & { graph: WorkflowGraph<unknown>; hooks: RunHooks | null };

const HINT = "Correct the workflow. docs/how-to/workflows.md describes its folder.";

/** Runs the workflow's file, and refuses a graph whose nodes and edges do not fit together. */
export async function loadWorkflow(project: Project, name: string): Promise<LoadedWorkflow> {
  const place = requireWorkflow(project.root, name);
  const workflow = await importWorkflow(project, place);
  try {
    const { graph, hooks } = await openWorkflow<unknown>(workflow, graphConfig(project));
    checkStructure(graph[DEFINITION]);
    return { ...place, graph, hooks };
  } catch (error) {
    throw userError(error, place.file, HINT);
  }
}

/** For sub-graph nodes that name their workflow. */
export function resolverFor(project: Project): (name: string) => Promise<Workflow> | undefined {
  return (name) => {
    const place = findWorkflow(project.root, name);
    return place && importWorkflow(project, place);
  };
}

/** Users' nodes and skills read process.env, long after their file has loaded. */
export function exposeEnvironment({ env }: Project): void {
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] ??= value;
}

/** The part of the config that becomes `state.config`. State is stored and shown to models, so it has no credential. */
export function graphConfig({ config }: Project): StateValues {
  const { limits: _limits, origins: _origins, ...agent } = config.agent;
  const { agents, models, baseUrl, paths, recursionLimit, concurrency, strategyAbortTimeoutMs } = config;
  const withoutArguments = JSON.parse(JSON.stringify(agent, (key, value) => (key === "args" ? undefined : value)));
  return {
    agent: withoutArguments,
    agents,
    models,
    baseUrl,
    paths,
    recursionLimit,
    concurrency,
    strategyAbortTimeoutMs,
  };
}

async function importWorkflow(project: Project, place: WorkflowPlace): Promise<Workflow> {
  const { entryClass } = readManifest(place);
  exposeEnvironment(project);
  const exports = await importUserFile(place.file, { hint: HINT });
  try {
    return exportedWorkflow(exports, entryClass);
  } catch (error) {
    throw userError(error, place.file, HINT);
  }
}
