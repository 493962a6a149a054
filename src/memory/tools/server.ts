// The memory tools for any MCP client, outside a test.

import { basename, dirname, resolve } from "node:path";
import { ZibbyError } from "../../base/errors";
import { interruptSignal } from "../../base/interrupt";
import { serveOverStdio } from "../../base/mcp/stdio";
import { Toolbox } from "../../base/mcp/toolbox";
import { messages } from "../../base/messages";
import { loadProject } from "../../base/project/project";
import { outputSecrets } from "../../runner/set-up";
import { memoryExists } from "../paths";
import { memoryToolset } from "./toolset";

function rootOf(dbPath: string): string {
  const folder = resolve(dbPath);
  const isStore = basename(folder) === "memory" && basename(dirname(folder)) === ".zibby";
  const root = isStore ? resolve(folder, "../..") : folder;
  if (memoryExists(root)) return root;
  throw new ZibbyError(
    `There is no memory at ${dbPath}.`,
    "Name a project's .zibby/memory, or start one there with: zibby memory init",
  );
}

/** `dbPath` is a project's `.zibby/memory`, or the project itself. It gives the exit code. */
export async function serveMemory(dbPath?: string): Promise<number> {
  const project = await loadProject(dbPath ? rootOf(dbPath) : process.cwd(), process.env);
  const secrets = outputSecrets({ project, settings: { variables: {}, secrets: [] } });
  using signal = interruptSignal();
  const { tools, close } = await memoryToolset({ project, secrets, warn: messages.warn });
  try {
    return await serveOverStdio(new Toolbox(tools, { redact: (text) => secrets.redact(text) }), undefined, signal);
  } finally {
    await close?.();
  }
}
