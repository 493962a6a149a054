// What only a hub's dashboard answers. Types only. The lists of executions and jobs take `limit` and `offset`.
//
//   GET api/cases           CaseView[]
//   GET api/executions      ExecutionView[], and one by its id below that
//   GET api/jobs            JobView[], and one by its id below that

import type { TestStatus, Verdict } from "../model/event";
import type { Standing } from "../model/verdict";

export type CaseView = { id: string; path: string; title: string; version: number; pushedBy: string; pushedAt: string };

type Progress = Standing | "not run";
type Result = { title: string; browser?: string; status: TestStatus; sessionId: string };

export type ExecutionView = {
  id: string;
  name: string;
  createdBy: string;
  createdAt: string;
  status: Progress;
  cases: (CaseView & { status: Progress; tests: Result[] })[];
};

export type JobView = {
  id: string;
  workflow: string;
  version: number;
  status: Verdict | "queued" | "running" | "timed-out" | "cancelled" | "interrupted";
  reason: string | null;
  triggeredBy: string;
  createdAt: string;
  sessions: string[];
  /** Its end, and only where one job was asked for. */
  log?: string;
};
