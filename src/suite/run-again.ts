// Runs nodes of the recipe again, in their session or in a copy of it.

import { ZibbyError } from "../base/errors";
import type { TestReport } from "../model/report";
import { NO_TOKENS } from "../model/usage";
import { type Again, copyEarlierWork, type Restart } from "../runner/again";
import type { Handles } from "../runner/handles";
import { beginSession, handlesFor, type RunHandles, reportOn } from "../runner/lifecycle";
import { OUTPUTS, testRecipe } from "../runner/recipe";
import { Outcome, saveOutcome } from "../sessions/outcome";
import { markRunning, timeOf } from "../sessions/prune";
import { FILES, Session } from "../sessions/session";
import { attempt, failureOf, type RunContext } from "./attempts";
import { runHook } from "./hooks";

/** Only execute_live gives a verdict, and so a report. */
export type RanAgain = { session: Session; report?: TestReport };

type Ending = Pick<Outcome, "status" | "failure">;

/** Under an edited prompt nothing but the agent takes a line, and nothing is recorded. A login is still made as usual. */
function withEdit({ node, prompt }: Again, run: RunHandles): RunHandles {
  if (prompt === undefined) return run;
  const settings = { ...run.settings, edited: { node, prompt }, rules: false, recordings: undefined };
  return { ...run, settings, memory: undefined };
}

async function runNodes({ nodes, state: saved }: Restart, handles: Handles): Promise<Record<string, unknown>> {
  let state = saved;
  for (const only of nodes) ({ state } = await testRecipe(handles.session).run(null, state, { handles, only }));
  return state;
}

function copyOf(again: Again, { runId, handles }: RunContext): Session {
  const { session, test, node, prompt } = again;
  const copy = Session.create(handles.project);
  // This registers the secrets before anything is written.
  handlesFor(test, copy, handles);
  copyEarlierWork(again, copy);
  if (prompt !== undefined) copy.writeText(FILES.editedPrompt(node), prompt);
  const parent = { sessionId: session.id, node, isEdited: prompt !== undefined };
  beginSession(copy, { runId, test, parent }, handles.project);
  return copy;
}

/** A script is printed for the parent's verdict, and reading a spec settles nothing. */
async function endingWithoutTest({ session, node }: Again): Promise<Ending> {
  if (node === "preflight")
    return { status: "undecided", failure: { reason: "Only preflight ran again, so no line was tried." } };
  const result = await session.read(FILES.result("execute_live"), OUTPUTS.execute_live);
  const outcome = await session.read(FILES.outcome, Outcome).catch(() => result);
  return outcome.status === "passed" ? result : outcome;
}

function withoutHooks({ handles, ...runContext }: RunContext): RunContext {
  const { project } = handles;
  const config = { ...project.config, hooks: { timeout: project.config.hooks.timeout } };
  return { ...runContext, handles: { ...handles, project: { ...project, config } } };
}

/** As one attempt of a run. */
async function tryTest(again: Again, restart: Restart, session: Session, runContext: RunContext): Promise<TestReport> {
  const { runId, handles: run } = runContext;
  const play: RunContext["play"] = (_test, _venue, own, { login, obstacle }) => {
    const handles = handlesFor(restart.test, session, { ...withEdit(again, run), ...own, login: login?.(session) });
    return reportOn(again.test, handles, () => (obstacle ? Promise.reject(obstacle) : runNodes(restart, handles)));
  };
  let report: TestReport | undefined;
  try {
    await runHook("beforeAll", { ZIBBY_RUN_ID: runId }, run);
    ({ report } = await attempt(again.test, 1, { worker: 1, isAlone: true }, { ...runContext, play }));
    return report;
  } finally {
    await runHook("afterAll", { ZIBBY_RUN_ID: runId, ZIBBY_STATUS: report?.status ?? "error" }, run);
  }
}

/** `start` starts the browser and the app. */
export async function runAgain(
  again: Again,
  restart: Restart,
  runContext: RunContext,
  start: () => Promise<void>,
): Promise<RanAgain> {
  const { handles } = runContext;
  if (again.prompt !== undefined && !handles.agents)
    throw new ZibbyError("An edited prompt needs an agent, and none is in use.", "Install one, or choose external.");
  const started = Date.now();
  using _ = markRunning(handles.project, again.copy ? started : timeOf(again.session.id));
  const session = again.copy ? copyOf(again, runContext) : again.session;
  const own = handlesFor(restart.test, session, withEdit(again, handles));
  const end = (ending: Ending): void => {
    if (!again.copy) return;
    const { tokens = NO_TOKENS, hasStarted, agents } = own.agent ?? {};
    const spent = { durationMs: Date.now() - started, tokens, agent: hasStarted ? agents?.name : undefined };
    saveOutcome(session.path, { kind: "test", attempt: 1, ...session.redact(ending), ...spent });
    handles.memory?.learn(session.path);
  };
  try {
    if (restart.nodes.includes("execute_live")) {
      await start();
      // A copy is a run of its own. In place, the app is taken as it is.
      return {
        session,
        report: await tryTest(again, restart, session, again.copy ? runContext : withoutHooks(runContext)),
      };
    }
    await runNodes(restart, own);
    const { status, failure } = await endingWithoutTest(again);
    end({ status, failure });
    return { session };
  } catch (error) {
    if (!(await Bun.file(session.file(FILES.outcome)).exists())) end({ status: "error", failure: failureOf(error) });
    throw error;
  }
}
