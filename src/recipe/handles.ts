import type { SessionAgent } from "../agents/session-agent";
import type { SharedBrowser } from "../browser/shared-browser";
import type { Capture } from "../project/config";
import type { Project } from "../project/project";
import type { Event } from "../session/events";
import type { Session } from "../session/session";
import type { Variables } from "../session/variables";
import type { Line } from "../spec/model";
import type { LineResult } from "./schemas";

export type Settings = {
  /** From `--base-url`. */
  baseUrl?: string;
  /** From `--var`. */
  variables: Record<string, string>;
  /** From `--secret`. */
  secrets: string[];
  /** False for `--no-rules`. */
  rules?: boolean;
  video: Capture;
  trace: Capture;
};

export type LineListener = {
  lineStarted(line: Line): void;
  /** An agent's step, as soon as it has been performed. */
  stepEnded?(event: Event): void;
  lineEnded(result: LineResult): void;
};

/** The live parts that the recipe's nodes work with. */
export type Handles = {
  project: Project;
  settings: Settings;
  session: Session;
  variables: Variables;
  browser: SharedBrowser;
  /** Left out for `--agent none`. */
  agent?: SessionAgent;
  listener: LineListener;
  /** Stops the test, whose session is still written out in full. */
  interrupt: AbortSignal;
};
