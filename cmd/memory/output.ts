import { EXIT } from "../../src/base/errors";
import { type Look, lookOf } from "../../src/base/table";

export const json = { type: "boolean", description: "Print one JSON document" } as const;

/** Prints a result as JSON or for a person. `describe` must make stored text printable. */
export function show<T>(result: T, asJson: boolean | undefined, describe: (result: T, look: Look) => string): number {
  const text = asJson ? JSON.stringify(result, null, 2) : describe(result, lookOf(process.stdout, process.env));
  process.stdout.write(`${text}\n`);
  return EXIT.passed;
}
