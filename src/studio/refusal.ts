import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { z } from "zod";
import { explain, ZibbyError } from "../base/errors";

/** A request that Studio will not serve, with its HTTP status. */
export class Refused extends ZibbyError {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    hint: string,
  ) {
    super(message, hint);
  }
}

export function answerError(error: Error, context: Context): Response {
  const { message, hint } = explain(error);
  return context.json({ error: { message, hint } }, error instanceof Refused ? error.status : 500);
}

export function validated<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [issue] = error.issues;
  throw new Refused(400, `${issue?.path.join(".") || "The request"}: ${issue?.message}.`, "Correct it, and try again.");
}
