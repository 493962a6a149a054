// The files that --report and --junit name. Only an earlier report is replaced.
import { resolve } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { assertMayChange, type Change, changeFiles, jsonIn } from "../../base/own-files";

const REFUSAL = {
  message: (paths: string): string =>
    `The report ${paths} could not be written, because what is there is no report of zibby.`,
  hint: "--report and --junit each take the file to write. Name a new file, or delete that one.",
};

/** The second is what --json prints when a run cannot start. */
const JsonReport = z.union([
  z.object({ runId: z.string(), tests: z.array(z.unknown()) }),
  z.object({ status: z.literal("error"), error: z.object({ message: z.string(), hint: z.string() }) }),
]);

const targetAt = (path: string): Change => ({
  path,
  isOwn: (old) =>
    /^<\?xml[^>]*>\s*<testsuites name="zibby"/.test(old.toString()) || jsonIn(old, JsonReport) !== undefined,
});

/** Before the run, so that a slip costs no time. */
export function checkTargets({ report, junit }: { report?: string; junit?: string }): void {
  if (report && junit && resolve(report) === resolve(junit))
    throw new ZibbyError(`--report and --junit both name ${report}.`, "Give each a file of its own.");
  assertMayChange(
    [report, junit].flatMap((path) => (path ? targetAt(path) : [])),
    REFUSAL,
  );
}

export function writeTarget(path: string, content: string): void {
  changeFiles([{ ...targetAt(path), content }], REFUSAL);
}
