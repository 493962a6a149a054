// A model's conversation with one MCP server, and the bytes that it reads.
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

export type Call = { name: string; arguments: Record<string, unknown> };
export type Exchange = { call: Call; reply: string };
/** Each turn is what the model called in answer to one request. */
export type Transcript = { tools: string; prompt: string; turns: Exchange[][] };
export type Tally = { requests: number; toolList: number; read: number; once: number };

export class Conversation implements Transcript {
  readonly turns: Exchange[][] = [];

  private constructor(
    private readonly client: Client,
    readonly tools: string,
    readonly prompt: string,
  ) {}

  static async start(client: Client, prompt: string): Promise<Conversation> {
    const { tools } = await client.listTools();
    // Annotations are for the client, and do not reach the model.
    const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    return new Conversation(client, JSON.stringify(listed), prompt);
  }

  /** Makes a call without counting it. */
  async attempt(call: Call): Promise<Exchange> {
    const { content, isError } = (await this.client.callTool(call)) as CallToolResult;
    const reply = content.map((part) => (part.type === "text" ? part.text : JSON.stringify(part))).join("\n");
    if (isError) throw new Error(`${JSON.stringify(call)} was answered with:\n${reply}`);
    return { call, reply };
  }

  async send(call: Call): Promise<string> {
    const exchange = await this.attempt(call);
    this.turns.push([exchange]);
    return exchange.reply;
  }
}

export function bytesOf({ call, reply }: Exchange): number {
  return Buffer.byteLength(call.name + JSON.stringify(call.arguments) + reply);
}

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** One request leads to each turn, and a last one to the closing answer. Each holds all that came before. */
export function tally({ tools, prompt, turns }: Transcript): Tally {
  let once = Buffer.byteLength(tools + prompt);
  let read = once;
  for (const turn of turns) {
    once += sum(turn.map(bytesOf));
    read += once;
  }
  return { requests: turns.length + 1, toolList: Buffer.byteLength(tools), read, once };
}
