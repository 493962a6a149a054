// The other end of `--agent external`, for a shell.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import { ZibbyError } from "../base/errors";
import { fetchKeepingLocal } from "../base/loopback";
import type { Project } from "../base/project/project";
import { FILES } from "../sessions/format";
import { sessionsFolder } from "../sessions/session";
import { Handoff } from "./external";

export type Waiting = Handoff & { folder: string };

const CONNECTING_MS = 10_000;
const START_ONE = "One that is starting may need a moment. Start one with: zibby test <spec> --agent external";
const UNREACHABLE = "If one is running, check that no sandbox keeps this shell from 127.0.0.1.";

/** A killed run leaves its file behind, so only an answer shows that a test still waits. */
async function stillWaiting(path: string): Promise<Waiting | undefined> {
  try {
    const waiting = { ...Handoff.parse(await Bun.file(path).json()), folder: dirname(path) };
    return await withClient(waiting, async () => waiting);
  } catch {
    return undefined;
  }
}

/** `session` is the start of an id, or the path of a session or its handoff.json. */
export async function findHandoff(project: Project, session = ""): Promise<Waiting> {
  const sessions = sessionsFolder(project);
  const given = /[\\/]|\.json$/.test(session) && statSync(session, { throwIfNoEntry: false });
  const all = existsSync(sessions)
    ? [...new Bun.Glob(`*/${FILES.handoff}`).scanSync({ cwd: sessions, absolute: true })]
    : [];
  const paths = given
    ? [given.isDirectory() ? join(session, FILES.handoff) : session]
    : all.filter((path) => basename(dirname(path)).startsWith(session));
  const waiting = (await Promise.all(paths.toSorted().map(stillWaiting))).filter((one) => one !== undefined);
  const [only, other] = waiting;
  if (!only)
    throw new ZibbyError(
      `No test${session && ` of session "${session}"`} in ${project.root} waits for an agent.`,
      paths.length ? `${UNREACHABLE} ${START_ONE}` : START_ONE,
    );
  if (other)
    throw new ZibbyError(
      "Several tests wait for an agent.",
      `Choose one with --session: ${waiting.map(({ folder }) => basename(folder)).join(", ")}`,
    );
  return only;
}

async function withClient<Result>({ url, token }: Waiting, use: (client: Client) => Promise<Result>): Promise<Result> {
  const client = new Client({ name: "zibby-call", version });
  try {
    await client.connect(
      new StreamableHTTPClientTransport(new URL(url), {
        fetch: fetchKeepingLocal,
        requestInit: { headers: { authorization: `Bearer ${token}` } },
      }),
      { timeout: CONNECTING_MS },
    );
    return await use(client);
  } catch (cause) {
    throw new ZibbyError(
      "The test no longer answers; it has probably ended.",
      "Its verdict is in the output of zibby test.",
      { cause },
    );
  } finally {
    await client.close();
  }
}

export async function describeHandoff(waiting: Waiting): Promise<{ text: string; prompt: string; tools: object[] }> {
  const { tools } = await withClient(waiting, (client) => client.listTools());
  const lines = tools.map(
    ({ name, description, inputSchema }) => `${name} ${JSON.stringify(inputSchema.properties)}\n  ${description}`,
  );
  const text = [waiting.prompt, "", "# Tools: zibby call <tool> '<json>'", ...lines].join("\n");
  return { text, prompt: waiting.prompt, tools };
}

export async function callTool(
  waiting: Waiting,
  name: string,
  args: Record<string, unknown>,
): Promise<{ text: string; isError: boolean }> {
  const { content, isError = false } = (await withClient(waiting, (client) =>
    client.callTool({ name, arguments: args }),
  )) as CallToolResult;
  // A shell cannot show a picture, so the file is named in full.
  const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  return { text: text.replace(/(?<=Saved as )(?=execute_live\/)/g, () => `${waiting.folder}/`), isError };
}
