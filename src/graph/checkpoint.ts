import { z } from "zod";
import { ZibbyError } from "../base/errors";
import { unknownNode } from "./edges";
import { parse } from "./schema";
import { valueAt } from "./state";

const CHECKPOINT_VERSION = 1;

const LogEntry = z.object({ node: z.string(), success: z.boolean(), duration: z.number(), timestamp: z.string() });
export type LogEntry = z.infer<typeof LogEntry>;

const Checkpoint = z.object({
  version: z.literal(CHECKPOINT_VERSION),
  state: z.record(z.string(), z.unknown()),
  pending: z.array(
    z.object({
      node: z.string(),
      from: z.array(z.string()),
      done: z.boolean().optional(),
      child: z.unknown().optional(),
    }),
  ),
  /** The nodes that have finished. */
  executionLog: z.array(LogEntry),
});
/** How far a run has come, as JSON. With nothing pending, it has finished. */
export type Checkpoint = z.infer<typeof Checkpoint>;

export async function readCheckpoint(saved: unknown, nodes: string[]): Promise<Checkpoint> {
  const version = valueAt(saved, "version");
  if (typeof version === "number" && version > CHECKPOINT_VERSION) {
    throw new ZibbyError(`The checkpoint has the newer format ${version}.`, "Update zibby, or run from the start.");
  }
  const checkpoint = await parse(Checkpoint, saved, "The checkpoint is damaged", "Run from the start.");
  for (const { node } of checkpoint.pending) {
    if (!nodes.includes(node)) throw unknownNode("The checkpoint resumes at", node, nodes);
  }
  return checkpoint;
}
