// Stand-ins for Jira, GitHub and Slack on 127.0.0.1, and a way to call their tools.
import { createEmulator, type SeedConfig } from "emulate";
import type { Service, ServiceOptions } from "../../src/agents/skills/service/service";
import type { Env } from "../../src/base/environment";
import { Toolbox } from "../../src/base/mcp/toolbox";

type Handler = (request: Request) => Response | Promise<Response>;
type Seen = { line: string; headers: Headers; body: string };

export interface StandIn extends AsyncDisposable {
  url: string;
  /** `line` is such as "GET /user?page=2". */
  seen: Seen[];
  /** The next requests whose line matches get these answers, in order, in place of the usual ones. */
  once(line: RegExp, ...answers: (Response | Handler)[]): void;
}

export function standIn(usual: Handler = () => new Response("Nothing here", { status: 404 })): StandIn {
  const seen: Seen[] = [];
  const planned: { line: RegExp; answer: Response | Handler }[] = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, search } = new URL(request.url);
      const line = `${request.method} ${pathname}${search}`;
      seen.push({ line, headers: new Headers(request.headers), body: await request.clone().text() });
      const index = planned.findIndex((each) => each.line.test(line));
      const answer = (index >= 0 && planned.splice(index, 1)[0]?.answer) || usual;
      return answer instanceof Response ? answer : answer(request);
    },
  });
  return {
    url: server.url.origin,
    seen,
    once: (line, ...answers) => void planned.push(...answers.map((answer) => ({ line, answer }))),
    [Symbol.asyncDispose]: async () => void server.stop(true),
  };
}

/** The `emulate` package, behind a stand-in that passes requests on. `prefix` is a path before its own. */
export async function emulated(service: "github" | "slack", seed: SeedConfig, prefix = ""): Promise<StandIn> {
  const front: StandIn = standIn(async (request) => {
    const { pathname, search } = new URL(request.url);
    if (!pathname.startsWith(prefix)) return new Response("Not under the prefix", { status: 404 });
    const { method, headers } = request;
    const body = request.body && (await request.bytes());
    const answer = await fetch(`${spare.url}${pathname.slice(prefix.length)}${search}`, { method, headers, body });
    // The emulator builds these links from the request, which has lost its prefix.
    const link = answer.headers.get("link");
    if (link) answer.headers.set("link", link.replaceAll(front.url, front.url + prefix));
    return answer;
  });
  const spare = standIn();
  await spare[Symbol.asyncDispose]();
  const port = Number(new URL(spare.url).port);
  const emulator = await createEmulator({ service, seed, hostname: "127.0.0.1", port, baseUrl: front.url + prefix });
  return { ...front, [Symbol.asyncDispose]: () => emulator.close().then(front[Symbol.asyncDispose]) };
}

/** With no address, each of these tokens would go to the live service. */
const ADDRESS_OF: Record<string, string> = {
  JIRA_API_TOKEN: "JIRA_BASE_URL",
  ATLASSIAN_ACCESS_TOKEN: "ATLASSIAN_API_URL",
  GITHUB_TOKEN: "GITHUB_API_URL",
  SLACK_BOT_TOKEN: "SLACK_API_URL",
  SLACK_WEBHOOK_URL: "SLACK_WEBHOOK_URL",
};

export function onLoopback(env: Env): Env {
  for (const [token, address] of Object.entries(ADDRESS_OF)) {
    if (env[token] && URL.parse(env[address] ?? "")?.hostname !== "127.0.0.1")
      throw new Error(`A test must set ${address} to an address on 127.0.0.1.`);
  }
  return env;
}

export type Caller = {
  /** The reply as JSON. An error is thrown with the words that a model would read. The service's prefix is left out. */
  (tool: string, args?: object): Promise<unknown>;
  /** The waits that were asked for, in milliseconds. None is made. */
  waits: number[];
};

export function callerOf(service: Service, env: Env, options: Omit<ServiceOptions, "env"> = {}): Caller {
  const waits: number[] = [];
  const toolbox = new Toolbox(service.tools({ env: onLoopback(env), sleep: async (ms) => waits.push(ms), ...options }));
  async function call(tool: string, args?: object): Promise<unknown> {
    const { text, isError } = await toolbox.call(`${service.id}_${tool}`, args);
    if (isError) throw new Error(text);
    return JSON.parse(text);
  }
  return Object.assign(call, { waits });
}
