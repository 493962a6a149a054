// Opens test browsers in this process, and runs scripts against them with the real agent-browser and the compiled zibby.
import { afterAll } from "bun:test";
import { delimiter, join } from "node:path";
import { sharedBrowser } from "../../../../tests/support/browser";
import { outcomeOf, ROOT, tempProject } from "../../../../tests/support/executable";
import { type Site, serve } from "../../../../tests/support/sites";
import { Agents } from "../../../agents/agents";
import { SessionAgent } from "../../../agents/session-agent";
import { Config } from "../../../base/project/config";
import type { Project } from "../../../base/project/project";
import type { Settings } from "../../../runner/handles";
import { variablesFor } from "../../../runner/set-up";
import { Session } from "../../../sessions/session";
import type { CurrentStep, StepOutcome } from "./outcome";
import { TestBrowser } from "./test-browser";

export type Rig = AsyncDisposable & {
  browser: TestBrowser;
  project: Project;
  session: Session;
  close: TestBrowser["close"];
  moment(signal?: AbortSignal): CurrentStep;
  sh(script: string): Promise<StepOutcome & { exit: number; stdout: string; stderr: string }>;
};

/** `onAgent` is called for each external agent that is asked for. Rigs with one `name` share a recording. */
type Wish = { name?: string; settings?: Partial<Settings>; onAgent?(rig: Rig): void };

export function rigs(): (site: Site, wish?: Wish) => Promise<Rig> {
  const folder = tempProject();
  const sites = new Map<string, Site>();
  const shared = sharedBrowser();
  const other = serve(sites, () => "");
  const server = serve(sites, () => `http://localhost:${other.port}`);
  const PATH = [join(ROOT, "dist"), join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  afterAll(async () => {
    await Promise.all([server.stop(true), other.stop(true)]);
    folder[Symbol.dispose]();
  });

  return async (site, { name = `s${sites.size}`, onAgent, ...wish } = {}) => {
    sites.set(name, site);
    const baseUrl = `${server.url}${name}/`;
    const config = Config.parse({ baseUrl, timeouts: { step: 1_500, wait: 1_500, quiet: 100 } });
    const project = { root: folder.path, env: { PATH, HOME: folder.path, BASE: baseUrl }, config };
    const session = Session.create(project);
    const interrupt = new AbortController().signal;
    const agents = onAgent && new Agents("external", project, { agentNotice: () => onAgent(rig), agentSaid() {} });
    const settings: Settings = { variables: {}, secrets: [], video: "off", trace: "off", ...wish.settings };
    const spec = `tests/${name}.ts`;
    const lines = Array.from({ length: 50 }, (_, at) => ({
      file: spec,
      line: at + 1,
      text: "",
      section: "step" as const,
    }));
    const browser = await TestBrowser.open(
      { id: spec, spec, title: name, tags: [], data: {}, asides: [], lines },
      {
        project,
        settings,
        session,
        interrupt,
        browser: shared,
        variables: variablesFor({}, session.secrets, { project, settings }),
        agent: agents && new SessionAgent(agents, session, interrupt),
        listener: { lineStarted() {}, lineEnded() {} },
      },
    );
    let index = 0;
    const rig: Rig = {
      browser,
      project,
      session,
      moment: (signal = interrupt) => ({ index: index++, signal }),
      async sh(script) {
        browser.beginShell(rig.moment());
        const options = { cwd: folder.path, env: { ...project.env, ...browser.env }, timeout: 50_000 };
        const argv = ["bash", "-e", "-o", "pipefail", "-c", script];
        const ran = await outcomeOf(Bun.spawn(argv, { ...options, stdio: ["ignore", "pipe", "pipe"] }));
        return { ...ran, ...(await browser.endShell(ran.exit)) };
      },
      close: (status) => browser.close(status).finally(() => agents?.[Symbol.asyncDispose]()),
      [Symbol.asyncDispose]: async () => void (await rig.close("failed")),
    };
    return rig;
  };
}
