import type { z } from "zod";
import { explain } from "../base/errors";
import { Refusal } from "../base/hub/refusal";

export function answerError(error: Error): Response {
  const { message, hint } = explain(error);
  return Response.json({ error: { message, hint } }, { status: error instanceof Refusal ? error.status : 500 });
}

export function validated<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [issue] = error.issues;
  throw new Refusal(400, `${issue?.path.join(".") || "The request"}: ${issue?.message}.`, "Correct it, and try again.");
}
