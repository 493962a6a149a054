// What zibby needs of an agent, whether it starts one or waits for one.
import type { ZibbyError } from "../base/errors";
import type { Usage } from "../model/usage";

export type AgentTask = {
  /** All instructions and page text, already free of secrets. */
  prompt: string;
  /** zibby's MCP endpoint, and the bearer token that it asks for. */
  endpoint: { url: string; token: string };
  /** Each line that the agent printed, on either stream. It is also the sign that it is alive. */
  onOutput(line: string, stream: "stdout" | "stderr"): void;
  /** A whole piece of the model's own prose. */
  onText(text: string): void;
  /** Something that the user should hear of at once, such as a retry after HTTP 429. */
  onNotice(text: string): void;
};

export type RunningAgent = {
  /** Resolves once the agent is gone, with the cause and the remedy unless it ended in good order or by `stop`. */
  ended: Promise<ZibbyError | undefined>;
  /** What has been reported so far. */
  usage(): Usage;
  /** Resolves when no process is left. It may be called more than once. */
  stop(): Promise<void>;
};
