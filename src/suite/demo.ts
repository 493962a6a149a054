import page from "../../specs/demo/index.html" with { type: "text" };
import spec from "../../specs/demo/seed-shop.txt" with { type: "text" };
import { Config } from "../base/project/config";
import type { Project } from "../base/project/project";
import { startServer } from "../base/server";
import { ensureBrowser } from "../browser/install";
import type { RunReport } from "../model/report";
import { discover } from "./discover";
import type { Reporter } from "./reporter";
import { Run } from "./run";

/** Serves the demo shop, and runs its spec. */
export async function runDemo(own: Project, reporter: Reporter, headless?: boolean): Promise<RunReport> {
  const { browser, paths } = own.config;
  await ensureBrowser({ env: own.env, root: own.root, setting: browser.path, log: (text) => reporter.note(text) });

  const headers = { "content-type": "text/html" };
  await using server = startServer({ fetch: () => new Response(String(page), { headers }) });
  // The project's proxy, device and headers are for its own app.
  const project = { ...own, config: Config.parse({ browser, paths, baseUrl: server.origin }) };
  reporter.note(`The demo shop is at ${server.origin} while the test runs.`);
  await using run = new Run(project, { agent: "none", headless, variables: {}, secrets: [] }, reporter, true);
  return await run.tests(await discover([spec], project, process.cwd()));
}
