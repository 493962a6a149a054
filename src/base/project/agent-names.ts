import { realpathSync } from "node:fs";
import type { Env } from "../environment";

/** In the order in which zibby picks one. */
export const CLI_NAMES = ["cursor", "claude", "codex", "gemini"] as const;
export type CliName = (typeof CLI_NAMES)[number];

/** The path of a CLI on `env.PATH`. Nothing is run. */
export function findCli(name: CliName, env: Env): string | null {
  const which = (program: string): string | null => Bun.which(program, { PATH: env.PATH ?? "" });
  if (name !== "cursor") return which(name);
  // Newer installs call it `agent`, as many other programs are called; Cursor's lives in a folder of the old name.
  const agent = which("agent");
  return which("cursor-agent") ?? (agent && /[\\/]cursor-agent([\\/]|$)/.test(realpathSync(agent)) ? agent : null);
}
