// A set of tools as one agent meets it: calls are checked, run one at a time and answered in time.

import { addAbortListener } from "node:events";
import { z } from "zod";
import { messageOf, ZibbyError } from "../errors";
import { raceDeadline } from "../race-deadline";
import { describeIssues } from "../thrown";
import { capped } from "./cap";
import { type CallRecord, CHANGES, type Reply, type Tool } from "./tool";

/** Agents give up on a call after 60 s. */
const PATIENCE_MS = 45_000;
const STILL_WORKING = "Still working. Call again with the same arguments to keep waiting; nothing is done twice.";

export type ToolboxOptions = {
  redact?(text: string): string;
  /** What it throws is the call's answer. */
  beforeCall?(): void;
  afterCall?(record: CallRecord): void;
  patienceMs?: number;
};

export type ToolListing = Required<Pick<Tool, "name" | "description" | "inputSchema" | "annotations">>;

type Work = { call: unknown; reply: Promise<Reply>; cancel: AbortController };

export function failure(error: unknown): Reply {
  // Some agents do not pass the flag on, so the text says it too.
  return {
    text: `Error: ${messageOf(error)}${error instanceof ZibbyError ? ` ${error.hint}` : ""}`.trim(),
    isError: true,
  };
}

export function parseInput<Input extends z.ZodObject>(
  { name, input }: Pick<Tool<Input>, "name" | "input">,
  args: unknown,
): z.infer<Input> {
  const { data, error } = input.safeParse(args ?? {});
  if (error) throw new Error(`The arguments of ${name} are wrong: ${describeIssues(error.issues)}`);
  return data;
}

/** Every request to the model repeats the schemas, so they hold only what it needs. */
function schemaOf(input: z.ZodObject): { type: "object" } {
  const isNoise = (key: string, value: unknown): boolean =>
    /^(\$schema|m(in|ax)(imum|Items|Length))$/.test(key) || Object(value).unlisted === true;
  const schema = JSON.stringify(z.toJSONSchema(input, { io: "input" }));
  return JSON.parse(schema, (key, value) => (isNoise(key, value) ? undefined : value));
}

export class Toolbox {
  #queue: Promise<unknown> = Promise.resolve();
  /** A call that outlasted its caller's patience, and whose answer nobody has had. */
  #uncollected?: Work;
  #running = 0;

  constructor(
    private readonly tools: Tool[],
    private readonly options: ToolboxOptions = {},
  ) {}

  get isBusy(): boolean {
    return this.#running > 0;
  }

  list(): ToolListing[] {
    return this.tools.map(({ name, description, input, inputSchema = schemaOf(input), annotations = CHANGES }) => ({
      name,
      description,
      inputSchema,
      annotations,
    }));
  }

  /** A cancelled call is dropped if it has not begun, and otherwise told to stop. The next waits until it has. */
  call(name: string, args: unknown, cancelled?: AbortSignal): Promise<Reply> {
    const deadline = Date.now() + (this.options.patienceMs ?? PATIENCE_MS);
    const reply = this.#queue.then(() => this.#answer(name, args, deadline, cancelled));
    this.#queue = reply;
    return reply;
  }

  /** Resolves when every call that has come is answered. */
  async drained(): Promise<void> {
    await this.#queue;
  }

  async #answer(name: string, args: unknown, deadline: number, cancelled?: AbortSignal): Promise<Reply> {
    if (cancelled?.aborted) return failure("The call was cancelled.");
    const [call, cancel] = [[name, args ?? {}], new AbortController()];
    const work = this.#uncollected ?? { call, cancel, reply: this.#run(name, args, cancel.signal) };
    const isAbandoned = work.cancel.signal.aborted;
    const isOwn = !isAbandoned && Bun.deepEquals(work.call, call);
    using _cancelling = isOwn && cancelled ? addAbortListener(cancelled, () => work.cancel.abort()) : undefined;
    const reply = await raceDeadline(work.reply, Math.max(0, deadline - Date.now())).catch(() => undefined);
    this.#uncollected = reply ? undefined : work;
    if (isOwn) return reply ?? { text: STILL_WORKING };
    if (isAbandoned && reply) return this.#answer(name, args, deadline, cancelled);
    const text = reply
      ? `This is the answer to your earlier call:\n${reply.text}`
      : "An earlier call is still working. Call again.";
    return capped({ ...reply, text: `${name} was not run. ${text}`, isError: true });
  }

  async #run(name: string, args: unknown, cancelled: AbortSignal): Promise<Reply> {
    const { redact = (text: string) => text, beforeCall, afterCall } = this.options;
    const timestamp = Date.now();
    this.#running++;
    const whole = await Promise.try(() => {
      beforeCall?.();
      const tool = this.tools.find((tool) => tool.name === name);
      if (!tool)
        throw new Error(`There is no tool ${name}. The tools are ${this.tools.map(({ name }) => name).join(", ")}.`);
      return tool.run(parseInput(tool, args), cancelled);
    }).catch(failure);
    this.#running--;
    const reply = capped({ ...whole, text: redact(whole.text) });
    const duration = Date.now() - timestamp;
    try {
      afterCall?.({ timestamp, tool: name, arguments: args ?? {}, result: reply.text, duration });
    } catch (error) {
      return failure(error);
    }
    return reply;
  }
}
