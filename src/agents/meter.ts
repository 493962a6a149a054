// What an agent has spent on one test, against the limits.
import { ZibbyError } from "../base/errors";
import type { CallRecord } from "../base/mcp/tool";
import type { Config } from "../base/project/config";

export type Limits = Config["agent"]["limits"];

/** The same call with the same answer, this often, is a loop. */
const MOST_REPEATS = 10;
const BYTES_PER_TOKEN = 4;
/** A longer gap between two looks at the agent means that zibby was not listening: it was busy, or the machine slept. */
const LONGEST_GAP_MS = 500;
const TIME = { cli: 600_000, external: 3_600_000 };

const raise = (key: keyof Limits): string =>
  `Word the line more exactly, or raise agent.limits.${key} in .zibby.config.mjs.`;

export class Meter {
  calls = 0;
  /** The time for which the runner has waited on the agent. */
  waitedMs = 0;
  /** Of the latest conversation. Some agents report tokens only at their end, so these are worked out from what was sent. */
  estimate = 0;
  #silentMs = 0;
  #conversation = 0;
  #repeats = new Map<bigint | number, number>();

  constructor(
    private readonly limits: Limits,
    private readonly isExternal: boolean,
  ) {}

  begin(opening: string): void {
    this.#conversation = opening.length / BYTES_PER_TOKEN;
    this.estimate = 0;
    this.#repeats.clear();
    this.heard();
  }

  heard(): void {
    this.#silentMs = 0;
  }

  waited(ms: number): void {
    this.waitedMs += ms;
    this.#silentMs += Math.min(ms, LONGEST_GAP_MS);
  }

  /** Each call is a request that holds the whole conversation so far. */
  called({ tool, arguments: args, result }: CallRecord): void {
    const exchange = JSON.stringify([tool, args, result]);
    this.calls++;
    this.estimate += Math.round(this.#conversation);
    this.#conversation += exchange.length / BYTES_PER_TOKEN;
    this.#repeats.set(Bun.hash(exchange), (this.#repeats.get(Bun.hash(exchange)) ?? 0) + 1);
    this.heard();
  }

  /** The limit that has been passed, if one has. */
  excess(tokens: { test: number; run: number }): ZibbyError | undefined {
    const { limits, isExternal } = this;
    const time = limits.time ?? TIME[isExternal ? "external" : "cli"];
    if (Math.max(...this.#repeats.values()) >= MOST_REPEATS)
      return new ZibbyError(
        `The agent is looping: it made the same call ${MOST_REPEATS} times, with the same answer.`,
        "Word the line more exactly, or try another --model.",
      );
    if (this.calls > limits.calls)
      return new ZibbyError(`The agent made more than ${limits.calls} tool calls.`, raise("calls"));
    if (this.waitedMs > time) return new ZibbyError(`The agent took more than ${time / 1000} s.`, raise("time"));
    if (isExternal) return;
    if (this.#silentMs > limits.silence)
      return new ZibbyError(
        `The agent was silent for ${limits.silence / 1000} s.`,
        "Start it by hand to see whether it waits for a login, check the network, or raise agent.limits.silence in .zibby.config.mjs.",
      );
    if (tokens.test > limits.tokens)
      return new ZibbyError(`The test has used more than ${limits.tokens} tokens.`, raise("tokens"));
    if (tokens.run > limits.runTokens)
      return new ZibbyError(
        `The run has used more than ${limits.runTokens} tokens (${tokens.run}).`,
        "Run fewer tests, or raise agent.limits.runTokens in .zibby.config.mjs.",
      );
  }
}
