import page from "../specs/demo/index.html" with { type: "text" };
import spec from "../specs/demo/seed-shop.txt" with { type: "text" };
import { Config } from "../src/base/project/config";
import { loadProject } from "../src/base/project/project";
import { startServer } from "../src/base/server";
import { ensureBrowser } from "../src/browser/install";
import { exitCodeOf } from "../src/model/verdict";
import { discover } from "../src/suite/discover";
import { Reporter } from "../src/suite/reporter";
import { Run } from "../src/suite/run";
import { command } from "./command";

export default command({
  meta: { name: "demo", description: "Run a test against a small built-in app", example: "zibby demo" },
  args: {
    headless: { type: "boolean", description: "Show no browser window" },
    json: { type: "boolean", description: "Print one JSON document; progress goes to stderr" },
  },
  async run({ args }) {
    const own = await loadProject(process.cwd(), process.env);
    const { browser, paths } = own.config;
    const reporter = new Reporter(args.json ? process.stderr : process.stdout, process.env, own.root);
    await ensureBrowser({ env: own.env, root: own.root, setting: browser.path, log: (text) => reporter.note(text) });

    const headers = { "content-type": "text/html" };
    await using server = startServer({ fetch: () => new Response(String(page), { headers }) });
    // The project's proxy, device and headers are for its own app.
    const project = { ...own, config: Config.parse({ browser, paths, baseUrl: server.origin }) };
    reporter.note(`The demo shop is at ${server.origin} while the test runs.`);
    await using run = new Run(
      project,
      { agent: "none", headless: args.headless, variables: {}, secrets: [] },
      reporter,
      true,
    );
    const report = await run.tests(await discover([spec], project, process.cwd()));
    if (args.json) console.log(JSON.stringify(report, null, 2));
    reporter.note("\nNext: zibby init writes a config and an example spec for your own app.");
    return exitCodeOf(report);
  },
});
