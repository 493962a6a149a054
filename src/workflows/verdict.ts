import type { Verdict } from "../session/events";

const WORST_FIRST: Verdict[] = ["failed", "error", "undecided"];

/** What a node's output says of its work. One that says `passed: false` may give a more exact `status`. */
export function findingOf(output: unknown): Verdict {
  const { passed, success, status } = Object(output) as Record<string, unknown>;
  if (passed !== false && success !== false) return "passed";
  return WORST_FIRST.find((each) => each === status) ?? "failed";
}

export function worstOf(findings: Verdict[]): Verdict {
  return WORST_FIRST.find((each) => findings.includes(each)) ?? "passed";
}
