import { Console } from "node:console";

export const name = {
  type: "positional",
  required: true,
  description: "The workflow's folder in .zibby/workflows",
} as const;
export const input = {
  type: "string",
  multiple: true,
  valueHint: "json|key=text|@file|-",
  description: "The first state; may be repeated",
} as const;
export const json = { type: "boolean", description: "Print one JSON document" } as const;
export const AGENT_FLAGS = {
  agent: { type: "string", valueHint: "name", description: "Who answers the nodes that name no agent" },
  model: { type: "string", valueHint: "name|auto", description: "That agent's model" },
  headless: { type: "boolean", description: "Show no browser window", negativeDescription: "Show the browser window" },
} as const;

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
