// `zibby agent run`: a workflow in a session of its own, from its first file to its row in memory.
import { rmSync } from "node:fs";
import { AGENT_NAMES } from "../agents/choice";
import { ZibbyError } from "../base/errors";
import type { Project } from "../base/project/project";
import { DEFINITION } from "../graph/definition";
import type { StateValues } from "../graph/state";
import { listStrategies } from "../graph/strategy";
import type { Verdict } from "../model/event";
import { sumSpending, sumUsage, type Usage } from "../model/usage";
import { FILES, Outcome, type SessionInfo } from "../sessions/format";
import { folderOf, type NodeRecord } from "../sessions/graph-record";
import { isMarkedRunning, markRunning, pruneSessions, timeOf } from "../sessions/prune";
import { newId, Session } from "../sessions/session";
import type { Reporter } from "../suite/reporter";
import { withoutTest } from "./fork/handles";
import { GraphAgents } from "./graph-agents";
import { spendingOf } from "./graph-log";
import { type LoadedWorkflow, resolverFor } from "./load";
import { progressOf } from "./progress";
import { remember } from "./remember";
import type { Restart } from "./restart";
import { runWorkflow, type WorkflowEnd } from "./run-workflow";
import { addSecrets, secretInputsOf } from "./secrets";
import { copySession, describeSession, openSession } from "./sessions";
import { findingsOf } from "./verdict";

export type Execution = {
  project: Project;
  reporter: Reporter;
  signal: AbortSignal;
  input: StateValues;
  /** One of zibby's agents, or a strategy of the workflow's. */
  agent?: string;
  model?: string;
  headless?: boolean;
  again?: Pick<Restart, "node" | "onward" | "prompt"> & { session: string; copy?: boolean };
};

/** What `--json` prints. It holds no secret. */
export type WorkflowReport = {
  status: Verdict;
  interrupted?: true;
  workflow: string;
  sessionId: string;
  sessionPath: string;
  /** Whether `--resume` has anything left to do. */
  canResume: boolean;
  durationMs: number;
  tokens: Usage;
  failure?: WorkflowEnd["failure"];
  nodes: NodeRecord[];
  state: StateValues;
};

export async function executeWorkflow(workflow: LoadedWorkflow, execution: Execution): Promise<WorkflowReport> {
  const { project, reporter, signal, agent, model, headless, again } = execution;
  const known = [...AGENT_NAMES, ...listStrategies()];
  if (agent && !known.includes(agent))
    throw new ZibbyError(`There is no agent "${agent}".`, `--agent takes ${known.join(", ")}.`);
  const started = Date.now();
  const { session, info, isNew, secretInputs } = sessionFor(workflow, execution);
  const input = { ...secretInputs, ...execution.input };
  using _running = markRunning(project, timeOf(session.id));
  const pruning = pruneSessions(project).catch(() => {});
  const earlier = session.json(FILES.outcome, Outcome);
  addSecrets(session.secrets, project, input);
  for (const [key, value] of Object.entries(secretInputs))
    if (typeof value === "string") session.secrets.add(key, value);
  const builtIn = AGENT_NAMES.find((name) => name === agent);
  const fork = info.kind ? undefined : (await import("./fork/after-test")).afterTest(session, info);
  const agents = new GraphAgents({
    project,
    session,
    progress: reporter,
    agent: builtIn,
    model,
    headless,
    test: fork?.test,
  });
  const warn = (text: string): void => reporter.warn(text);

  const end = await runWorkflow(workflow, {
    project,
    session,
    input,
    agent,
    agents,
    signal,
    warn,
    handles: withoutTest(workflow.name),
    restart: again && { ...again, agent, model },
    listener: progressOf(reporter, workflow.name, session),
    ...(fork ?? { onBegin: () => session.remove(FILES.outcome) }),
  }).catch((refusal) => {
    if (isNew) rmSync(session.path, { recursive: true, force: true });
    throw refusal;
  });

  const { outcome, failure, nodes, calls, state, isUnfinished } = end;
  const durationMs = Date.now() - started;
  // The built-in agents count also what a crashed one spent. The rest are the user's own.
  const own = calls.filter((call) => !agents.spending.some(({ agent }) => agent === call.agent));
  const { tokens } = sumSpending([...agents.spending, ...own.map(spendingOf)]);
  const host = { env: project.env, resolveWorkflow: resolverFor(project) };
  const statusOf = async (names: string[]): Promise<Verdict> =>
    outcome === "finished" ? findingsOf(names, workflow.graph[DEFINITION], state, host) : "error";
  const outdated = nodes.filter(({ isOutdated }) => isOutdated).map(({ name }) => name);
  const current = nodes.filter(({ visits, isOutdated }) => visits && !isOutdated).map(({ name }) => name);
  const found = isUnfinished ? "error" : await statusOf(current);
  // What an outdated node found was of an output that has been replaced.
  const isInDoubt = found === "passed" && outdated.length > 0;
  const whole = isInDoubt ? "undecided" : found;
  const gap = isUnfinished ? unfinished(workflow.name, session) : isInDoubt ? notCurrent(outdated) : undefined;
  const status = again?.node && !again.onward ? await statusOf([again.node]) : whole;
  const joined = (part: "agent" | "model"): string | undefined =>
    [...new Set(calls.flatMap((call) => call[part] ?? []))].sort().join("+") || undefined;
  const spent = { status: whole, durationMs, tokens, agent: joined("agent"), model: joined("model") };
  const ended: Outcome = {
    kind: "workflow",
    attempt: 1,
    status: whole,
    failure: failure ?? gap,
    durationMs: durationMs + (earlier?.durationMs ?? 0),
    tokens: earlier ? sumUsage([earlier.tokens, tokens]) : tokens,
    agent: spent.agent ?? earlier?.agent,
  };
  if (!fork) session.end(ended);
  await Promise.all([pruning, fork ?? remember(project, info, isNew ? session.id : newId(), spent, warn)]);
  return {
    status,
    interrupted: outcome === "stopped" || undefined,
    workflow: workflow.name,
    sessionId: session.id,
    sessionPath: session.path,
    canResume: isUnfinished && !fork,
    durationMs,
    tokens,
    failure,
    nodes,
    state: session.secrets.redactJson(state),
  };
}

