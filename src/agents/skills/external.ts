// Starts or reaches the MCP server that a skill resolved to.

import { join, resolve } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { type Env, envOf } from "../../base/environment";
import { messageOf, ZibbyError } from "../../base/errors";
import { fetchKeepingLocal } from "../../base/loopback";
import { proxy } from "../../base/mcp/proxy";
import type { Project } from "../../base/project/project";
import { describeIssues } from "../../base/thrown";
import { writeWhole } from "../../base/write-whole";
import { credentialsIn, declaredEnv } from "./needs";
import { Command, Remote, type Skill } from "./skill";
import type { ToolContext, Toolset } from "./toolset";

/** How much of what a server wrote to stderr is kept, to say why it did not start. */
const LAST_WORDS = 1_000;
const SCRIPT = /\.[cm]?[jt]s$/;

const setOf = (values: Env = {}): Record<string, string> => JSON.parse(JSON.stringify(values));

export function serverOf({ id }: Skill, resolved: unknown): Command | Remote {
  const { data, error } = ("url" in Object(resolved) ? Remote : Command).safeParse(resolved);
  if (data) return data;
  throw new ZibbyError(
    `resolve() of skill '${id}' gave no server: ${describeIssues(error.issues)}`,
    "Return { command, args, env }, { url, headers }, or null for no tools.",
  );
}

/** Where there is no Node, the executable runs a script itself. */
export function programOf(
  { id }: Skill,
  server: Command,
  { env, root }: Project,
): { program: string; flags?: string[]; env?: Env } {
  const { command, args: [first = ""] = [] } = server;
  const found = Bun.which(command, { PATH: envOf(env, server.env).PATH ?? "", cwd: resolve(root, server.cwd ?? "") });
  const isOwn = command === process.execPath || (command === "node" && !found);
  // Unlike Node, Bun would read all of .env, and fetch the packages that the script lacks.
  if (isOwn && SCRIPT.test(first))
    return { program: process.execPath, flags: ["--no-env-file", "--no-install"], env: { BUN_BE_BUN: "1" } };
  if (found) return { program: found };
  throw new ZibbyError(
    `Skill '${id}' needs the program ${command}, which was not found.`,
    "Install it, or correct the command that the skill's resolve() returns.",
  );
}

function sessionVariable({ sessionEnvKey }: Skill, { sessionPath, node }: ToolContext): Env {
  if (!sessionEnvKey || !sessionPath || !node) return {};
  // Each node has its own, since nodes run at the same time.
  const path = join(sessionPath, node, ".session-info.json");
  writeWhole(path, `${JSON.stringify({ sessionPath, currentNode: node })}\n`);
  return { [sessionEnvKey]: path };
}

/** The transport adds the basics, such as PATH and HOME, and nothing else of zibby's environment. */
function stdioTransport(skill: Skill, server: Command, context: ToolContext): StdioClientTransport {
  const { project } = context;
  const { program, flags = [], env } = programOf(skill, server, project);
  return new StdioClientTransport({
    command: program,
    args: [...flags, ...(server.args ?? [])],
    cwd: resolve(project.root, server.cwd ?? ""),
    env: setOf({ ...declaredEnv(skill, project.env), ...sessionVariable(skill, context), ...server.env, ...env }),
    stderr: "pipe",
  });
}

export async function openServer(skill: Skill, resolved: unknown, context: ToolContext): Promise<Toolset> {
  const server = serverOf(skill, resolved);
  const isRemote = "url" in server;
  for (const [name, value] of credentialsIn((isRemote ? server.headers : server.env) ?? {}))
    context.secrets.add(name, value);
  const transport = isRemote
    ? // A redirect would take the headers to another origin.
      new StreamableHTTPClientTransport(new URL(server.url), {
        fetch: fetchKeepingLocal,
        requestInit: { headers: setOf(server.headers), redirect: "error" },
      })
    : stdioTransport(skill, server, context);
  let complaints = "";
  if (transport instanceof StdioClientTransport)
    transport.stderr?.on("data", (chunk) => {
      complaints = (complaints + chunk).slice(-2 * LAST_WORDS);
    });
  try {
    return await proxy(transport, context.signal);
  } catch (error) {
    context.signal.throwIfAborted();
    const words = context.secrets.redact(complaints).slice(-LAST_WORDS).trim();
    throw new ZibbyError(
      `The server of skill '${skill.id}' did not start: ${context.secrets.redact(messageOf(error))}${words && `\n${words}`}`,
      `Try it alone with: zibby skills ${skill.id}`,
    );
  }
}
