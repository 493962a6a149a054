// What Studio's API returns. Types only. The web app reaches the routes through client.ts.
//
//   GET  api/about                      About
//   GET  api/sessions?status=&test=…    Listing
//   GET  api/sessions/:id               SessionView
//   GET  api/sessions/:id/files/<path>  a video, trace or picture, with ranges
//   GET  api/memory                     MemoryView
//   POST api/sessions/:id/rerun         Rerun → { sessionId }
//   POST api/sessions/:id/stop
//   GET  api/approvals                  ApprovalsView
//   POST api/approvals                  { description } → ApprovalsView
//
// A refusal is { error: { message, hint } }.

import type { CostReport } from "../memory/reports/cost";
import type { Approved } from "../suite/approvals/approve";
import type { Detail } from "../suite/history/detail";
import type { Row, TestHistory } from "../suite/history/row";

export type * from "../suite/history/detail";
export type * from "../suite/history/row";

export type About = {
  /** The project's name. */
  title: string;
  version: string;
  /** A report never changes. Only `studio` can re-execute. */
  mode: "studio" | "read-only" | "report";
  /** To choose from for a re-execution. */
  agents: { name: string; isInstalled: boolean }[];
  defaultAgent?: string;
  /** Under `zibby write` and `zibby test --pause`. */
  hasEditor?: boolean;
};

export type SessionView = Detail & {
  history: TestHistory;
  /** The sessions that were re-executed from this one, newest first. */
  children: Row[];
  /** Playwright's viewer on this session's trace, at another origin. Left out where no server has one. */
  traceViewerUrl?: string;
  /** Where this Studio started the session: the end of what its process has printed. */
  job?: { output: string; isRunning: boolean };
};

/** `outdated` are the specs that must run again before their changes can be approved. */
export type ApprovalsView = Pick<Approved, "waiting" | "outdated" | "written">;

export type Rerun = {
  node: string;
  /** Also every node after it. */
  onward?: boolean;
  agent?: string;
  /** Left out, the node writes its own. */
  prompt?: string;
  /** A workflow's secret inputs. An empty one is not given. */
  input?: Record<string, string>;
};

export type LineCounts = { recording: number; rules: number; memory: number; agent: number };

export type MemoryFigures = {
  /** The dearest 50 specs and domains, and every day in order. */
  cost: { spec: CostReport; domain: CostReport; day: CostReport };
  /** Who resolved the lines. Those by `recording` were replayed. */
  lines: { total: LineCounts; days: ({ day: string } & LineCounts)[] };
  /** The least stable first. `stability` is the share of uses that succeeded. */
  selectors: {
    domain: string;
    page: string;
    target: string;
    selector: string;
    successes: number;
    failures: number;
    stability: number;
    lastSeen: string;
  }[];
  pages: { domain: string; page: string; elements: number; lastSeen: string }[];
  transitions: { domain: string; from: string; to: string; trigger: string; times: number }[];
  insights: { domain: string; page: string; category: string; content: string; spec: string; lastSeen: string }[];
};

/** Without `figures`, `absence` says why there are none and what to do. Each list has at most 200 entries. */
export type MemoryView = { figures?: MemoryFigures; absence?: { message: string; hint: string } };