function unfinished(name: string, { id }: Session): Outcome["failure"] {
  return {
    reason: "The workflow did not run to its end.",
    hint: `Go on with: zibby agent run ${name} --resume --session ${id}`,
  };
}

function notCurrent(outdated: string[]): Outcome["failure"] {
  return {
    reason: `One node ran again alone, and these that follow it did not: ${outdated.join(", ")}.`,
    hint: "For a verdict, run it again with the nodes after it (--onward).",
  };
}

/** Giving a node the prompt that it sent before is no edit, unless that was one. */
function isEdited({ session, info }: { session: Session; info: SessionInfo }, node: string, prompt?: string): boolean {
  if (prompt === undefined) return false;
  return prompt !== session.text(FILES.prompt(folderOf(node))) || (info.parent?.node === node && info.parent.isEdited);
}

function sessionFor(
  workflow: LoadedWorkflow,
  { project, input, again }: Execution,
): { session: Session; info: SessionInfo; isNew: boolean; secretInputs: StateValues } {
  const source = again && openSession(project, workflow.name, again.session);
  if (source && isMarkedRunning(project, timeOf(source.session.id)))
    throw new ZibbyError(`Session ${source.session.id} is still running.`, "Wait for it to end, or stop it.");
  if (source && !source.info.kind && (again.node === undefined || again.onward || again.copy))
    throw new ZibbyError(
      `Session ${source.session.id} is a test's, so only one node of it can run again, in place.`,
      `Give --session and --node alone, or run it afresh: zibby test ${source.info.test.spec} --workflow ${workflow.name}`,
    );
  // Before there is a copy, which Studio would take for a run that has begun.
  const secretInputs = source ? secretInputsOf(source.session, input, project) : {};
  if (source && !again.copy) return { ...source, isNew: false, secretInputs };
  const session = Session.create(project);
  if (source) copySession(source.session, session);
  const parent =
    source && again.node !== undefined
      ? { sessionId: source.session.id, node: again.node, isEdited: isEdited(source, again.node, again.prompt) }
      : undefined;
  return {
    session,
    info: describeSession(session, project, workflow, { workflow: workflow.name, parent }),
    isNew: true,
    secretInputs,
  };
}
