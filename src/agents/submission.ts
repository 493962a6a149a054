// How an agent hands in a node's answer: through a tool, which refuses what does not fit and says why.
import { toJsonSchemaCompat } from "@modelcontextprotocol/sdk/server/zod-json-schema-compat.js";
import { z } from "zod";
import type { Tool } from "../base/mcp/tool";
import { describeIssues } from "../base/thrown";
import type { Schema } from "../graph/schema";

/** The answer after these goes to the graph as it is, which has its own count of corrections. */
const MOST_REFUSALS = 3;
const DONE = 'Call no more tools, and answer with the word "done".';

const SUBMIT = "submit_result";

export type Submission = { tool: Tool; answer: Promise<unknown> };

function jsonSchemaOf(schema: Schema): Record<string, unknown> {
  const { $schema: _, ...json } =
    "_zod" in schema
      ? z.toJSONSchema(schema as z.ZodType, { io: "input", unrepresentable: "any" })
      : toJsonSchemaCompat(schema as never);
  return JSON.parse(JSON.stringify(json));
}

export function submission(schema: Schema = z.string()): Submission {
  const { $defs, ...json } = jsonSchemaOf(schema);
  // A tool's arguments are always an object.
  const isWrapped = json.type !== "object";
  const shape = isWrapped ? { properties: { result: json }, required: ["result"] } : json;
  const { promise: answer, resolve } = Promise.withResolvers<unknown>();
  let refusals = 0;
  const tool: Tool = {
    name: SUBMIT,
    description: "Hand in your answer. This ends your task",
    input: z.looseObject({}),
    inputSchema: { ...shape, ...($defs ? { $defs } : {}), type: "object" },
    async run(args) {
      const given = isWrapped ? args.result : args;
      const checked = await schema.safeParseAsync(given);
      if (!checked.success && ++refusals <= MOST_REFUSALS)
        throw new Error(
          `The answer does not fit its schema: ${describeIssues(checked.error.issues)}. Correct it, and invent no value.`,
        );
      resolve(given ?? null);
      return { text: `${checked.success ? "Accepted" : "That does not fit either"}. ${DONE}` };
    },
  };
  return { tool, answer };
}
