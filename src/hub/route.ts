import type { z } from "zod";
import type { Role } from "./names";
import type { Hub } from "./store/hub";
import type { Caller } from "./store/tokens";

export const API = "/api/v1";
/** Below this, the guard also demands that the token is the named project's. */
export const PROJECT = `${API}/projects/:project`;

export type Access = Role | "public";

export type Call<Who, Params, Query, Body> = {
  hub: Hub;
  caller: Who extends "public" ? undefined : Caller;
  params: Params;
  query: Query;
  body: Body;
  /** For a route that `takes` a stream. */
  stream: ReadableStream<Uint8Array>;
  request: Request;
};

type Output<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;
type Maybe<Schema> = Schema | undefined;

/** One definition serves the server, its guard, the OpenAPI description, the client and the test of every route. */
export type Route<
  Who extends Access = Access,
  Params extends Maybe<z.ZodObject> = Maybe<z.ZodObject>,
  Query extends Maybe<z.ZodObject> = Maybe<z.ZodObject>,
  Body extends Maybe<z.ZodType> = Maybe<z.ZodType>,
  Result extends z.ZodType | string = z.ZodType | string,
> = {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** In Hono's notation. */
  path: string;
  summary: string;
  /** The lowest role that may call it. */
  access: Who;
  /** The one project whose tokens may call it, where the path names none. */
  onlyFor?: string;
  /** Those of the path, apart from `project`. */
  params?: Params;
  query?: Query;
  /** Checked and described. The handler reads them from the request. */
  headers?: z.ZodObject;
  /** JSON. */
  body?: Body;
  /** In place of `body`: the media type of bytes that the handler reads as a stream. */
  takes?: string;
  /** Which limit the body has. The default is `jsonBytes`. */
  limit?: Extract<keyof Hub["limits"], `${string}Bytes`>;
  /** A schema of JSON, or the media type of a Response that the handler makes. */
  returns: Result;
  handle(call: Call<Who, Output<Params>, Output<Query>, Output<Body>>): Answer<Result> | Promise<Answer<Result>>;
};

type Answer<Result> = Result extends z.ZodType ? z.input<Result> : Response;

export function route<
  Who extends Access,
  Result extends z.ZodType | string,
  Params extends Maybe<z.ZodObject> = undefined,
  Query extends Maybe<z.ZodObject> = undefined,
  Body extends Maybe<z.ZodType> = undefined,
>(definition: Route<Who, Params, Query, Body, Result>): Route<Who, Params, Query, Body, Result> {
  return definition;
}
