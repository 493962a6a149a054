// The files of a session's folder, and the shapes of those that describe the session itself.
import { z } from "zod";
import { TestStatus } from "../model/event";
import { Test } from "../model/test";
import { Problem } from "../model/unmet";
import { Usage } from "../model/usage";

export const SESSION_FORMAT = 1;

export const FILES = {
  info: "session.json",
  title: "title.txt",
  outcome: "outcome.json",
  part: "run.json",
  events: "execute_live/events.json",
  liveEvents: "execute_live/events.jsonl",
  liveLines: "execute_live/lines.jsonl",
  pageErrors: "execute_live/page-errors.json",
  screenshot: "execute_live/failure.png",
  trace: "execute_live/browser-trace/trace.zip",
  script: "generate_script/generated.spec.js",
  video: "video/recording.webm",
  /** `browser` counts from 0. The first person's trace is the test's. */
  videoOf: (browser: number): string => `video/person-${browser + 1}.webm`,
  traceOf: (browser: number): string => `execute_live/browser-trace/${browser ? `person-${browser + 1}` : "trace"}.zip`,
  proofs: "proofs.json",
  handoff: "handoff.json",
  heals: "heals.patch",
  graph: "graph.json",
  checkpoint: "checkpoint.json",
  picture: (number: number): string => `execute_live/screenshot-${number}.png`,
  healPicture: (number: number): string => `execute_live/heal-${number}.png`,
  stepPicture: (number: number): string => `execute_live/step-${number}.jpg`,
  compared: (id: string, name: string): string => `execute_live/compared-${id}-${name}.png`,
  artifacts: "artifacts",
  prompt: (node: string): string => `${node}/prompt.md`,
  editedPrompt: (node: string): string => `${node}/edited-prompt.md`,
  input: (node: string): string => `${node}/input.json`,
  rawStream: (node: string): string => `${node}/raw_stream_output.txt`,
  /** It is there while the node's result is older than that of a node before it. */
  outdated: (node: string): string => `${node}/outdated`,
  result: (node: string): string => `${node}/result.json`,
};

/** These hold what the spec spells out, a password too, and so never leave this machine. */
export const LOCAL_FILES = [FILES.script, FILES.heals];

export const SessionInfo = z.object({
  formatVersion: z.literal(SESSION_FORMAT),
  id: z.string(),
  runId: z.string(),
  createdAt: z.string(),
  /** A workflow has one too, named after it and with no lines, so that every list can show it. */
  test: Test,
  /** Left out for an English spec. */
  kind: z.enum(["file", "workflow"]).optional(),
  /** The user's workflow that ran, alone or in place of the recipe. */
  workflow: z.string().optional(),
  /** The browser and device that it ran on. Sessions of 0.1.0 name none. */
  browser: z.string().optional(),
  /** Left out outside a repository. A detached head has no branch. */
  git: z.object({ branch: z.string().optional(), commit: z.string().optional() }).optional(),
  /** The session that this one was re-executed from. */
  parent: z.object({ sessionId: z.string(), node: z.string(), isEdited: z.boolean() }).optional(),
});
export type SessionInfo = z.infer<typeof SessionInfo>;

/** How a session ended, with what its nodes cannot know: a hook's objection, or the tokens of an agent that crashed. */
export const Outcome = z.object({
  kind: z.enum(["test", "login", "workflow"]),
  attempt: z.int(),
  status: TestStatus,
  /** It did not fail, but its run does because of it. */
  failsStrict: z.literal(true).optional(),
  /** Why it is inactive. */
  reason: z.string().optional(),
  /** The browser's server that was lost during it. */
  lostServer: z.string().optional(),
  /** Why it did not pass. */
  failure: Problem.optional(),
  durationMs: z.number(),
  tokens: Usage,
  /** Left out where none was started. */
  agent: z.string().optional(),
});
export type Outcome = z.infer<typeof Outcome>;
