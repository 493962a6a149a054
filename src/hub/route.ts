import type { z } from "zod";
import type { Done, Endpoint, Maybe } from "../base/hub/endpoint";
import type { Role } from "../base/hub/names";
import type { Hub } from "./store/hub";
import type { Caller } from "./store/tokens";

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

/** One definition serves the server, its guard, the OpenAPI description, the client and the test of every route. */
export type Route<
  Who extends Access = Access,
  Params extends Maybe<z.ZodObject> = Maybe<z.ZodObject>,
  Query extends Maybe<z.ZodObject> = Maybe<z.ZodObject>,
  Body extends Maybe<z.ZodType> = Maybe<z.ZodType>,
  Result extends z.ZodType | string = z.ZodType | string,
> = Endpoint<Params, Query, Body, Result> & {
  summary: string;
  /** The lowest role that may call it. */
  access: Who;
  /** The one project whose tokens may call it, where the path names none. */
  onlyFor?: string;
  /** Checked and described. The handler reads them from the request. */
  headers?: z.ZodObject;
  /** Which limit the body has. The default is `jsonBytes`. */
  limit?: Extract<keyof Hub["limits"], `${string}Bytes`>;
  handle(call: Call<Who, Output<Params>, Output<Query>, Output<Body>>): Answer<Result> | Promise<Answer<Result>>;
};

// biome-ignore lint/suspicious/noConfusingVoidType: it is what a handler returns
type Answer<Result> = Result extends typeof Done ? void : Result extends z.ZodType ? z.input<Result> : Response;

export function route<
  Who extends Access,
  Result extends z.ZodType | string,
  Params extends Maybe<z.ZodObject> = undefined,
  Query extends Maybe<z.ZodObject> = undefined,
  Body extends Maybe<z.ZodType> = undefined,
>(definition: Route<Who, Params, Query, Body, Result>): Route<Who, Params, Query, Body, Result> {
  return definition;
}
