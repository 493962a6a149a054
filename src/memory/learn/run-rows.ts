import type { By, Verdict } from "../../model/event";
import type { LineResult } from "../../model/results";
import type { Usage } from "../../model/usage";
import type { Rows } from "../schema";

/** One attempt at a test, a login or a workflow. */
export type RunFacts = {
  id: string;
  runId: string;
  createdAt: string;
  kind: "test" | "login" | "workflow";
  testId: string;
  spec: string;
  domain: string;
  status: Verdict;
  durationMs: number;
  tokens: Usage;
  agent?: string;
  model?: string;
  lines?: LineResult[];
  sparedLines?: number;
};

/** Its verdict and its spend. */
export function runRows({ tokens, lines = [], ...facts }: RunFacts): Rows {
  const by = (resolver: By): number => lines.filter((line) => line.by === resolver).length;
  const checks = lines.flatMap(({ checks = [] }) => checks);
  const session = {
    id: facts.id,
    created_at: facts.createdAt,
    kind: facts.kind,
    test_id: facts.testId,
    spec_path: facts.spec,
    domain: facts.domain,
    agent: facts.agent ?? "none",
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite,
    agent_lines: by("agent"),
  };
  const run = {
    ...session,
    run_id: facts.runId,
    status: facts.status,
    passed: facts.status === "passed",
    duration_ms: Math.round(facts.durationMs),
    recording_lines: by("recording"),
    rules_lines: by("rules"),
    memory_lines: by("memory"),
    healed_lines: lines.filter(({ healed }) => healed).length,
    checks_passed: checks.filter(({ passed }) => passed).length,
    checks_failed: checks.filter(({ passed }) => !passed).length,
  };
  const spend = {
    ...session,
    model: facts.model ?? "",
    cost_micros: tokens.costUsd === undefined ? null : Math.round(tokens.costUsd * 1e6),
    spared_lines: facts.sparedLines ?? 0,
  };
  return { test_runs: [run], spend: [spend] };
}
