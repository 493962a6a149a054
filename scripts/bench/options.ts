import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";

export const Count: z.ZodCoercedNumber = z.coerce.number().int().positive();

/** Another zibby than dist/zibby. */
export const Executable: z.ZodType<string | undefined> = z
  .string()
  .transform((path) => resolve(path))
  .optional();

const SPECIAL = { only: { type: "string", multiple: true }, json: { type: "boolean" } } as const;

/** A benchmark's flags, one for each key of `schema`. */
export function readOptions<Schema extends z.ZodObject>(schema: Schema): z.infer<Schema> {
  const texts = Object.fromEntries(Object.keys(schema.shape).map((name) => [name, { type: "string" } as const]));
  const { data, error } = schema.safeParse(parseArgs({ options: { ...texts, ...SPECIAL } }).values);
  if (error) throw new Error(error.issues.map(({ path, message }) => `--${String(path[0])}: ${message}`).join("\n"));
  return data;
}
