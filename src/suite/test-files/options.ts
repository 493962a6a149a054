// Checks what a test file passes to @zibby/testing. Nothing there has been through a type checker.
import { z } from "zod";
import { TestFileError } from "./errors";
import type { Place } from "./model";

export const Words = z.string().regex(/\S/, "must not be empty");
export const Id = z.string().regex(/^[\p{L}\p{N}_.-]+$/u, "must be a word such as sign_in");

/** `usage` is a call that would be right. */
export function checked<T>(schema: z.ZodType<T>, given: unknown, what: string, place: Place, usage: string): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const problems = error.issues.map(({ path, message }) =>
    [path.join("."), message.replace(/^Invalid input: /, "")].filter(Boolean).join(": "),
  );
  throw new TestFileError(place, `${what}: ${problems.join("; ")}.`, `Write it as: ${usage}`);
}
