// The memory tools for any MCP client, outside a test.
import { basename, dirname, resolve } from "node:path";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Env } from "../../browser/locate";
import { ZibbyError } from "../../errors";
import { type Connection, connect } from "../../mcp/connection";
import { serverFor } from "../../mcp/server";
import { Toolbox } from "../../mcp/toolbox";
import { Places } from "../../memory/learn/place";
import { insightText, isPublic } from "../../memory/learn/privacy";
import { stamped } from "../../memory/learn/stamp";
import { Memory } from "../../memory/memory";
import { loadProject } from "../../project/project";
import { outputSecrets } from "../../run/run-test";
import { Echoes } from "../../session/echoes";
import { newId } from "../../session/session";
import { type MemoryHost, memoryTools } from "./tools";

export type ServerOptions = {
  /** A project's `.zibby/memory`, or the project itself. Without it, the project of the working directory. */
  dbPath?: string;
  /** Standard input and output, unless another is given. */
  transport?: Transport;
  env?: Env;
};

export type MemoryServer = Connection;

function rootOf(dbPath: string): string {
  const folder = resolve(dbPath);
  const isStore = basename(folder) === "memory" && basename(dirname(folder)) === ".zibby";
  const root = isStore ? resolve(folder, "../..") : folder;
  if (Memory.exists(root)) return root;
  throw new ZibbyError(
    `There is no memory at ${dbPath}.`,
    "Name a project's .zibby/memory, or start one there with: zibby memory init",
  );
}

export async function startServer(options: ServerOptions = {}): Promise<MemoryServer> {
  const { env = process.env, transport, dbPath } = options;
  const project = await loadProject(dbPath ? rootOf(dbPath) : process.cwd(), env);
  const { root, config } = project;
  const memory = await Memory.open({ root, env: project.env, warn: console.error }, { whole: true });
  const secrets = outputSecrets({ project, settings: { variables: {}, secrets: [] } });
  const echoes = new Echoes([...secrets.values, ...Object.values(config.variables)]);
  const places = new Places(config.memory.hosts, echoes, config.baseUrl);
  const host: MemoryHost = {
    // A test may have run, or a pull have come, since the last call.
    read: (query) => memory.refresh().then(() => memory.read(query)),
    placeOf: (url) => places.of(url),
    async save({ category, content: text, url = "", specPath = "" }) {
      const content = insightText(secrets.redact(text), echoes);
      const place = places.of(URL.parse(url, config.baseUrl)?.href) ?? { domain: "", page: "" };
      // Anything but a file's path may be an inline spec.
      const spec_path = /^[\w./-]+$/.test(specPath) && isPublic(specPath, echoes) ? specPath : "";
      const stamp = { session_id: newId(), created_at: new Date().toISOString() };
      memory.add({
        insights: stamped("insights", [{ ...place, category, content, spec_path, about: content }], stamp),
      });
      await memory.commit("Save an insight");
      return "Saved.";
    },
  };
  const toolbox = new Toolbox(memoryTools(host), { redact: (text) => secrets.redact(text) });
  const server = serverFor(toolbox);
  return connect(server, transport, () =>
    toolbox
      .drained()
      .then(() => server.close())
      .finally(() => memory.close()),
  );
}
