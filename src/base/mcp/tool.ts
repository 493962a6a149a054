import type { ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import type { z } from "zod";

export type Reply = { text: string; image?: { data: string; mimeType: string }; isError?: boolean };

export type Tool<Input extends z.ZodObject = z.ZodObject> = {
  name: string;
  description: string;
  input: Input;
  /** What the model is shown in place of `input`, where somebody else checks the arguments. */
  inputSchema?: { type: "object" };
  /** Left out for a tool that may change anything. */
  annotations?: ToolAnnotations;
  /** What it throws reaches the model as an error. `cancelled` aborts when the client takes the call back. */
  run(args: z.infer<Input>, cancelled: AbortSignal): Promise<Reply>;
};

/** Clients go by these in deciding which calls need the user's approval. */
export const READS: ToolAnnotations = { readOnlyHint: true };
export const ADDS: ToolAnnotations = { readOnlyHint: false, destructiveHint: false };
export const CHANGES: ToolAnnotations = { readOnlyHint: false, destructiveHint: true };

/** A call that was made, in the documented shape of events.json. */
export type CallRecord = { timestamp: number; tool: string; arguments: unknown; result: string; duration: number };

/** No reply is larger, since agents cut or drop what is. */
export const LONGEST_REPLY = 30_000;

export function cutToBytes(text: string, bytes: number): string {
  return Buffer.from(text)
    .subarray(0, bytes)
    .toString()
    .replace(/\ufffd$/, "");
}
