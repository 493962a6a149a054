// The part of a run's JSON report that is merged and rendered.
import { z } from "zod";
import { TestStatus, Verdict } from "../../model/event";
import { Failure, LineResult } from "../../model/results";
import { Usage } from "../../model/usage";
import { MOST_SHARDS } from "./shard";

const Files = z.record(z.string(), z.string().optional());

const Attempt = z.object({
  attempt: z.number(),
  status: TestStatus,
  sessionId: z.string().optional(),
  failure: Failure.optional(),
  files: Files,
});
export type Attempt = z.infer<typeof Attempt>;

export const ReportedTest = z.object({
  id: z.string(),
  spec: z.string(),
  title: z.string(),
  status: TestStatus,
  reason: z.string().optional(),
  attempt: z.number(),
  flaky: z.boolean(),
  quarantined: z.boolean().optional(),
  repeat: z.number().optional(),
  tags: z.array(z.string()).optional(),
  durationMs: z.number(),
  sessionId: z.string().optional(),
  tokens: Usage,
  lines: z.array(LineResult),
  warnings: z.array(z.string()),
  failure: Failure.optional(),
  files: Files,
  /** The last included. Left out where there was only one. */
  attempts: z.array(Attempt).optional(),
});
export type ReportedTest = z.infer<typeof ReportedTest>;

const ShardNumber = z.number().int().min(1).max(MOST_SHARDS);

export const Report = z.object({
  status: Verdict,
  runId: z.string(),
  interrupted: z.literal(true).optional(),
  shard: z
    .object({ index: ShardNumber, total: ShardNumber })
    .refine(({ index, total }) => index <= total)
    .optional(),
  /** Digests of the tests before they were dealt out, and of where and how they ran. A merged report has neither. */
  suite: z.string().max(64).optional(),
  setup: z.string().max(64).optional(),
  endedAt: z.iso.datetime().optional(),
  notRun: z.number().optional(),
  failure: Failure.optional(),
  logins: z.array(ReportedTest).optional(),
  /** Only in a merged report, as "2/4". */
  missingShards: z.array(z.string()).optional(),
  tests: z.array(ReportedTest),
});
export type Report = z.infer<typeof Report>;
