// Opens test browsers in this process, and runs scripts against them with the real agent-browser and the compiled zibby.
import { afterAll } from "bun:test";
import { delimiter, join } from "node:path";
import { sharedBrowser } from "../../../../tests/support/browser";
import { outcomeOf, ROOT, tempProject } from "../../../../tests/support/executable";
import { HANG_MS } from "../../../../tests/support/patience";
import { type Site, servedSites } from "../../../../tests/support/sites";
import { Agents } from "../../../agents/agents";
import { SessionAgent } from "../../../agents/session-agent";
import { Config } from "../../../base/project/config";
import type { Project } from "../../../base/project/project";
import type { Settings } from "../../../runner/handles";
import { variablesFor } from "../../../runner/set-up";
import { Session } from "../../../sessions/session";
import type { CurrentStep, StepOutcome } from "./outcome";
import { TestBrowser } from "./test-browser";

export type OpenedBrowser = AsyncDisposable & {
  browser: TestBrowser;
  project: Project;
  session: Session;
  close: TestBrowser["close"];
  nextStep(signal?: AbortSignal): CurrentStep;
  sh(script: string): Promise<StepOutcome & { exit: number; stdout: string; stderr: string }>;
};

/** `onAgent` is called for each external agent that is asked for. Those with one `name` share a recording. */
type Options = { name?: string; settings?: Partial<Settings>; onAgent?(opened: OpenedBrowser): void };

export function testBrowsers(): (site: Site, options?: Options) => Promise<OpenedBrowser> {
  const folder = tempProject();
  const { sites, urlOf } = servedSites();
  const shared = sharedBrowser();
  const PATH = [join(ROOT, "dist"), join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  afterAll(() => folder[Symbol.dispose]());

  return async (site, { name = `s${sites.size}`, onAgent, ...options } = {}) => {
    sites.set(name, site);
    const baseUrl = urlOf(name);
    const config = Config.parse({ baseUrl, timeouts: { step: 1_500, wait: 1_500, quiet: 100 } });
    const project = { root: folder.path, env: { PATH, HOME: folder.path, BASE: baseUrl }, config };
    const session = Session.create(project);
    const interrupt = new AbortController().signal;
    const agents = onAgent && new Agents("external", project, { agentNotice: () => onAgent(opened), agentSaid() {} });
    const settings: Settings = { variables: {}, secrets: [], video: "off", trace: "off", ...options.settings };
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
    const opened: OpenedBrowser = {
      browser,
      project,
      session,
      nextStep: (signal = interrupt) => ({ index: index++, signal }),
      async sh(script) {
        browser.beginShell(opened.nextStep());
        const options = { cwd: folder.path, env: { ...project.env, ...browser.env }, timeout: HANG_MS };
        const argv = ["bash", "-e", "-o", "pipefail", "-c", script];
        const ran = await outcomeOf(Bun.spawn(argv, { ...options, stdio: ["ignore", "pipe", "pipe"] }));
        return { ...ran, ...(await browser.endShell(ran.exit)) };
      },
      close: (status) => browser.close(status).finally(() => agents?.[Symbol.asyncDispose]()),
      [Symbol.asyncDispose]: async () => void (await opened.close("failed")),
    };
    return opened;
  };
}
