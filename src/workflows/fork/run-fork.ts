// `zibby test --workflow`: a user's graph in place of the recipe. It may take a pass away, and never gives one.
import { AGENT_NAMES, type AgentName } from "../../agents/choice";
import type { Toolset } from "../../agents/skills/toolset";
import { ZibbyError } from "../../base/errors";
import type { Project } from "../../base/project/project";
import type { AgentCall } from "../../graph/agent";
import { DEFINITION } from "../../graph/definition";
import type { Verdict } from "../../model/event";
import type { BrowserResult, Failure, PlaywrightScript } from "../../model/results";
import { INLINE, type Test } from "../../model/test";
import { sumUsage } from "../../model/usage";
import { beginSession, handlesFor, reportOn, type runTest } from "../../runner/lifecycle";
import { preflight } from "../../runner/preflight";
import { OUTPUTS } from "../../runner/recipe";
import { skipped } from "../../runner/walk";
import { GraphAgents, type GraphAgentsOptions } from "../graph-agents";
import { tokensOf } from "../journal";
import { type LoadedWorkflow, resolverFor } from "../load";
import { runWorkflow, type WorkflowEnd } from "../run-workflow";
import { catchStrays } from "../strays";
import { findingsOf } from "../verdict";
import type { TestHandles } from "./handles";
import { LentTest } from "./lent-test";

/** What all tests of a run share. */
export type Fork = Pick<GraphAgentsOptions, "progress" | "model"> & {
  workflow: LoadedWorkflow;
  agent?: AgentName;
};

/** In the shape of the recipe's state. */
type Ended = {
  execute_live: Pick<BrowserResult, "status" | "lines" | "failure" | "notes" | "durationMs" | "recording">;
  generate_script?: PlaywrightScript;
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

async function judge(lent: LentTest, end: WorkflowEnd, workflow: LoadedWorkflow, started: number): Promise<Ended> {
  const [{ test, handles }, { name }] = [lent, workflow];
  const { result, script } = (await lent.end()) ?? {};
  const [fault, durationMs] = [faultOf(end, name), Date.now() - started];
  if (!result) {
    const reason = `Workflow ${name} did not use the test's browser, so nothing was checked.`;
    const { status = "undecided", failure = { reason, hint: UNUSED } } = fault ?? {};
    return { execute_live: { status, failure, lines: test.lines.map(skipped), notes: [], durationMs } };
  }
  const doubt = result.passed && !fault ? await doubtOf(end, workflow, handles.project) : undefined;
  // That the app failed stays true, whatever broke afterwards.
  const objection = result.status === "failed" ? undefined : (fault ?? doubt);
  const notes = [...result.notes, ...(fault && !objection ? [fault.failure.reason] : [])];
  const ruled = objection ? lent.overrule(result, objection.status, objection.failure) : result;
  return { execute_live: { ...ruled, notes, durationMs }, generate_script: script };
}

function handlesOf(lent: LentTest): TestHandles {
  // They give copies, so that no node can change the verdict.
  return {
    runRecipe: async () => structuredClone(await lent.runRecipe()),
    async verdict() {
      const ran = await lent.end();
      if (ran) return structuredClone(ran.result);
      throw new ZibbyError("verdict() was called before any node had run the test.", UNUSED);
    },
  };
}

/** Stands in for `runTest`. */
export function forkRunner({ workflow, ...fork }: Fork): typeof runTest {
  return async (test, session, runId, run, obstacle) => {
    const { project, interrupt: signal } = run;
    const [handles, started] = [handlesFor(test, session, run), Date.now()];
    const lent = new LentTest(test, handles);
    let agents: GraphAgents | undefined;
    let calls: AgentCall[] = [];
    const report = await reportOn(test, handles, async () => {
      beginSession(session, { runId, test, workflow: workflow.name }, project);
      if (obstacle) throw obstacle;
      // What would stop the test half-way must show before a token is spent.
      const { baseUrl } = await preflight(test, { ...handles, agent: undefined });
      const lending = { browser: (stop: AbortSignal): Promise<Toolset> => lent.browser(stop) };
      agents = new GraphAgents({ ...fork, project, session, pool: run.agents?.pool, test: lending });
      const spec = specOf(test, baseUrl);
      const input = { spec, testSpec: spec, specPath: test.spec === INLINE ? undefined : test.spec, baseUrl };
      const strays = catchStrays();
      const end = await runWorkflow(workflow, {
        ...{ project, session, signal, input, preset: input, agent: fork.agent },
        agents: agents.options,
        handles: handlesOf(lent),
        test: lending,
        fault: strays.fault,
        reserved: Object.keys(OUTPUTS),
        warn: (text) => fork.progress.warn(text),
      }).finally(() => agents?.[Symbol.asyncDispose]().finally(strays[Symbol.dispose]));
      calls = end.calls;
      return judge(lent, end, workflow, started);
    });
    const names = agents?.names ?? [];
    const ofStrategies = calls.filter(({ agent = "" }) => !AGENT_NAMES.some((name) => name === agent));
    const parts = [
      ...(report.agent ? [report.tokens] : []),
      ...(agents && names.length > 0 ? [agents.tokens] : []),
      ...(ofStrategies.length > 0 ? [tokensOf(ofStrategies)] : []),
    ];
    const all = [report.agent, ...names, ...ofStrategies.map(({ agent }) => agent)].filter(Boolean);
    return { ...report, tokens: sumUsage(parts), agent: [...new Set(all)].sort().join("+") || undefined };
  };
}
