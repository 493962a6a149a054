// Requests to one origin: each has a deadline, waits out a rate limit, and is repeated only when that is safe.
import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout } from "node:timers/promises";
import type { z } from "zod";
import { version } from "../../../../package.json";
import { messageOf, ZibbyError } from "../../../base/errors";
import { fetchKeepingLocal } from "../../../base/loopback";
import { describeIssues } from "../../../base/thrown";

const TIMEOUT_MS = 30_000;
const ATTEMPTS = 3;
const MOST_REDIRECTS = 5;
const LONGEST_WAIT_MS = 60_000;
const BACKOFF_MS = 1_000;
/** An upload's deadline grows with its size. */
const SLOWEST_BYTES_PER_MS = 100;
export const UNCERTAIN = "It was not repeated, and may have been carried out: look before you try again.";

export type Timing = {
  /** Ends requests and waits. */
  signal?: AbortSignal;
  /** For one request and the whole of its answer. */
  timeoutMs?: number;
  sleep?(ms: number): Promise<unknown>;
};

/** Of the tool call that a request is made for. A service's client outlives its calls. */
export const cancellation: AsyncLocalStorage<AbortSignal> = new AsyncLocalStorage();

export type Query = Record<string, string | number | boolean | undefined>;

export type Call = {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Query;
  headers?: Record<string, string>;
  json?: unknown;
  body?: URLSearchParams | FormData | Blob;
  /** A POST that changes nothing, and so may be repeated like a GET. */
  reads?: boolean;
};

/** `json` is undefined where the text is not JSON. */
export type Answer = { status: number; ok: boolean; headers: Headers; text: string; json: unknown };

export type Api = {
  name: string;
  base: string;
  headers?: Record<string, string>;
  /** Why the service said no, if it did. */
  refusal(answer: Answer): { reason: string; hint?: string } | undefined;
  /** How long to wait, if this answer is a rate limit. The default knows 429 and Retry-After. */
  pauseMs?(answer: Answer): number | undefined;
};

/** The service answered, and said no. */
export class ServiceRefusal extends ZibbyError {
  constructor(
    message: string,
    hint: string,
    readonly status: number,
  ) {
    super(message, hint);
  }
}

export function retryAfterMs({ headers }: Answer): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1_000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

export function formOf(query: Query): URLSearchParams {
  return new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

const writes = ({ method = "GET", reads }: Call): boolean => method !== "GET" && !reads;

function uploadedBytes({ body }: Call): number {
  const parts = body instanceof FormData ? [...body.values()] : [body];
  return parts.reduce((sum: number, part) => sum + (part instanceof Blob ? part.size : 0), 0);
}

export class Http {
  constructor(
    private readonly api: Api,
    private readonly timing: Timing,
  ) {}

  async json<Output>(schema: z.ZodType<Output>, path: string, call: Call = {}): Promise<Output> {
    return this.parse(schema, await this.send(path, call), call);
  }

  parse<Output>(schema: z.ZodType<Output>, { json }: Answer, call: Call = {}): Output {
    const { data, error } = schema.safeParse(json);
    if (!error) return data;
    const problem = json === undefined ? "it is not JSON" : describeIssues(error.issues.slice(0, 3));
    throw new ZibbyError(
      `The answer from ${this.api.name} cannot be read: ${problem}.`,
      writes(call) ? UNCERTAIN : `Check that ${this.api.base} is the address of its API.`,
    );
  }

  /** `path` is appended to the base, unless it is a whole address that the service gave. */
  async send(path: string, call: Call = {}): Promise<Answer> {
    const { name, base, refusal } = this.api;
    const { sleep = (ms) => setTimeout(ms, undefined, { signal: this.#signal }) } = this.timing;
    const url = URL.parse(path) ?? new URL(base + path);
    for (const [key, value] of formOf(call.query ?? {})) url.searchParams.set(key, value);
    const request = `${call.method ?? "GET"} ${path}`.trim();

    for (let attempt = 1; ; attempt++) {
      const answer = await this.#follow(url, call);
      const mayRepeat = attempt < ATTEMPTS;
      if (typeof answer === "string" || answer.status >= 500) {
        if (mayRepeat && !writes(call)) {
          await sleep(BACKOFF_MS * attempt);
          continue;
        }
        const fault = typeof answer === "string" ? answer : `HTTP ${answer.status}`;
        const hint = writes(call) ? UNCERTAIN : `Check that ${url.origin} can be reached, and try again.`;
        throw new ZibbyError(`${name} failed to answer ${request} (${fault}).`, hint);
      }
      const pause = this.#pauseMs(answer, attempt);
      if (pause === undefined) {
        const refused = refusal(answer);
        if (!refused) return answer;
        const { reason, hint = "Correct the arguments, and try again." } = refused;
        throw new ServiceRefusal(`${name} refused ${request}: ${reason.replace(/\.$/, "")}.`, hint, answer.status);
      }
      if (!mayRepeat || pause > LONGEST_WAIT_MS) {
        const hint = `It was not carried out. Try again in ${Math.ceil(pause / 1_000)} s.`;
        throw new ZibbyError(`${name} is limiting requests, and turned away ${request}.`, hint);
      }
      await sleep(pause);
    }
  }

  get #signal(): AbortSignal {
    return AbortSignal.any([this.timing.signal, cancellation.getStore()].filter((signal) => signal !== undefined));
  }

  #pauseMs(answer: Answer, attempt: number): number | undefined {
    if (this.api.pauseMs) return this.api.pauseMs(answer);
    return answer.status === 429 ? (retryAfterMs(answer) ?? BACKOFF_MS * attempt) : undefined;
  }

  /** Gives the answer, or why none came. */
  async #follow(first: URL, call: Call): Promise<Answer | string> {
    const { name, base } = this.api;
    for (let url = first, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (url.origin !== new URL(base).origin)
        throw new ZibbyError(
          `${name} pointed to ${url.origin}, which is not its own address. Nothing was sent there.`,
          "If the service has moved, set its new address.",
        );
      const answer = await this.#exchange(url, call);
      if (typeof answer === "string" || answer.status < 300 || answer.status >= 400) return answer;
      const next = URL.parse(answer.headers.get("location") ?? "", url);
      // Only these two promise that the request was not acted on.
      if (!next || (writes(call) && ![307, 308].includes(answer.status))) return `HTTP ${answer.status}`;
      url = next;
    }
    return "too many redirects";
  }

  async #exchange(url: URL, call: Call): Promise<Answer | string> {
    const { timeoutMs = TIMEOUT_MS } = this.timing;
    const signal = this.#signal;
    const deadlineMs = timeoutMs + Math.floor(uploadedBytes(call) / SLOWEST_BYTES_PER_MS);
    const deadline = AbortSignal.timeout(deadlineMs);
    const isJson = call.json !== undefined;
    try {
      const response = await fetchKeepingLocal(url, {
        method: call.method,
        headers: {
          "user-agent": `zibby/${version}`,
          ...(isJson && { "content-type": "application/json" }),
          ...this.api.headers,
          ...call.headers,
        },
        body: isJson ? JSON.stringify(call.json) : call.body,
        redirect: "manual",
        // When a reused connection is dropped, fetch itself may send the request again.
        keepalive: !writes(call),
        signal: AbortSignal.any([signal, deadline]),
      });
      const { status, ok, headers } = response;
      const text = await response.text();
      return { status, ok, headers, text, json: await Promise.try(JSON.parse, text).catch(() => undefined) };
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.aborted) return `no answer in ${deadlineMs / 1_000} s`;
      return (error as NodeJS.ErrnoException).code ?? messageOf(error);
    }
  }
}
