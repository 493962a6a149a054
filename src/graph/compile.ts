// A graph from JSON such as serialize() gives. No text in the JSON is ever run as code.
import { z } from "zod";
import { messageOf, ZibbyError } from "../base/errors";
import { describeIssues } from "../base/thrown";
import { kindOf, type NodeConfig } from "./config";
import { checkStructure, DEFINITION } from "./definition";
import type { Route } from "./edges";
import { type GraphOptions, WorkflowGraph } from "./graph";
import type { Schema } from "./schema";
import { type StateValues, valueAt } from "./state";

export interface CompileOptions<Handles> extends GraphOptions {
  /** Laid over each node's JSON. It must supply the keys that the node lists as `code`. */
  nodes?: Record<string, NodeConfig<Handles>>;
  /** The route of each node that has conditional edges. */
  routes?: Record<string, Route>;
}

const JsonSchema = z.record(z.string(), z.unknown());
const Code = z.array(z.string()).default([]);

const Edge = z
  .object({
    source: z.string(),
    target: z.string().optional(),
    conditional: z.boolean().default(false),
    label: z.string().default(""),
  })
  .refine(({ target, conditional }) => conditional || target, { path: ["target"], error: "expected a node's id" });

const Json = z.object({
  entryPoint: z.string().nullish(),
  nodes: z.array(z.object({ id: z.string(), type: z.string().optional() })).min(1, "expected at least one node"),
  edges: z.array(Edge),
  nodeConfigs: z.record(z.string(), z.looseObject({ code: Code, outputSchema: JsonSchema.optional() })).default({}),
  stateSchema: JsonSchema.nullish(),
  inputSchema: JsonSchema.nullish(),
  contextSchema: JsonSchema.nullish(),
  code: Code,
});
type Json = z.infer<typeof Json>;

const HINT = "Correct the JSON. Functions go beside it: compileGraph(json, { nodes, routes }).";

export function compileGraph<Handles = undefined>(
  json: unknown,
  options: CompileOptions<Handles> = {},
): WorkflowGraph<Handles> {
  const { graph, errors } = build(json, options);
  if (errors.length > 0) throw new ZibbyError(`The graph's JSON is wrong. ${errors.join(" ")}`, HINT);
  return graph;
}

/** Valid means that compileGraph() takes the same arguments. */
export function validateGraphConfig<Handles = undefined>(
  json: unknown,
  options: CompileOptions<Handles> = {},
): { valid: boolean; errors: string[] } {
  const { errors } = build(json, options);
  return { valid: errors.length === 0, errors };
}

function build<Handles>(
  given: unknown,
  options: CompileOptions<Handles>,
): { graph: WorkflowGraph<Handles>; errors: string[] } {
  const graph = new WorkflowGraph<Handles>(options);
  const { data: json, error } = Json.safeParse(given);
  if (!json) return { graph, errors: error.issues.map((issue) => `${describeIssues([issue])}.`) };

  const errors: string[] = [];
  const attempt = (part: () => unknown): void => {
    try {
      part();
    } catch (problem) {
      errors.push(messageOf(problem));
    }
  };
  for (const name of ["stateSchema", "inputSchema", "contextSchema"] as const) {
    if (!options[name] && json.code.includes(name)) errors.push(`The graph's ${name} is code, and was not given.`);
    attempt(() => (graph[DEFINITION].schemas[name] ??= schemaOf(json[name], `The graph's ${name}`)));
  }
  for (const node of json.nodes) attempt(() => graph.addNode(node.id, configOf(node, json, options)));
  const nodesAreWhole = errors.length === 0;
  for (const [source, edges] of Map.groupBy(json.edges, (edge) => edge.source)) {
    attempt(() => addEdges(graph, source, edges, valueAt(options.routes, source) as Route | undefined));
  }
  for (const id of Object.keys(json.nodeConfigs)) {
    if (!json.nodes.some((node) => node.id === id)) errors.push(`There is a config for '${id}', which is not a node.`);
  }
  attempt(() => graph.setEntryPoint(json.entryPoint ?? onlyStart(json)));
  // A node that was refused would be reported again by each of its edges.
  if (nodesAreWhole && graph[DEFINITION].entry !== undefined) attempt(() => checkStructure(graph[DEFINITION]));
  return { graph, errors };
}

function configOf<Handles>(
  { id, type }: Json["nodes"][number],
  json: Json,
  options: CompileOptions<Handles>,
): NodeConfig<Handles> {
  const { code = [], outputSchema, ...data } = (valueAt(json.nodeConfigs, id) ?? {}) as Json["nodeConfigs"][string];
  const supplied = (valueAt(options.nodes, id) ?? {}) as NodeConfig<Handles> & StateValues;
  const missing = code.filter((key) => supplied[key] === undefined);
  if (missing.length > 0) throw new Error(`Node '${id}' has code that was not given: ${missing.join(", ")}.`);
  const schema = supplied.outputSchema ?? schemaOf(outputSchema, `The outputSchema of node '${id}'`);
  const config = { ...data, ...supplied, ...(schema && { outputSchema: schema }) };
  if (type === undefined || type === kindOf(config)) return config;
  throw new Error(`Node '${id}' has the type '${type}', but the config of the type '${kindOf(config)}'.`);
}

function schemaOf(json: StateValues | null | undefined, subject: string): Schema | undefined {
  try {
    return json ? z.fromJSONSchema(json) : undefined;
  } catch (cause) {
    throw new Error(`${subject} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}

function addEdges<Handles>(graph: WorkflowGraph<Handles>, source: string, edges: Json["edges"], route?: Route): void {
  for (const { target, conditional } of edges) if (!conditional && target) graph.addEdge(source, target);
  if (!edges.some(({ conditional }) => conditional)) return;
  if (!route) throw new Error(`The route from '${source}' is code, and was not given.`);
  const labels = Object.fromEntries(edges.flatMap(({ target, label }) => (target ? [[target, label]] : [])));
  graph.addConditionalEdges(source, route, { labels });
}

function onlyStart({ nodes, edges }: Json): string {
  const [start, ...others] = nodes.filter(({ id }) => !edges.some(({ target }) => target === id));
  if (start && others.length === 0) return start.id;
  throw new Error("There is no entryPoint, and not exactly one node that no edge leads to.");
}
