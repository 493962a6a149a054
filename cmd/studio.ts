import { once } from "node:events";
import { EXIT, ZibbyError } from "../src/base/errors";
import { interruptSignal } from "../src/base/interrupt";
import { loadProject } from "../src/base/project/project";
import { sessionsFolder } from "../src/sessions/session";
import { openInBrowser } from "../src/studio/open";
import { startStudio } from "../src/studio/server";
import { Catalog } from "../src/suite/history/catalog";
import { parsePort } from "./arguments";
import { command } from "./command";

export default command({
  meta: {
    name: "studio",
    description: "Look through runs in the browser: video, lines, graph and memory",
    example: ["zibby studio", "zibby studio last", "zibby studio --port 0 --no-open --json"],
  },
  args: {
    session: { type: "positional", required: false, description: "The run to open: its id, a start of it, or last" },
    port: { type: "string", valueHint: "n", description: "The port on 127.0.0.1; 0 is any free one" },
    open: {
      type: "boolean",
      default: true,
      description: "Open the browser",
      negativeDescription: "Only print the address",
    },
    json: { type: "boolean", description: "Print the address as one line of JSON" },
  },
  async run({ args, positionals: [name, other] }) {
    if (other) throw new ZibbyError("Studio opens on one session.", `Run: zibby studio ${name}`);
    const port = args.port === undefined ? undefined : parsePort(args.port);
    const project = await loadProject(process.cwd(), process.env);
    const view = name ? `#/sessions/${new Catalog(sessionsFolder(project)).named(name)}` : "";
    using interrupt = interruptSignal();
    await using studio = await startStudio(project, { port });
    const url = studio.url + view;
    console.log(args.json ? JSON.stringify({ url }) : `Studio is at ${url}\nPress Ctrl-C to stop it.`);
    if (args.open) openInBrowser(url, project.env);
    if (!interrupt.aborted) await once(interrupt, "abort");
    return EXIT.interrupted;
  },
});
