import { once } from "node:events";
import { watch } from "node:fs";
import { EXIT, explain, messageOf } from "../../src/base/errors";
import { interruptSignal } from "../../src/base/interrupt";
import { locateProject } from "../../src/base/project/root";
import { Reporter } from "../../src/suite/reporter";
import { requireWorkflow } from "../../src/workflows/catalog";
import { askZibby } from "../../src/workflows/child";
import { serveWorkflow } from "../../src/workflows/server";
import { parsePort } from "../arguments";
import { command } from "../command";
import { AGENT_FLAGS, name } from "./output";

/** An editor saves a file in several steps. */
const QUIET_MS = 100;

type Loaded = { error?: { message: string; hint: string } };

export default command({
  meta: {
    name: "start",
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
    const { name, folder } = requireWorkflow(cwd, args.name);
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

    const check = async (success: string): Promise<void> => {
      const { error } = await askZibby<Loaded>(["agent", "graph", name], { cwd, signal, isQuiet: true }).catch(
        (error): Loaded => ({ error: explain(error) }),
      );
      if (signal.aborted) return;
      if (error) reporter.warn(`${error.message}\n${error.hint}`);
      else reporter.note(success);
    };
    let timer: Timer | undefined;
    watch(folder, { recursive: true, signal }, () => {
      clearTimeout(timer);
      timer = setTimeout(() => check(`Reloaded ${name}.`), QUIET_MS);
    }).on("error", (error) => reporter.warn(`${folder} is no longer watched: ${messageOf(error)}`));
    const { url } = server;
    console.log(
      args.json ? JSON.stringify({ url }) : `Serving ${name} at ${url}\nRun it with: curl ${url}/run --data '{}'`,
    );
    await check(`Loaded ${name}.`);
    if (!signal.aborted) await once(signal, "abort");
    return EXIT.interrupted;
  },
});
