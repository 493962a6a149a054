import type { VNode } from "preact";
import type { Listing, RunSummary } from "../../views";
import { count } from "../format";
import { Callout } from "../parts/notices";
import type { Tone } from "../parts/status";

const LOOKS: Record<RunSummary["status"], [Tone, string]> = {
  passed: ["good", "passed"],
  failed: ["bad", "failed"],
  error: ["bad", "ended with an error"],
  undecided: ["warn", "is undecided"],
  incomplete: ["warn", "is incomplete"],
};

/** Only above the sessions of one run. `asked` is the run that the list is narrowed to. */
export function RunVerdict({ listing: { run, rows }, asked }: { listing: Listing; asked?: string }): VNode | undefined {
  if (!run)
    return asked && rows.some(({ kind }) => kind !== "workflow") ? (
      <Callout tone="plain" title={`Run ${asked} has left no verdict.`}>
        It has not ended, was killed, or was made by zibby 0.1.0.
      </Callout>
    ) : undefined;
  const [tone, words] = LOOKS[run.status];
  return (
    <Callout tone={tone} title={`Run ${run.id} ${words}.`}>
      {[`${run.passed} of ${count(run.tests, "test")} passed.`, ...run.notes].join(" ")}
    </Callout>
  );
}
