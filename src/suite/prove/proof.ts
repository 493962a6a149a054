// What `zibby prove` finds, as `--json` prints it.
import type { Failure } from "../../model/results";
import type { Line } from "../../model/test";

export type LineAt = Pick<Line, "file" | "line" | "text">;

/** A line to add to the spec. */
export type Suggestion = { check: string; after: LineAt };

export type Tried = LineAt & {
  kind: "action" | "write" | "checkedValue";
  description: string;
  /** "inconclusive": the test did not pass, but the sabotage may not be why. */
  outcome: "noticed" | "unnoticed" | "notApplied" | "inconclusive";
  noticedBy?: Pick<Failure, "file" | "line" | "text" | "reason">;
  /** Why it was not applied, or is inconclusive. */
  reason?: string;
  suggestion?: Suggestion;
};

export type Proof = {
  id: string;
  spec: string;
  title: string;
  /** The text of each line, as it was proved. */
  lines: string[];
  /** "weak": a sabotage went unnoticed. "unproved": none did, but not every one was noticed, or there was none. */
  status: "proved" | "weak" | "unproved";
  /** What keeps the test as a whole from being proved. */
  reason?: string;
  /** Of the run that did not pass without sabotage. */
  failure?: Pick<Failure, "file" | "line" | "text" | "reason" | "hint">;
  sabotages: Tried[];
};

export type Proofs = {
  status: "passed" | "failed";
  interrupted?: true;
  counts: Record<Tried["outcome"], number>;
  tests: Proof[];
};
