import { z } from "zod";
import { ZibbyError } from "../base/errors";
import { describeIssues, type Issue } from "../base/thrown";

/** What Zod 3 and Zod 4 schemas have in common. Users bring either. */
export interface Schema<Output = unknown> {
  safeParseAsync(
    value: unknown,
  ): Promise<{ success: true; data: Output } | { success: false; error: { issues: Issue[] } }>;
}

export const AnySchema = z.custom<Schema>(
  (value) => typeof (value as Partial<Schema> | null)?.safeParseAsync === "function",
  "expected a Zod schema",
);

export const Callable = z.custom((value) => typeof value === "function", "expected a function");

/** A longer timer would fire at once. */
export const Milliseconds = z.int32().positive();

export async function parse<Output>(
  schema: Schema<Output>,
  value: unknown,
  problem: string,
  hint: string,
): Promise<Output> {
  const result = await schema.safeParseAsync(value);
  if (!result.success) throw new ZibbyError(`${problem}: ${describeIssues(result.error.issues)}`, hint);
  return result.data;
}

type Definition = { options?: unknown[]; getter?: () => unknown } & Record<string, unknown>;

/** Where either Zod keeps the schemas inside a wrapper, a refinement, a pipe or an intersection. */
const INNER = ["innerType", "schema", "type", "in", "out", "left", "right"];

/** Whether the schema names this key of an object. One that only lets unknown keys through does not. */
export function declaresKey(schema: unknown, key: string): boolean {
  if (typeof schema !== "object" || schema === null) return false;
  const { shape, _def, def = _def } = schema as { shape?: object; _def?: Definition; def?: Definition };
  if (shape) return key in shape;
  const inner = [...INNER.map((name) => def?.[name]), ...(def?.options ?? []), def?.getter?.()];
  return inner.some((each) => declaresKey(each, key));
}
