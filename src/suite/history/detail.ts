// One session in full. Types only, and safe to import in a browser. Times are milliseconds on the video's clock.

import type { Event, Picture, PageError as TimedError, Verdict } from "../../model/event";
import type { BrowserResult, LineResult } from "../../model/results";
import type { NodeRecord } from "../../sessions/graph-record";
import type { KeptProof } from "../prove/kept";
import type { Row } from "./row";

/** Where an element was at the time `at`, in fractions of the viewport's width and height. */
export type Box = { x: number; y: number; width: number; height: number; at: number };

type Shown =
  "description" | "status" | "by" | "at" | "duration" | "url" | "problem" | "superseded" | "picture" | "transcripts";
/** `locator` is Playwright code. */
export type StepDetail = Pick<Event, Shown> & {
  isCheck: boolean;
  /** Where it does not work on the page. */
  reach?: "API" | "mock" | "mail";
  locator?: string;
  box?: Box;
};

export type Comparison = { before?: string; after?: string; difference?: string };

export type PageError = Omit<TimedError, "at"> & { at?: number };

/** Paths, here and below, are relative to the session's folder. */
export type LineDetail = Omit<LineResult, "status"> & {
  /** The last three only in a session that has not ended. `unfinished` is the line in hand when it was killed. */
  status: LineResult["status"] | "running" | "pending" | "unfinished";
  /** Left out for a line that never began. */
  span?: { start: number; end: number };
  steps: StepDetail[];
  /** The page as the line failed, or was healed. */
  picture?: Picture;
  reasoning: string[];
  pageErrors: PageError[];
  /** A screenshot that awaits approval, beside the approved one and their difference. */
  comparisons?: Comparison[];
  /** Screenshots. */
  pictures: string[];
};

export type NodeDetail = Pick<NodeRecord, "name" | "kind" | "durationMs" | "agent" | "model" | "tokens" | "error"> & {
  /**
   * Whether the node did its work. One that found a test to fail is `done`. One that is `copied` from the parent
   * session did not run, and one that is `outdated` has not run since a node before it did.
   */
  status: "done" | "failed" | "running" | "pending" | "skipped" | "copied" | "outdated";
  /** What a node that is done has found, where its output says so. */
  verdict?: Verdict;
  /** What may be edited and sent again. */
  prompt?: string;
  /** Left to itself, the node might send another than `prompt`. */
  mayRewritePrompt?: boolean;
  /** All that the agent was told, where that is more than `prompt`. */
  sentPrompt?: string;
  /** Why there is no prompt, or what an edit does. */
  promptNote?: string;
  input?: unknown;
  output?: unknown;
  /** Other nodes may follow it. */
  leadsOn?: boolean;
  canRerun: boolean;
};

export type Detail = Row &
  Pick<BrowserResult, "failure" | "notes" | "dialogs" | "people"> & {
    baseUrl?: string;
    browser?: string;
    /** What `zibby prove` had found of these very lines. */
    proof?: KeptProof;
    /** The text of its spec that was read as notes. */
    setAside?: string[];
    lines: LineDetail[];
    /** The position of the line that ended the test, or of the one in hand. */
    focus?: number;
    /** All that the agent said. */
    reasoning: string[];
    script?: string;
    files: { video?: string; trace?: string; screenshot?: string };
    graph: {
      nodes: NodeDetail[];
      /** One that `isPossible` is among the choices of a route without labels. */
      edges: { from: string; to: string; label?: string; isPossible?: true }[];
      /** The inputs that were not stored, and must be given to a re-execution. */
      secretInputs?: string[];
    };
    /** A sentence for each file that could not be read. */
    damage: string[];
  };
