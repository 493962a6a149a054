import type { Usage } from "../agents/usage";
import { ZibbyError } from "../errors";
import { parse, type Schema } from "./schema";
import type { StateValues } from "./state";

export interface AgentRequest {
  nodeName: string;
  prompt: string;
  schema?: Schema;
  agent?: string;
  model?: string;
  images?: string[];
  disallowedTools?: string[];
  state: StateValues;
  timeout: number;
  /** Aborts when the run is stopped or the timeout has passed. */
  signal: AbortSignal;
}

/** Who answered a request, and what it took, as far as that is known. */
export interface AgentCall {
  agent?: string;
  model?: string;
  usage?: Partial<Usage>;
}

export interface AgentReply extends AgentCall {
  raw: string;
  structured?: unknown;
}

export type InvokeAgent = (request: AgentRequest) => Promise<AgentReply | string> | AgentReply | string;

export function requireAgent(invokeAgent: InvokeAgent | undefined, nodeName: string): InvokeAgent {
  if (invokeAgent) return invokeAgent;
  throw new ZibbyError(
    `Node '${nodeName}' needs an agent, and the graph has none.`,
    "Pass one to the graph: new WorkflowGraph({ invokeAgent }).",
  );
}

/** Notes each call in `calls`. One that throws or is cut off stays there without its usage. */
export function noteCalls(invokeAgent: InvokeAgent, calls: AgentCall[]): InvokeAgent {
  return async (request) => {
    const call: AgentCall = { agent: request.agent, model: request.model };
    calls.push(call);
    const answer = await invokeAgent(request);
    const { agent = call.agent, model = call.model, usage }: AgentCall = typeof answer === "string" ? {} : answer;
    Object.assign(call, { agent, model, usage });
    return answer;
  };
}

/** Asks the agent under a deadline. An agent's word that its answer is structured is not trusted. */
export async function askAgent(invokeAgent: InvokeAgent, request: AgentRequest): Promise<AgentReply> {
  const answer = await withDeadline(invokeAgent, request);
  const { raw, structured }: AgentReply = typeof answer === "string" ? { raw: answer } : answer;
  const { schema, nodeName } = request;
  if (!schema) return { raw, structured };
  const value = structured === undefined ? await readText(raw, schema) : structured;
  const problem = `The agent's answer to node '${nodeName}' does not fit its schema`;
  return {
    raw,
    structured: await parse(schema, value, problem, "Ask for that shape in the prompt, or add `retries`."),
  };
}

async function withDeadline(invokeAgent: InvokeAgent, request: AgentRequest): Promise<AgentReply | string> {
  const deadline = new AbortController();
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    const message = `The agent did not answer node '${request.nodeName}' within ${request.timeout} ms.`;
    const error = new ZibbyError(message, "Raise the node's `timeout`, or ask for less in one node.");
    late.reject(error);
    deadline.abort(error);
  }, request.timeout);
  try {
    const signal = AbortSignal.any([request.signal, deadline.signal]);
    return await Promise.race([late.promise, invokeAgent({ ...request, signal })]);
  } finally {
    clearTimeout(timer);
  }
}

/** Text is the answer itself where the schema takes it, and JSON otherwise. */
async function readText(text: string, schema: Schema): Promise<unknown> {
  if ((await schema.safeParseAsync(text)).success) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
