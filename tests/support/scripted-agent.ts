// Runs a spec in real Chromium with `--agent external`, and a script in the model's place on the real MCP endpoint.
import { afterAll } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { Agents } from "../../src/agents/agents";
import { callTool, findHandoff, type Waiting } from "../../src/agents/call";
import { Config } from "../../src/base/project/config";
import type { TestReport } from "../../src/model/report";
import type { Handles, Settings } from "../../src/runner/handles";
import { conclude, runTest } from "../../src/runner/lifecycle";
import { Session } from "../../src/sessions/session";
import { discover } from "../../src/suite/discover";
import { sharedBrowser } from "./browser";
import { type Claims, claimsFor } from "./claims";
import { type TempProject, tempProject } from "./executable";
import { type Site, servedSites } from "./sites";

export type ScriptedAgent = {
  prompt: string;
  /** The prompt and every reply so far. */
  heard: string[];
  /** The `browser_` before a tool's name may be left out. */
  call(tool: string, args?: Record<string, unknown>): Promise<string>;
  /** The ref on the latest line that the agent was shown with this text. */
  ref(text: string): string;
};

export type Play = {
  site: Site;
  /** One line of the test on each line, unless `isVerbatim`. */
  spec: string;
  isVerbatim?: boolean;
  config?: z.input<typeof Config>;
  env?: Record<string, string>;
  /** Plays with one name share a spec file, an address and a recording. */
  name?: string;
  /** For another spec on the site of that name. */
  file?: string;
  settings?: Partial<Settings>;
  heals?: Handles["heals"];
  memory?: Handles["memory"];
  rules?: boolean;
  /** Filed before the script starts, whose prompt then ends with the reply. `false` leaves that to the script. */
  claims?: Claims | false;
  /** Called for each agent that the test starts. A line that it leaves open is then reported as undecided. */
  agent?(agent: ScriptedAgent): Promise<unknown>;
};

export type Played = TestReport & { heard: string[] };

function scriptedAgent(waiting: Waiting, heard: string[]): ScriptedAgent {
  heard.push(waiting.prompt);
  return {
    prompt: waiting.prompt,
    heard,
    async call(tool, args = {}) {
      const { text } = await callTool(
        waiting,
        /^(browser|submit|memory|finish|state)_/.test(tool) ? tool : `browser_${tool}`,
        args,
      );
      heard.push(text);
      return text;
    },
    ref(text) {
      const line = heard
        .flatMap((reply) => reply.split("\n"))
        .findLast((line) => line.includes(text) && line.includes("[ref="));
      const ref = line && /\[ref=(e\d+)\]/.exec(line)?.[1];
      if (!ref) throw new Error(`The agent was shown no element with ${text}:\n${heard.join("\n")}`);
      return ref;
    },
  };
}

/** Call it in a `describe`. Its plays share a project that holds `files`. */
export function scriptedAgents(files: Record<string, string> = {}): {
  play(play: Play): Promise<Played>;
  project: TempProject;
} {
  const project = tempProject(files);
  const { sites, urlOf } = servedSites();
  const browser = sharedBrowser();
  afterAll(() => project[Symbol.dispose]());

  async function play({
    site,
    spec,
    isVerbatim,
    config,
    env = {},
    rules,
    agent: script,
    heals,
    memory,
    ...rest
  }: Play): Promise<Played> {
    const { name = `s${sites.size}`, file = name } = rest;
    sites.set(name, site);
    const timeouts = { step: 1_000, wait: 1_000, quiet: 150 };
    const own = {
      root: project.path,
      env,
      config: Config.parse({ baseUrl: urlOf(name), timeouts, ...config }),
    };
    const lines = spec
      .trim()
      .split("\n")
      .map((line) => `${isVerbatim ? "" : "- "}${line.trim()}`);
    writeFileSync(join(project.path, `${file}.txt`), lines.join("\n"));
    const [test] = await discover([`${file}.txt`], own, project.path);
    if (!test) throw new Error("The spec holds no test.");

    const [session, interrupt, heard] = [Session.create(own), new AbortController(), [] as string[]];
    const act = async (): Promise<void> => {
      const agent = scriptedAgent(await findHandoff(own, session.id), heard);
      const statement = claimsFor(agent.prompt, rest.claims || {});
      if (rest.claims !== false && statement.claims.length > 0) {
        agent.prompt += `\n${await agent.call("state_claims", statement)}`;
        heard.splice(-2, 2, agent.prompt);
        if (agent.prompt.includes("Call state_claims again")) throw new Error(agent.prompt);
      }
      await script?.(agent);
      if (/^\d+\. \[yours/m.test(agent.prompt) && !heard.some((reply) => reply.includes("The test is over")))
        await agent.call("finish_line", { line: 1, status: "undecided", reason: "The script ended." }).catch(() => {});
      if (heard.at(-1)?.includes("call memory_save_insight"))
        await agent.call("memory_save_insight", { category: "general", content: "Nothing stood out." });
    };
    const acts: Promise<unknown>[] = [];
    const progress = {
      agentNotice: () => void acts.push(act().catch((error) => interrupt.abort(error))),
      agentSaid: () => {},
    };
    await using agents = new Agents("external", own, progress);
    const settings = {
      variables: {},
      secrets: [],
      video: "off" as const,
      trace: "off" as const,
      rules,
      ...rest.settings,
    };
    const listener = { lineStarted: () => {}, lineEnded: () => {} };
    const handles = {
      project: own,
      settings,
      browser,
      agents: script && agents,
      heals,
      memory,
      inbox: { url: own.config.mail?.mailpit },
      listener,
      interrupt: interrupt.signal,
    };
    const report = await runTest(test, session, "run", handles);
    conclude(session, report, { kind: "test", attempt: 1 }, handles);
    await Promise.all(acts);
    interrupt.signal.throwIfAborted();
    return { ...report, heard };
  }
  return { play, project };
}
