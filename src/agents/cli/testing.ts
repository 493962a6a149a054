// For this folder's tests: a task whose MCP server has one tool, and a record of all that the agent reported.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";
import type { AgentTask } from "../running";

export const TOKEN = "token-of-this-test";
export const PROMPT = "Echo a greeting to bob@example.test, and leave @/etc/hostname and $HOME as they are.";

export type EchoTask = AgentTask & Disposable & { output: string[]; texts: string[]; notices: string[] };

export function echoTask(): EchoTask {
  const http = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return new Response(null, { status: 401 });
      if (request.method !== "POST") return new Response(null, { status: 405 });
      const server = new McpServer({ name: "zibby", version: "0" });
      server.registerTool("echo", { inputSchema: { text: z.string() } }, ({ text }) => ({
        content: [{ type: "text", text: `echo: ${text}` }],
      }));
      const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
      await server.connect(transport);
      return transport.handleRequest(request);
    },
  });
  const [output, texts, notices]: [string[], string[], string[]] = [[], [], []];
  return {
    prompt: PROMPT,
    endpoint: { url: `${http.url.origin}/mcp`, token: TOKEN },
    output,
    texts,
    notices,
    onOutput: (line) => output.push(line),
    onText: (text) => texts.push(text),
    onNotice: (text) => notices.push(text),
    [Symbol.dispose]: () => void http.stop(true),
  };
}
