import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../../package.json";
import type { Toolbox } from "./toolbox";

/**
 * An MCP server for one connection. Results are `content` alone: agents drop the text of one that is also structured.
 * `cancelled` is for a connection of one call, whose cancellation comes through another.
 */
export function serverFor(toolbox: Toolbox, instructions?: string, cancelled?: AbortSignal): Server {
  const server = new Server({ name: "zibby", version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolbox.list() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const { text, image, isError } = await toolbox.call(params.name, params.arguments, cancelled ?? signal);
    return { content: [{ type: "text", text }, ...(image ? [{ type: "image" as const, ...image }] : [])], isError };
  });
  return server;
}
