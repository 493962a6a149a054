// The memory tools for any MCP client, outside a test.

import { basename, dirname, resolve } from "node:path";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Env } from "../../base/environment";
import { ZibbyError } from "../../base/errors";
import { type Connection, connect } from "../../base/mcp/connection";
import { serverFor } from "../../base/mcp/server";
import { Toolbox } from "../../base/mcp/toolbox";
import { messages } from "../../base/messages";
import { loadProject } from "../../base/project/project";
import { outputSecrets } from "../../runner/set-up";
import { Memory } from "../memory";
import { memoryToolset } from "./toolset";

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
  const secrets = outputSecrets({ project, settings: { variables: {}, secrets: [] } });
  const { tools, close } = await memoryToolset({ project, secrets, warn: messages.warn });
  const toolbox = new Toolbox(tools, { redact: (text) => secrets.redact(text) });
  const server = serverFor(toolbox);
  return connect(server, transport, () =>
    toolbox
      .drained()
      .then(() => server.close())
      .finally(close),
  );
}
