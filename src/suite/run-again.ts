// Runs nodes of the recipe again, in their session or in a copy of it.

import { ZibbyError } from "../base/errors";
import type { TestReport } from "../model/report";
import { sumSpending } from "../model/usage";
import { type Again, copyEarlierWork, type Restart } from "../runner/again";
import type { RunHandles } from "../runner/handles";
import { NODES, type NodeName, OUTPUTS, recipeBody, runNodes } from "../runner/recipe";
import { handlesFor } from "../runner/set-up";
import { FILES, Outcome } from "../sessions/format";
import { markRunning, timeOf } from "../sessions/prune";
import { Session } from "../sessions/session";
import { attempt, failureOf, type RunContext } from "./attempts";
import { runHook } from "./hooks";

/** Only execute_live gives a verdict, and so a report. */
export type RanAgain = { session: Session; report?: TestReport };

type Concluded = Pick<Outcome, "status" | "failure">;

/** Under an edited prompt nothing but the agent takes a line, and nothing is recorded. A login is still made as usual. */
function editsOf({ node, prompt }: Again, { settings }: RunHandles): Partial<RunHandles> {
  if (prompt === undefined) return {};
  return {
    settings: { ...settings, edited: { node, prompt }, rules: false, recordings: undefined },
    memory: undefined,
  };
}

function copyOf(again: Again, { runId, handles }: RunContext): Session {
  const { session, test, node, prompt } = again;
  const copy = Session.create(handles.project);
  // This registers the secrets before anything is written.
  handlesFor(test, copy, handles);
  copyEarlierWork(again, copy);
  if (prompt !== undefined) copy.writeText(FILES.editedPrompt(node), prompt);
  const parent = { sessionId: session.id, node, isEdited: prompt !== undefined };
  copy.begin(handles.project, { runId, test, browser: handles.settings.browser, parent });
  return copy;
}

/** Later nodes keep their files. Each loses its mark when it has run again. */
function markOutdated(session: Session, [first]: NodeName[]): void {
  for (const node of NODES.slice(NODES.indexOf(first as NodeName) + 1))
    if (session.present(FILES.result(node))) session.writeText(FILES.outdated(node), "");
}

/** A script is printed for the parent's verdict, and reading a spec settles nothing. */
function verdictWithoutTest({ session, node }: Again): Concluded {
  if (node === "preflight")
    return { status: "undecided", failure: { reason: "Only preflight ran again, so no line was tried." } };
  const result = session.read(FILES.result("execute_live"), OUTPUTS.execute_live);
  const outcome = session.json(FILES.outcome, Outcome) ?? result;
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
  const own: RunContext = {
    ...runContext,
    frontEnd: (_, handles) => recipeBody(restart.state, handles, restart.nodes),
    again: { session, test: restart.test, handles: editsOf(again, run) },
  };
  let report: TestReport | undefined;
  try {
    await runHook("beforeAll", { ZIBBY_RUN_ID: runId }, run);
    ({ report } = await attempt(again.test, 1, { worker: 1, isAlone: true }, own));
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
  if (!again.copy) markOutdated(session, restart.nodes);
  const own = handlesFor(restart.test, session, { ...handles, ...editsOf(again, handles) });
  const end = ({ status, failure }: Concluded): void => {
    if (!again.copy) return;
    const spent = { durationMs: Date.now() - started, ...sumSpending(own.agent?.spending ?? []) };
    session.end({ kind: "test", attempt: 1, status, failure, ...spent });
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
    await runNodes(restart.nodes, restart.state, own);
    end(verdictWithoutTest(again));
    return { session };
  } catch (error) {
    if (!session.present(FILES.outcome)) end({ status: "error", failure: failureOf(error) });
    throw error;
  }
}
