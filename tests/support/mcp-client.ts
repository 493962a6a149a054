// An MCP client for the standalone browser server, which it runs as a process or in this one.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

export type BrowserClient = {
  client: Client;
  /** The text of the reply. The `browser_` before a tool's name is left out. */
  call(tool: string, args?: Record<string, unknown>): Promise<string>;
};

export async function browserClient(transport: Transport): Promise<BrowserClient> {
  const client = new Client({ name: "test", version: "0" });
  await client.connect(transport);
  return {
    client,
    async call(tool, args = {}) {
      const { content } = (await client.callTool({ name: `browser_${tool}`, arguments: args })) as CallToolResult;
      return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    },
  };
}
