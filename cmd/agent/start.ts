import { defineCommand } from "citty";
import { parsePort } from "../../src/base/cli/flags";
import { EXIT } from "../../src/base/errors";
import { interruptSignal } from "../../src/base/interrupt";
import { locateProject } from "../../src/base/project/root";
import { Reporter } from "../../src/suite/reporter";
import { requireWorkflow } from "../../src/workflows/catalog";
import { AGENT_FLAGS, name } from "../../src/workflows/flags";
import { serveWorkflow } from "../../src/workflows/server";
import { watchWorkflow } from "../../src/workflows/watch";

export default defineCommand({
  meta: {
    description: "Serve a workflow on this machine, always as its files now are",
    example: ["zibby agent start triage", `curl http://127.0.0.1:3848/run --data '{"ticket": "SHOP-1"}'`],
  },
  args: {
    name,
    port: { type: "string", valueHint: "n", default: "3848", description: "0 takes any free port" },
    ...AGENT_FLAGS,
    json: { type: "boolean", description: 'Print one line when ready: { "url" }' },
  },
  async run({ args }) {
    const { root: cwd } = await locateProject(process.cwd(), process.env);
    const place = requireWorkflow(cwd, args.name);
    const { name } = place;
    const { agent, model, headless } = args;
    const flags = [
      agent && `--agent=${agent}`,
      model && `--model=${model}`,
      headless !== undefined && (headless ? "--headless" : "--no-headless"),
    ];
    const reporter = new Reporter(process.stderr, process.env, cwd);
    using signal = interruptSignal();
    await using server = serveWorkflow({
      name,
      cwd,
      port: parsePort(args.port),
      flags: flags.filter((flag) => typeof flag === "string"),
      signal,
    });

    const { url } = server;
    console.log(
      args.json ? JSON.stringify({ url }) : `Serving ${name} at ${url}\nRun it with: curl ${url}/run --data '{}'`,
    );
    await watchWorkflow(place, cwd, reporter, signal);
    return EXIT.interrupted;
  },
});
