// What the supervisor needs to know about one CLI, and what all four have in common.
import type { Env } from "../../base/environment";
import type { ProcessGuard } from "../../base/process-guard";
import type { Usage } from "../../model/usage";

export const SERVER = "zibby";
/** Config files name this variable, so that the token is in no file and no argument. */
export const TOKEN_VARIABLE = "ZIBBY_MCP_TOKEN";

export type Setup = {
  /** What starts the CLI, before any argument. */
  command: string[];
  prompt: string;
  url: string;
  model: string | undefined;
  env: Env;
  /** The CLI's working directory, and a folder beside it for what need not be in there. */
  folders: { work: string; config: string };
  /** Writes a file, an object as JSON, and returns its path. */
  write(folder: "work" | "config", name: string, content: string | object): string;
  /** For asking the CLI something before the run. */
  spawn: ProcessGuard["spawn"];
};

export type Launch = { args: string[]; env?: Env };

export type Fault = {
  kind: "login" | "api" | "mcp" | "turns" | "tool" | "version" | "other";
  /** The HTTP status of an `api` fault, where the model's service answered. */
  status?: number | null;
  /** The CLI's own words. */
  detail?: string;
};

export type Report = {
  text(text: string): void;
  /** The totals so far. */
  usage(usage: Usage): void;
  /** A request to the model failed, and the CLI will try again. */
  retry(fault: Fault): void;
  /** The run is lost. The first fault counts, and the CLI is stopped. */
  fail(fault: Fault): void;
  /** The CLI's last event has come. */
  finish(): void;
};

export type Reader = {
  /** One line of stdout, parsed as JSON. */
  event(event: unknown): void;
  stderr?(line: string): void;
  /** The process is gone and both streams are read. */
  exit?(code: number | null): void;
};

export type Adapter = {
  title: string;
  /** Whole sentences, for hints. */
  install: string;
  login: string;
  launch(setup: Setup): Launch | Promise<Launch>;
  reader(report: Report, env: Env): Reader;
};
