// One run of a user's graph in a session. What the session then says of it is the caller's business.

import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { explain, ZibbyError } from "../base/errors";
import type { Project } from "../base/project/project";
import { withPlace } from "../base/thrown";
import type { AgentCall } from "../graph/agent";
import type { Checkpoint } from "../graph/checkpoint";
import { DEFINITION } from "../graph/definition";
import type { StateValues } from "../graph/state";
import type { NodeRecord } from "../sessions/graph-record";
import { timeOf } from "../sessions/prune";
import type { Session } from "../sessions/session";
import type { GraphAgents } from "./graph-agents";
import { GraphLog, type NodeListener } from "./graph-log";
import { type Hosted, hosted } from "./hosted";
import type { LoadedWorkflow } from "./load";
import { fromBeginning, planRestart, type Restart } from "./restart";
import { readSaved, saveCheckpoint } from "./saved";
import { markers, presetFor, servicesFor } from "./surroundings";
import { catchUnhandled } from "./unhandled";

const STOP_FILE = ".zibby-stop";

export type WorkflowOptions = {
  project: Project;
  session: Session;
  /** They are closed when the run ends. */
  agents: GraphAgents;
  /** The `--agent` flag. */
  agent?: string;
  input?: StateValues;
  /** More state, which the graph's inputSchema does not see. */
  preset?: StateValues;
  handles?: unknown;
  /** Where the graph runs in place of the test recipe. */
  test?: Hosted["test"];
  signal: AbortSignal;
  /** For a session that has run before. */
  restart?: Restart;
  /** The session's folders that the caller writes to. A node of such a name gets another. */
  reserved?: string[];
  listener?: NodeListener;
  /** Called once the run is accepted, before its first node. */
  onBegin?(): void;
  warn(text: string): void;
};

export type WorkflowEnd = {
  outcome: "finished" | "stopped" | "broken";
  /** With its secrets, so it must be redacted before it is shown. */
  state: StateValues;
  nodes: NodeRecord[];
  /** Whether the session has nodes left to run, as it may after one node ran alone. */
  isUnfinished: boolean;
  calls: AgentCall[];
  /** What broke it, redacted. */
  failure?: { reason: string; hint: string; node?: string };
};

/** Rejects only where the run is refused, before any node has run or any file has changed. */
export async function runWorkflow(workflow: LoadedWorkflow, options: WorkflowOptions): Promise<WorkflowEnd> {
  // An unhandled fault breaks the run. The nodes under way are told to stop, and are not waited for.
  using unhandled = catchUnhandled();
  await using agents = options.agents;
  const { project, session, restart, input = {}, handles, test, reserved, listener } = options;
  const saved = restart && (await readSaved(session));
  const start = saved ? await planRestart(workflow.graph, session, saved, restart) : fromBeginning(workflow.graph);
  const preset = await presetOf(workflow, options, saved?.checkpoint.state);
  const lost = saved?.redacted.filter((key) => !Object.hasOwn({ ...preset, ...input }, key)) ?? [];
  if (lost.some((key) => key !== "input")) options.warn(lostSecrets(lost));

  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const { node, prompt } = restart ?? {};
  const edited = node !== undefined && prompt !== undefined ? { node, prompt } : undefined;
  const { replaced, outdated } = start;
  const earlier = saved?.record.nodes;
  const log = new GraphLog(workflow.graph[DEFINITION], session, {
    signal,
    earlier,
    replaced,
    outdated,
    reserved,
    edited,
    listener,
  });
  let latest: Checkpoint | undefined;
  const onCheckpoint = (checkpoint: Checkpoint): void => {
    if (!log.hasBegun) {
      if (restart) session.remove(STOP_FILE);
      options.onBegin?.();
      log.begin();
    }
    if (log.isAbandoned) return;
    latest = start.merge(checkpoint);
    saveCheckpoint(session, latest, lost);
    if (checkpoint.pending.length > 0 && existsSync(session.file(STOP_FILE))) stop.abort();
  };
  const end = (outcome: WorkflowEnd["outcome"], failure?: WorkflowEnd["failure"]): WorkflowEnd => {
    const { state = {}, pending = [] } = latest ?? {};
    const { record, calls } = log;
    return { outcome, state, nodes: record.nodes, isUnfinished: pending.length > 0, calls, failure };
  };

  try {
    const { onPrompt, onAgentCall } = log;
    const onWarning = (text: string): void => options.warn(session.secrets.redact(text));
    const running = hosted.run({ name: workflow.name, project, session, test, warn: options.warn }, () =>
      start.graph.run(workflow.hooks, input, {
        ...servicesFor(project, agents.options),
        preset,
        handles,
        signal,
        onCheckpoint,
        onPrompt,
        onAgentCall,
        onWarning,
        resume: start.resume,
        middleware: [log.middleware, ...markers(project)],
      }),
    );
    // A promise that the last node dropped is reported only in the next turn.
    const settled = running.then((result) => setImmediate(result));
    const { stoppedExternally } = await Promise.race([settled, unhandled.fault]);
    return end(stoppedExternally ? "stopped" : "finished");
  } catch (error) {
    const failure = session.secrets.redactJson(failureOf(error), (key) => key === "node");
    stop.abort();
    if (log.hasBegun) {
      log.abandon(failure.reason);
      return end("broken", failure);
    }
    throw new ZibbyError(`Workflow ${workflow.name}: ${failure.reason}`, failure.hint, { cause: error });
  }
}

/** A later run of a session gets it afresh, but for the keys that the first input or a node has taken. */
async function presetOf(
  { graph }: LoadedWorkflow,
  options: WorkflowOptions,
  saved?: StateValues,
): Promise<StateValues> {
  const { project, session, agent, input = {} } = options;
  const whole = { ...(typeof saved?.input === "object" && saved.input), ...input };
  const preset = {
    ...(await presetFor(project, { ...saved, ...options.preset, ...input }.specPath, agent)),
    ...(typeof saved?.input !== "string" && { input: whole }),
    sessionPath: session.path,
    sessionTimestamp: timeOf(session.id),
    ...options.preset,
  };
  const isTaken = (key: string): boolean => Object.hasOwn(whole, key) || graph[DEFINITION].nodes.has(key);
  return Object.fromEntries(Object.entries(preset).filter(([key]) => !saved || !isTaken(key)));
}

function failureOf(error: unknown): NonNullable<WorkflowEnd["failure"]> {
  const explained = explain(error);
  // explain() takes what it does not know for a fault of zibby's.
  const isKnown = explained.cause !== error || error instanceof ZibbyError;
  const { node } = Object(error) as { node?: string };
  return {
    reason: withPlace(error),
    hint: isKnown ? explained.hint : "Correct the workflow's code, or what it depends on.",
    node,
  };
}

function lostSecrets(keys: string[]): string {
  const named = keys.filter((key) => key !== "input").join(", ");
  return `Secrets are not stored, so the state has a secret's name in place of its value in: ${named}. Give such a value again with --input.`;
}
