import { z } from "zod";

export const API = "/api/v1";
/** Below this, the guard also demands that the token is the named project's. */
export const PROJECT = `${API}/projects/:project`;

export type Maybe<Schema> = Schema | undefined;

/** What a client must know of one of the hub's routes. */
export type Endpoint<
  Params extends Maybe<z.ZodObject> = Maybe<z.ZodObject>,
  Query extends Maybe<z.ZodObject> = Maybe<z.ZodObject>,
  Body extends Maybe<z.ZodType> = Maybe<z.ZodType>,
  Result extends z.ZodType | string = z.ZodType | string,
> = {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** In Hono's notation. */
  path: string;
  /** Those of the path, apart from `project`. */
  params?: Params;
  query?: Query;
  /** JSON. */
  body?: Body;
  /** In place of `body`: the media type of bytes that the handler reads as a stream. */
  takes?: string;
  /** A schema of JSON, or the media type of a Response that the handler makes. */
  returns: Result;
};

/** The answer of a route whose handler returns nothing. */
export const Done = z.object({ status: z.literal("done") });
