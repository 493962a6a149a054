// What Jira, GitHub and Slack have in common: tools made from an environment, whose replies hold no token.
import { z } from "zod";
import type { Env } from "../../../base/environment";
import { messageOf, ZibbyError } from "../../../base/errors";
import { CHANGES, READS, type Tool } from "../../../base/mcp/tool";
import { Secrets } from "../../../sessions/secrets";
import { cancellation, type Timing } from "./http";
import { render } from "./reply";

export type ServiceOptions = Timing & {
  env: Env;
  /** Files are attached and uploaded from here alone. Without it, none is. */
  folder?: string;
};

export type Service = {
  id: string;
  description: string;
  /** Every variable that it reads. */
  variables: string[];
  /** What the most nearly complete way of signing in still lacks. Empty when the service is ready. */
  missing(env: Env): string[];
  /** The values, by variable, that belong in no log or session file. */
  secrets(env: Env): Record<string, string>;
  /** Throws if a variable is missing or malformed. Nothing is sent until a tool runs. */
  tools(options: ServiceOptions): Tool[];
};

/** A tool before its result is redacted, cut and printed. */
export type Operation = Omit<Tool, "run"> & { run(args: never): Promise<object> };

type Definition = Pick<Service, "id" | "description"> & {
  /** Each way of signing in, as the variables that it needs. The first that is complete is used. */
  logins: string[][];
  optional: string[];
  secret: string[];
  /** Its environment holds the declared variables that are not blank, trimmed. */
  operations(options: ServiceOptions): Operation[];
};

/** The verbs, after the service's name, of the tools that change nothing. */
const READING = /^[a-z]+_(get|list|search|lookup)(_|$)/;

/** An argument that the tool does not know is refused, since a write that ignored it would do something else. */
export function operation<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (args: z.infer<z.ZodObject<Shape>>) => Promise<object>,
): Operation {
  return { name, description, input: z.strictObject(shape), annotations: READING.test(name) ? READS : CHANGES, run };
}

function pick(env: Env, names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, env[name]?.trim()]).filter(([, value]) => value));
}

function guarded(operation: Operation, secrets: Secrets): Tool {
  return {
    ...operation,
    async run(args, cancelled) {
      try {
        return { text: render(await cancellation.run(cancelled, () => operation.run(args as never)), secrets) };
      } catch (error) {
        // The cause is dropped: it may hold the request.
        const hint = error instanceof ZibbyError ? error.hint : "";
        throw new ZibbyError(secrets.redact(messageOf(error)), secrets.redact(hint));
      }
    },
  };
}

export function defineService({ id, description, logins, optional, secret, operations }: Definition): Service {
  const variables = [...logins.flat(), ...optional];

  function missing(env: Env): string[] {
    const ways = logins.map((names) => ({ names, absent: names.filter((name) => !env[name]?.trim()) }));
    const begun = ways.find(({ names, absent }) => absent.length < names.length);
    return (ways.find(({ absent }) => absent.length === 0) ?? begun ?? ways[0])?.absent ?? [];
  }

  function tools(options: ServiceOptions): Tool[] {
    const absent = missing(options.env);
    if (absent.length > 0) {
      const ways = logins.map((names) => names.join(" + ")).join(", or ");
      throw new ZibbyError(`The ${id} tools lack ${absent.join(", ")}.`, `Set ${ways}, in the environment or in .env.`);
    }
    const secrets = new Secrets();
    for (const [name, value] of Object.entries(pick(options.env, secret))) {
      if (/[^!-~]/.test(value))
        throw new ZibbyError(`${name} holds a space, a line break or a character outside ASCII.`, "Copy it again.");
      secrets.add(name, value);
      // A webhook's path is its secret, and a proxy's error page may repeat the path alone.
      const path = URL.parse(value)?.pathname;
      if (path && path !== "/") secrets.add(name, path);
    }
    return operations({ ...options, env: pick(options.env, variables) }).map((each) => guarded(each, secrets));
  }

  return { id, description, variables, missing, secrets: (env) => pick(env, secret), tools };
}
