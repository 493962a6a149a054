import { setTimeout } from "node:timers/promises";
import type { z } from "zod";
import type { Env } from "../environment";
import { messageOf, ZibbyError } from "../errors";
import { fetchKeepingLocal } from "../loopback";
import { exposedToken, findCredentials, isExposed, type Login, noHub } from "./credentials";
import type { Endpoint } from "./endpoint";
import { Refusal, RefusalBody } from "./refusal";

const TIMEOUT_MS = 30_000;
/** An upload gets more time, as over a line of 100 kB/s. */
const SLOWEST_BYTES_PER_MS = 100;
const LONGEST_PAUSE_SECONDS = 5;

type Input<Schema> = [NonNullable<Schema>] extends [never] ? never : z.input<NonNullable<Schema>>;

export type Sending<R extends Endpoint> = {
  params?: Input<R["params"]>;
  query?: Input<R["query"]>;
  headers?: Record<string, string>;
  body?: Input<R["body"]>;
  /** For a route that `takes` a stream. A file is sent from the disk. */
  bytes?: Blob;
  timeoutMs?: number;
  signal?: AbortSignal;
};

/** The hub is down, or something else answers in its place. */
export class Unreachable extends ZibbyError {
  constructor(url: string, reason: string) {
    super(
      `The hub at ${url} does not answer: ${reason.replace(/\.?$/, ".")}`,
      "Check the address, and that the hub is running.",
    );
  }
}

/** Calls a hub's routes by their definitions. Without a token, only the public ones. */
export class HubClient {
  readonly url: string;
  readonly project: string;
  readonly #token?: string;
  readonly #allowsHttp?: boolean;

  constructor({ url, project = "", token, allowsHttp }: Pick<Login, "url"> & Partial<Login>) {
    [this.url, this.project, this.#token, this.#allowsHttp] = [url, project, token, allowsHttp];
  }

  /** Throws a Refusal with the hub's own words, or Unreachable. */
  async call<R extends Endpoint & { returns: z.ZodType }>(
    route: R,
    sending: Sending<R> = {},
  ): Promise<z.output<R["returns"]>> {
    const response = await this.send(route, sending);
    const parsed = route.returns.safeParse(await response.json().catch(() => undefined));
    if (parsed.success) return parsed.data as z.output<R["returns"]>;
    throw new Unreachable(this.url, "the reply was cut short, or is not that of a hub of this version");
  }

  /** For a route that returns something else than JSON. The deadline also covers reading the response. */
  async send<R extends Endpoint>(route: R, sending: Sending<R> = {}): Promise<Response> {
    try {
      return await this.#once(route, sending);
    } catch (error) {
      const seconds = error instanceof Refusal ? error.retryAfterSeconds : undefined;
      if (!seconds || seconds > LONGEST_PAUSE_SECONDS) throw error;
      await setTimeout(seconds * 1000, undefined, { signal: sending.signal });
      return this.#once(route, sending);
    }
  }

  async #once<R extends Endpoint>(route: R, sending: Sending<R>): Promise<Response> {
    if (this.#token && isExposed(this.url) && !this.#allowsHttp) throw exposedToken(this.url);
    const { bytes, signal, timeoutMs = TIMEOUT_MS } = sending;
    const body = bytes ?? (sending.body === undefined ? undefined : new Blob([JSON.stringify(sending.body)]));
    const deadline = AbortSignal.timeout(timeoutMs + Math.floor((body?.size ?? 0) / SLOWEST_BYTES_PER_MS));
    const response = await fetchKeepingLocal(this.#addressOf(route, sending), {
      method: route.method,
      headers: {
        ...sending.headers,
        ...(this.#token && { authorization: `Bearer ${this.#token}` }),
        ...(body && { "content-type": route.takes ?? "application/json" }),
      },
      body,
      // The token goes to the hub that issued it, and nowhere else.
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    }).catch((error) => {
      signal?.throwIfAborted();
      throw new Unreachable(this.url, reasonOf(error));
    });
    if (response.ok) return response;
    throw await this.#faultOf(response);
  }

  #addressOf<R extends Endpoint>({ path, params: schema }: R, { params, query }: Sending<R>): string {
    const issue = schema?.safeParse(params).error?.issues[0];
    if (issue) throw new ZibbyError(`That is not a valid ${issue.path.join(".")}: ${issue.message}.`, "Correct it.");
    const values: Record<string, unknown> = { ...(params as object), project: this.project };
    const url = new URL(
      path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(String(values[name]))),
      this.url,
    );
    for (const [name, value] of Object.entries(query ?? {}))
      if (value !== undefined) url.searchParams.set(name, String(value));
    return url.href;
  }

  async #faultOf(response: Response): Promise<ZibbyError> {
    const { status, headers } = response;
    const error = RefusalBody.safeParse(await response.json().catch(() => undefined)).data?.error;
    if (error) return new Refusal(status, error.message, error.hint, Number(headers.get("retry-after")) || undefined);
    if (status === 413)
      return new Refusal(status, "A proxy in front of the hub finds the upload too large.", "Raise the proxy's limit.");
    const location = headers.get("location");
    return new Unreachable(this.url, location ? `it redirects to ${location}` : `the reply is HTTP ${status}`);
  }
}

function reasonOf(error: unknown): string {
  const { name, code = "" } = error as NodeJS.ErrnoException;
  if (name === "TimeoutError") return "no reply came in time";
  if (/ConnectionRefused|ECONNREFUSED/.test(String(code))) return "the connection was refused";
  if (/CERT|SIGNATURE/.test(String(code))) return `${messageOf(error)} (NODE_EXTRA_CA_CERTS names a private CA)`;
  return messageOf(error).replace(/ For more information.*/s, "");
}

/** The signed-in user's hub. `realEnv` is the process's own environment, without a project's .env. */
export function requireHub(realEnv: Env, project?: string): HubClient {
  const credentials = findCredentials(realEnv, project);
  if (!credentials) throw noHub();
  return new HubClient(credentials);
}
