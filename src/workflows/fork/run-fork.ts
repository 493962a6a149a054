// `zibby test --workflow`: a user's graph in place of the recipe. It may take a pass away, and never gives one.
import { AGENT_NAMES, type AgentName } from "../../agents/choice";
import { ZibbyError } from "../../base/errors";
import type { Project } from "../../base/project/project";
import type { AgentCall } from "../../graph/agent";
import { DEFINITION } from "../../graph/definition";
import type { Verdict } from "../../model/event";
import type { BrowserResult, Failure } from "../../model/results";
import { INLINE, type Test } from "../../model/test";
import type { FrontEnd } from "../../runner/lifecycle";
import { resultOf } from "../../runner/live-test";
import { preflight } from "../../runner/preflight";
import { NODES } from "../../runner/recipe";
import { skipped } from "../../runner/walk";
import { GraphAgents, type GraphAgentsOptions } from "../graph-agents";
import { spendingOf } from "../graph-log";
import { type LoadedWorkflow, resolverFor } from "../load";
import { runWorkflow, type WorkflowEnd } from "../run-workflow";
import { findingsOf } from "../verdict";
import { ForkedTest, overruled } from "./forked-test";
import type { TestHandles } from "./handles";

/** What all tests of a run share. */
export type Fork = Pick<GraphAgentsOptions, "progress" | "model"> & {
  workflow: LoadedWorkflow;
  agent?: AgentName;
};

type Objection = { status: Verdict; failure: Failure };

const UNUSED = "Give a node skills: ['browser'], or call handles.runRecipe() in a custom node.";

/** One test as text, since its file may hold several. */
function specOf({ spec, title, asides, data, lines }: Test, baseUrl?: string): string {
  return [
    ...(spec === INLINE ? [] : [title]),
    ...(baseUrl ? [`Base URL: ${baseUrl}`] : []),
    ...asides.flatMap(({ kind, text }) => (kind === "note" ? text : [])),
    ...Object.entries(data).map(([label, value]) => `${label}: ${value}`),
    ...lines.map(({ text }, index) => `${index + 1}. ${text}`),
  ].join("\n");
}

function faultOf({ outcome, failure }: WorkflowEnd, name: string): Objection | undefined {
  if (outcome === "finished") return;
  const { reason = `Workflow ${name} was stopped before its end.`, hint } = failure ?? {};
  return { status: "error", failure: { reason, hint } };
}

async function doubtOf(
  { nodes, state }: WorkflowEnd,
  { graph }: LoadedWorkflow,
  project: Project,
): Promise<Objection | undefined> {
  const host = { env: project.env, resolveWorkflow: resolverFor(project) };
  for (const { name, folder } of nodes.filter(({ visits }) => visits)) {
    if ((await findingsOf([name], graph[DEFINITION], state, host)) === "passed") continue;
    const reason = `Every check held, but node '${name}' says that the test did not pass.`;
    return { status: "undecided", failure: { reason, hint: `Read its reasons in ${folder}/result.json.` } };
  }
}

/** The test's result, unless the workflow speaks against it. */
async function withObjections(forked: ForkedTest, end: WorkflowEnd, workflow: LoadedWorkflow): Promise<BrowserResult> {
  const { result } = (await forked.end()) ?? {};
  const fault = faultOf(end, workflow.name);
  if (!result) {
    const reason = `Workflow ${workflow.name} did not use the test's browser, so nothing was checked.`;
    const { status = "undecided", failure = { reason, hint: UNUSED } } = fault ?? {};
    return resultOf({ status, failure, lines: forked.test.lines.map(skipped), notes: [], durationMs: 0 });
  }
  // That the app failed stays true, whatever broke afterwards.
  if (result.status === "failed") return fault ? { ...result, notes: [...result.notes, fault.failure.reason] } : result;
  const objection = fault ?? (result.passed ? await doubtOf(end, workflow, forked.handles.project) : undefined);
  return objection ? overruled(result, objection.status, objection.failure) : result;
}

function handlesOf(forked: ForkedTest): TestHandles {
  // They give copies, so that no node can change the verdict.
  return {
    runRecipe: async () => structuredClone(await forked.runRecipe()),
    async verdict() {
      const ran = await forked.end();
      if (ran) return structuredClone(ran.result);
      throw new ZibbyError("verdict() was called before any node had run the test.", UNUSED);
    },
  };
}

export function forkFrontEnd({ workflow, ...fork }: Fork): FrontEnd {
  return (test, handles) => {
    const { project, session, interrupt: signal } = handles;
    const forked = new ForkedTest(test, handles);
    let agents: GraphAgents | undefined;
    let calls: AgentCall[] = [];
    async function execute(): Promise<BrowserResult> {
      const started = Date.now();
      // What would stop the test half-way must show before a token is spent.
      const { baseUrl } = await preflight(test, { ...handles, agent: undefined });
      agents = new GraphAgents({ ...fork, project, session, pool: handles.agents?.pool, test: forked });
      const spec = specOf(test, baseUrl);
      const input = { spec, testSpec: spec, specPath: test.spec === INLINE ? undefined : test.spec, baseUrl };
      const end = await runWorkflow(workflow, {
        project,
        session,
        signal,
        input,
        preset: input,
        agents,
        agent: fork.agent,
        handles: handlesOf(forked),
        test: forked,
        reserved: NODES,
        warn: (text) => fork.progress.warn(text),
      });
      calls = end.calls;
      return { ...(await withObjections(forked, end, workflow)), durationMs: Date.now() - started };
    }
    const isOfStrategy = ({ agent }: AgentCall): boolean => !AGENT_NAMES.some((name) => name === agent);
    return {
      info: { workflow: workflow.name },
      execute,
      script: async () => (await forked.end())?.script,
      spending: () => [...(agents?.spending ?? []), ...calls.filter(isOfStrategy).map(spendingOf)],
    };
  };
}
