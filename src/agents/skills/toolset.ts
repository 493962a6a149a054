// A skill's tools while one agent has them.
import type { Tool } from "../../base/mcp/tool";
import type { Project } from "../../base/project/project";
import type { Secrets } from "../../sessions/secrets";

export type Toolset = {
  tools: Tool[];
  /** What the agent should know of them. */
  instructions?: string;
  close?(): Promise<unknown>;
};

/** Where tools are about to be used. */
export type ToolContext = {
  project: Project;
  secrets: Secrets;
  /** Both are left out outside a session. */
  sessionPath?: string;
  node?: string;
  headless?: boolean;
  /** A running test's own browser, which the browser skill then serves. */
  test?: { browser(signal: AbortSignal): Toolset | Promise<Toolset> };
  signal: AbortSignal;
  warn(text: string): void;
};

/** What a skill resolves to when its tools need no server. */
export class InProcess {
  readonly isInProcess = true;
  readonly #open: (context: ToolContext) => Toolset | Promise<Toolset>;

  constructor(open: (context: ToolContext) => Toolset | Promise<Toolset>) {
    this.#open = open;
  }

  /** With the command that serves the same tools alone, for a skill that builds on a built-in one. */
  static alsoServedBy(
    args: string[],
    env: object,
    open: (context: ToolContext) => Toolset | Promise<Toolset>,
  ): InProcess {
    return Object.assign(new InProcess(open), { command: process.execPath, args: ["mcp", ...args], env });
  }

  async open(context: ToolContext): Promise<Toolset> {
    return this.#open(context);
  }
}
