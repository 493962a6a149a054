import { rmSync } from "node:fs";
import { ZibbyError } from "../base/errors";
import { raceDeadline } from "../base/race-deadline";
import type { Browsing } from "../browser/browsing";
import { History } from "../browser/steps/history";
import { isUnder } from "../model/address";
import type { Assertions, BrowserResult } from "../model/results";
import { FILES } from "../sessions/session";
import { agentResolver } from "./agent-resolver";
import type { Handles, LineListener } from "./handles";
import { hideRecordedPasswords } from "./literals";
import { openBrowsing } from "./open-browsing";
import { markSecretEchoes, valuesInUse } from "./private-values";
import { Recorder } from "./recordings/recorder";
import { resolversFor } from "./resolver-order";
import { timelineOf } from "./timeline";
import { outcomeOf, Walk, type Walked } from "./walk";

/** Long enough to start a browser again after a crash. */
const OPENING_MS = 90_000;

/** Ends the test at its time limit, or when the run is interrupted. The time that an agent takes has its own limit. */
export function stopSignal({ project, interrupt, agent }: Handles): AbortSignal & Disposable {
  const limit = project.config.timeouts.test;
  const timeUp = new AbortController();
  const error = new ZibbyError(
    `The test took longer than ${limit / 1000} s.`,
    "Split it, or raise timeouts.test in .zibby.config.mjs.",
  );
  const clock = (): number => Date.now() - (agent?.waitedMs ?? 0);
  const end = clock() + limit;
  const timer = setInterval(() => clock() >= end && timeUp.abort(error), 100);
  return Object.assign(AbortSignal.any([interrupt, timeUp.signal]), { [Symbol.dispose]: () => clearInterval(timer) });
}

/** What a test whose every line held must not pass over. */
function lastObjection(browsing: Browsing, unvisitedBase?: string): unknown {
  if (unvisitedBase) {
    return new ZibbyError(
      `The test never requested ${unvisitedBase}, so it says nothing about it.`,
      "Use relative addresses, or set baseUrl in .zibby.config.mjs to the address that the spec names.",
    );
  }
  try {
    browsing.assertUsable();
  } catch (error) {
    return error;
  }
}

/** Lets Studio follow the test line by line. */
function logging({ listener, session }: Handles): LineListener {
  return {
    lineStarted: (line) => listener.lineStarted(line),
    stepEnded: (event) => listener.stepEnded?.(event),
    lineEnded(result) {
      session.appendLine(FILES.liveLines, result);
      listener.lineEnded(result);
    },
  };
}

export async function executeLive(test: Assertions, given: Handles): Promise<BrowserResult> {
  const { project, settings, session, variables, memory } = given;
  const history = new History();
  const bases = { active: test.baseUrl, configured: project.config.baseUrl };
  const recorder = new Recorder(test, given);
  const plans = await recorder.plans(test, bases);
  hideRecordedPasswords(plans, variables);
  // A replay need not wait for the pull, and no test's clock runs during it.
  if (settings.recordings === "use" && plans.some(({ entry }) => !entry)) await memory?.ready();
  const started = Date.now();
  using signal = stopSignal(given);
  let unvisitedBase = settings.baseUrl;
  const opening = openBrowsing(test.title, given, {
    signal,
    onRequest: (url) => {
      if (unvisitedBase && isUnder(url, unvisitedBase)) unvisitedBase = undefined;
    },
  });
  const { browsing, evidence } = await raceDeadline(opening, OPENING_MS);

  session.writeLines(FILES.liveEvents, []);
  const setting = {
    browsing,
    variables,
    history,
    root: project.root,
    bases,
    keepsBanner: test.lines.some(({ text }) => /cookie|consent/i.test(text)),
  };
  const remembering = memory?.forTest(test, setting, given);
  const handles = { ...given, remembering, listener: logging(given) };
  const agent = await agentResolver(test, plans, setting, handles);
  const resolvers = resolversFor(test, setting, handles, agent);
  const walked: Walked = await new Walk(plans, setting, resolvers, handles, evidence.startedAt).through(test);
  const objection = walked.status === "passed" ? lastObjection(browsing, unvisitedBase) : undefined;
  if (objection) {
    const { status, problem } = outcomeOf(objection);
    Object.assign(walked, { status, failure: problem });
  }
  const durationMs = Date.now() - started;

  const { status, lines, events } = walked;
  const passed = status === "passed";
  const leaving = agent?.finish(status);
  if (browsing.question) await raceDeadline(browsing.question.dismiss(), 2_000).catch(() => {});
  await handles.login?.onEnd?.(browsing.page, status);
  const failure = walked.failure && { ...walked.failure, ...(await evidence.ofFailure(browsing)) };
  const [{ notes, ...paths }, { work, calls = [] } = {}] = await Promise.all([evidence.finish(passed), leaving]);
  markSecretEchoes(events, session);
  // Written again, with what has been found out about each event since.
  session.writeLines(FILES.liveEvents, events);
  // The result is about to say the same.
  rmSync(session.file(FILES.liveLines), { force: true });
  session.write(FILES.events, timelineOf(events, calls, "execute_live"));
  const details = lines.flatMap(({ checks = [] }) =>
    checks.map(({ description, passed }) => ({ assertion: description, passed })),
  );
  if (passed && details.length === 0 && !lines.some(({ judgement }) => judgement))
    notes.push("This test checks nothing: its actions ran, but no line says what should follow.");
  const { hasClosedRoots } = history;
  const recording = await recorder.save(test, bases, { passed, lines, steps: events, hasClosedRoots });
  notes.push(...recorder.notes);
  const dialogs = browsing.dialogsSeen.map(({ type, message }) => ({ type, message }));
  const spared = lines.filter(
    ({ by, status }, index) =>
      /passed|warning/.test(status) && (by === "memory" || (by === "recording" && plans[index]?.entry?.by === "agent")),
  );
  return session.redact({
    status,
    passed,
    success: passed,
    lines,
    details,
    steps: events,
    failure,
    notes,
    dialogs,
    variables: variables.uses(),
    values: valuesInUse(variables),
    sparedLines: spared.length,
    draftedLines: recorder.draftedLines,
    insights: remembering?.insights,
    recalled: remembering?.recall.uses,
    hasClosedRoots,
    recording,
    agent: work,
    durationMs,
    ...paths,
  });
}
