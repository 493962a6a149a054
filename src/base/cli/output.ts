// What a command puts on stdout: its result, and nothing else.

import { Console } from "node:console";
import { EXIT, printable } from "../errors";
import { type Look, lookOf } from "../table";

export const json = { type: "boolean", description: "Print one JSON document" } as const;

/** The false ones are left out. */
export type Rows = (string | false)[];
/** A function may paint, so it makes its text printable itself. */
type Description<Result> = string | Rows | ((result: Result, look: Look) => string);

export function printJson(document: unknown): void {
  process.stdout.write(`${JSON.stringify(document, null, 2)}\n`);
}

/** Prints a result as JSON or for a person, and gives the exit code of a command that did its work. */
export function show<Result>(result: Result, asJson: boolean | undefined, description: Description<Result>): number {
  const forPerson = (): string =>
    typeof description === "function"
      ? description(result, lookOf(process.stdout, process.env))
      : printable(
          [description]
            .flat()
            .filter((row) => row !== false)
            .join("\n"),
        );
  if (asJson) printJson(result);
  else process.stdout.write(`${forPerson()}\n`);
  return EXIT.passed;
}

/** While `work` runs, what the user's code prints goes to stderr, since stdout is for one document. */
export async function withStdoutReserved<Result>(
  isReserved: boolean | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!isReserved) return work();
  const [original, { write }] = [console, process.stdout];
  globalThis.console = new Console(process.stderr) as typeof console;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    return await work();
  } finally {
    globalThis.console = original;
    process.stdout.write = write;
  }
}
