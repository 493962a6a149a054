// Another MCP server's tools as zibby's own, so that every agent meets them in the same way.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult, Tool as Listed } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { version } from "../../../package.json";
import type { Reply, Tool } from "./tool";

/** Long enough for npx to fetch a package. */
const STARTING_MS = 60_000;
const CALL_MS = 600_000;

export type Proxy = { tools: Tool[]; instructions?: string; close(): Promise<void> };

function replyOf({ content, structuredContent, isError }: CallToolResult): Reply {
  const texts = content.flatMap((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource") return "text" in part.resource ? part.resource.text : part.resource.uri;
    return part.type === "resource_link" ? part.uri : [];
  });
  const image = content.find((part) => part.type === "image");
  const text = texts.join("\n") || (JSON.stringify(structuredContent) ?? "Done.");
  return {
    text: isError && !/^error/i.test(text) ? `Error: ${text}` : text,
    image: image && { data: image.data, mimeType: image.mimeType },
    isError,
  };
}

export async function proxy(transport: Transport, signal: AbortSignal): Promise<Proxy> {
  const client = new Client({ name: "zibby", version });
  const starting = { signal: AbortSignal.any([signal, AbortSignal.timeout(STARTING_MS)]), timeout: STARTING_MS };
  const listed: Listed[] = [];
  // A client that cannot connect closes without waiting, and a second call would not wait for the process either.
  const close = transport.close.bind(transport);
  let closing: Promise<void> | undefined;
  transport.close = () => (closing ??= close());
  try {
    await client.connect(transport, starting);
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor }, starting);
      listed.push(...page.tools);
      cursor = page.nextCursor;
    } while (cursor);
  } catch (error) {
    await transport.close();
    throw error;
  }
  const tools = listed.map(
    ({ name, description = "", inputSchema, annotations }): Tool => ({
      name,
      description,
      inputSchema,
      annotations,
      input: z.looseObject({}),
      run: async (args, cancelled) => {
        const calling = { signal: AbortSignal.any([signal, cancelled]), timeout: CALL_MS };
        return replyOf((await client.callTool({ name, arguments: args }, undefined, calling)) as never);
      },
    }),
  );
  return { tools, instructions: client.getInstructions(), close: () => client.close() };
}
