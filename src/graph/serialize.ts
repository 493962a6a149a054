// A graph as JSON. Code is named and left out: a function's text means nothing without its closure.
import { z } from "zod";
import { kindOf, type NodeKind } from "./config";
import type { Definition, GraphNode, Schemas } from "./definition";
import type { EdgeJson } from "./edges";
import { jsonCopy, type StateValues } from "./state";

export interface GraphJson extends Record<keyof Schemas, StateValues | null> {
  entryPoint: string | null;
  nodes: { id: string; type: NodeKind }[];
  edges: EdgeJson[];
  /** `code` lists the keys of a config that JSON cannot hold. */
  nodeConfigs: Record<string, StateValues & { code?: string[] }>;
  /** The graph's schemas that JSON cannot hold. */
  code?: string[];
}

export function serialize({ nodes, edges, entry, schemas }: Definition): GraphJson {
  const code = Object.entries(schemas).flatMap(([name, schema]) => (schema && !jsonSchemaOf(schema) ? name : []));
  return {
    entryPoint: entry ?? null,
    nodes: [...nodes.values()].map(({ name, config }) => ({ id: name, type: kindOf(config) })),
    edges: edges.list(),
    nodeConfigs: Object.fromEntries([...nodes.values()].map((node) => [node.name, configJson(node)])),
    stateSchema: jsonSchemaOf(schemas.stateSchema) ?? null,
    inputSchema: jsonSchemaOf(schemas.inputSchema) ?? null,
    contextSchema: jsonSchemaOf(schemas.contextSchema) ?? null,
    ...(code.length > 0 && { code }),
  };
}

function configJson({ name, config }: GraphNode): StateValues {
  const json: StateValues = {};
  const code: string[] = [];
  // A subclass of Node has its functions on the prototype.
  const { execute, prompt, onComplete } = config;
  for (const [key, value] of Object.entries({ ...config, execute, prompt, onComplete })) {
    if (value === undefined) continue;
    const isCode = typeof value === "function" || (key === "workflow" && typeof value !== "string");
    const data = key === "outputSchema" ? jsonSchemaOf(value) : isCode ? undefined : jsonCopy(name, value);
    if (data === undefined) code.push(key);
    else json[key] = data;
  }
  return code.length > 0 ? { ...json, code } : json;
}

/** What the schema accepts. Only Zod 4 can say. */
function jsonSchemaOf(schema: unknown): StateValues | undefined {
  if (!(schema instanceof z.core.$ZodType)) return undefined;
  return JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })));
}
