// One test in one session: the recipe, and the report that comes of it.
import { existsSync } from "node:fs";
import type { Agents } from "../agents/agents";
import { SessionAgent } from "../agents/session-agent";
import { readGit } from "../base/project/branch";
import { configSecrets } from "../base/project/config-secrets";
import type { Project } from "../base/project/project";
import { BASE_URL, trimmed } from "../model/address";
import type { TestReport } from "../model/report";
import type { BrowserResult, PlaywrightScript } from "../model/results";
import type { Test } from "../model/test";
import { hasTag } from "../model/test";
import { NO_TOKENS } from "../model/usage";
import { Secrets } from "../sessions/secrets";
import { FILES, SESSION_FORMAT, type Session, type SessionInfo } from "../sessions/session";
import { Variables } from "../sessions/variables";
import { isFileTest } from "../suite/test-files/model";
import type { Handles, Settings } from "./handles";
import { hideLiterals } from "./literals";
import { testRecipe } from "./recipe";
import { outcomeOf, skipped } from "./walk";

export type RunHandles = Omit<Handles, "session" | "variables" | "agent"> & { agents?: Agents };

type Sources = Pick<Handles, "project"> & { settings: Pick<Settings, "baseUrl" | "variables" | "secrets"> };

/** A test's variables. Those that are secret, and the config's credentials, are added to `secrets`. */
export function variablesFor(
  data: Test["data"],
  secrets: Secrets,
  { project: { config, env }, settings }: Sources,
): Variables {
  const baseUrl = settings.baseUrl ?? config.baseUrl;
  for (const [name, value] of Object.entries(configSecrets(config))) secrets.add(name, value);
  const flags = { ...settings.variables, ...(baseUrl && { [BASE_URL]: trimmed(baseUrl) }) };
  const secret = [...config.secrets, ...settings.secrets];
  return new Variables({ flags, data, config: config.variables, env, secret }, secrets);
}

/** The secrets that a hook or a server could print: it sees the whole environment, and `more`. */
export function outputSecrets(run: Sources, more: Record<string, string> = {}): Secrets {
  const secrets = new Secrets();
  const env = { ...run.project.env, ...more };
  const variables = variablesFor({}, secrets, { ...run, project: { ...run.project, env } });
  for (const name of Object.keys({ ...env, ...run.project.config.variables })) variables.peek(name);
  return secrets;
}

export function handlesFor(test: Test, session: Session, run: RunHandles): Handles {
  for (const [name, value] of run.settings.literals ?? []) session.secrets.addLiteral(name, value);
  const variables = variablesFor(test.data, session.secrets, run);
  session.secrets.addSpec(run.settings.baseUrl ?? run.project.config.baseUrl ?? "");
  hideLiterals(test, session.secrets);
  const agent = run.agents && new SessionAgent(run.agents, session, run.interrupt);
  return { ...run, session, agent, variables };
}

type Outcome = Pick<BrowserResult, "status" | "reason" | "lines" | "failure" | "notes" | "durationMs" | "recording">;

/** A script that does not pass where its test did is a fault of zibby's, not of the app. */
function verified(report: TestReport, script: PlaywrightScript | undefined, session: Session): TestReport {
  const verification = script?.verification;
  if (!verification) return report;
  if (verification.passed || report.status !== "passed") return { ...report, ...session.redact({ verification }) };
  const failure = {
    reason: `The test passed, but its generated script did not: ${verification.error ?? "it gave no reason"}`,
    hint: "--verify runs the test a second time, so the app must allow that. If it does, please report this.",
  };
  return { ...report, status: "error", ...session.redact({ verification, failure }) };
}

export function reportOf(
  { id, spec, title, tags }: Test,
  { session, agent }: Pick<Handles, "session" | "agent">,
  { status, reason, lines, failure, notes, durationMs, recording }: Outcome,
): TestReport {
  const paths = (["script", "video", "trace", "screenshot"] as const).map(
    (name) => [name, session.file(FILES[name])] as const,
  );
  return {
    ...session.redact({ id, spec, title, status, reason, attempt: 1, flaky: false, durationMs }),
    tags,
    ...(hasTag({ tags }, "quarantine") && { quarantined: true }),
    sessionId: session.id,
    sessionPath: session.path,
    tokens: agent?.tokens ?? NO_TOKENS,
    agent: agent?.hasStarted ? agent.agents.name : undefined,
    ...session.redact({ lines, warnings: notes, failure }),
    recording,
    files: Object.fromEntries(paths.filter(([, path]) => existsSync(path))),
  };
}

export function beginSession(
  session: Session,
  facts: Omit<SessionInfo, "formatVersion" | "id" | "createdAt" | "git">,
  project: Project,
): void {
  const info: SessionInfo = {
    formatVersion: SESSION_FORMAT,
    id: session.id,
    createdAt: new Date().toISOString(),
    ...facts,
    git: readGit(project),
  };
  session.write(FILES.info, info);
  session.writeText(FILES.title, `${facts.test.title}\n`);
}

/** `work` gives the recipe's state. What it throws is the test's error. */
export async function reportOn(
  test: Test,
  handles: Handles,
  work: () => Promise<Record<string, unknown>>,
): Promise<TestReport> {
  const started = Date.now();
  try {
    const state = await work();
    const report = reportOf(test, handles, state.execute_live as BrowserResult);
    return verified(report, state.generate_script as PlaywrightScript | undefined, handles.session);
  } catch (error) {
    const { status, problem } = outcomeOf(error);
    return reportOf(test, handles, {
      status,
      failure: problem,
      lines: test.lines.map(skipped),
      notes: [],
      durationMs: Date.now() - started,
    });
  }
}

/** An `obstacle` is what went wrong in preparing for the test, which then ends with that error. */
export function runTest(
  test: Test,
  session: Session,
  runId: string,
  run: RunHandles,
  obstacle?: unknown,
): Promise<TestReport> {
  const handles = handlesFor(test, session, run);
  return reportOn(test, handles, async () => {
    const file = isFileTest(test) ? new (await import("../suite/test-files/run")).FileRun(test, handles) : undefined;
    beginSession(session, { runId, test, ...file?.info }, run.project);
    if (obstacle) throw obstacle;
    if (file) return { execute_live: await file.run() };
    return (await testRecipe(session).run(null, { test }, { handles })).state;
  });
}
