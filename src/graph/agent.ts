// What the graph and an agent say to each other.

import { ZibbyError } from "../base/errors";
import { describeIssues } from "../base/thrown";
import type { Usage } from "../model/usage";
import { withDeadline } from "./deadline";
import { jsonIn } from "./json-in";
import type { Schema } from "./schema";
import type { StateValues } from "./state";

/** How much of a wrong answer is shown to the agent again. */
const QUOTED_CHARACTERS = 20_000;

export type WorkspaceAccess = "read" | "edit";

export interface AgentRequest {
  nodeName: string;
  prompt: string;
  schema?: Schema;
  agent?: string;
  model?: string;
  images?: string[];
  disallowedTools?: string[];
  /** Ids. Their prompt fragments are in the prompt already. */
  skills?: string[];
  /** Without it, the agent is to have no access to the project's files. */
  workspace?: WorkspaceAccess;
  /** Counts from 1 in the requests that ask to correct an answer. */
  correction?: number;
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

export interface InvokeAgent {
  (request: AgentRequest): Promise<AgentReply | string> | AgentReply | string;
  /** Called for each agent node before any node runs. It throws if that agent could not answer. */
  check?(nodeName: string, agent?: string): unknown;
}

/** Notes each call as it is made. One that throws or is cut off stays without its usage. */
export function noteCalls(invokeAgent: InvokeAgent, note: (call: AgentCall) => void): InvokeAgent {
  return async (request) => {
    const call: AgentCall = { agent: request.agent, model: request.model };
    note(call);
    const answer = await invokeAgent(request);
    const { agent = call.agent, model = call.model, usage }: AgentCall = Object(answer);
    Object.assign(call, { agent, model, usage });
    return answer;
  };
}

/** An agent's word that its answer is structured is not trusted. An answer that does not fit goes back to it. */
export async function askAgent(
  invokeAgent: InvokeAgent,
  request: AgentRequest,
  { corrections, graceMs }: { corrections: number; graceMs: number },
): Promise<AgentReply> {
  const { schema, nodeName, signal } = request;
  for (let asked = request, correction = 1; ; correction++) {
    const { raw, structured } = await call(invokeAgent, asked, graceMs);
    if (!schema) return { raw, structured };
    const result = await schema.safeParseAsync(structured === undefined ? await readText(raw, schema) : structured);
    if (result.success) return { raw, structured: result.data };
    const reason = describeIssues(result.error.issues);
    if (correction > corrections || signal.aborted) {
      const problem = `The agent's answer to node '${nodeName}' does not fit its schema: ${reason}`;
      throw new ZibbyError(problem, "Ask for that shape in the prompt, or add `retries`.");
    }
    const answer = structured === undefined ? raw : JSON.stringify(structured);
    asked = { ...request, correction, prompt: correctionPrompt(request.prompt, answer, reason) };
  }
}

function correctionPrompt(prompt: string, answer: string, reason: string): string {
  return [
    prompt,
    "You have already worked on the task above, and answered:",
    answer.length > QUOTED_CHARACTERS ? `…${answer.slice(-QUOTED_CHARACTERS)}` : answer,
    `That answer does not fit the schema: ${reason}`,
    "Give the corrected answer alone. Do not repeat an action that changes anything, and do not invent a value.",
  ].join("\n\n");
}

async function call(invokeAgent: InvokeAgent, request: AgentRequest, graceMs: number): Promise<AgentReply> {
  const { nodeName, timeout: ms } = request;
  const late = (): Error =>
    new ZibbyError(
      `The agent did not answer node '${nodeName}' within ${ms} ms.`,
      "Raise the node's `timeout`, or ask for less in one node.",
    );
  const answer = await withDeadline({ signal: request.signal, ms, late, graceMs }, (signal) =>
    invokeAgent({ ...request, signal }),
  );
  if (typeof answer === "string") return { raw: answer };
  if (typeof answer?.raw === "string" || answer?.structured !== undefined) return answer;
  throw new ZibbyError(
    `The agent gave no answer to node '${nodeName}'.`,
    "Have it return text or { raw, structured }.",
  );
}

/** Text is the answer itself where the schema takes it, and JSON otherwise. */
async function readText(text: string, schema: Schema): Promise<unknown> {
  return (await schema.safeParseAsync(text)).success ? text : jsonIn(text);
}
