// What the commands that talk to a hub have in common.
import { envOf } from "../../src/base/environment";
import { type HubClient, requireHub } from "../../src/base/hub/client";
import { loadProject, type Project } from "../../src/base/project/project";
import { flat } from "../../src/base/table";
import type { IssuedToken } from "../../src/hub/store/tokens";
import type { Command } from "../command";
import { json } from "../memory/output";

export const COMMON = {
  project: { type: "string", valueHint: "name", description: "The hub's project, where you are signed in to several" },
  json,
} as const;

export async function connectHub(args: { project?: string }): Promise<{ hub: HubClient; project: Project }> {
  const realEnv = envOf(process.env);
  const project = await loadProject(process.cwd(), realEnv);
  return { project, hub: requireHub(realEnv, args.project ?? project.config.hub.project) };
}

/** For `group`, where the sub-commands stand in one file. */
export function inline(...commands: Command[]): Record<string, () => Promise<{ default: Command }>> {
  return Object.fromEntries(commands.map((command) => [command.meta.name, async () => ({ default: command })]));
}

/** Text in columns. What a hub sends is other people's, so it is made printable. */
export function columns(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => flat(String(cell))));
  const widths = cells[0]?.map((_, at) => Math.max(...cells.map((row) => Bun.stringWidth(row[at] ?? "")))) ?? [];
  const padded = (cell: string, at: number): string => cell + " ".repeat((widths[at] ?? 0) - Bun.stringWidth(cell));
  return cells.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}

export function minute(time: string): string {
  return `${time.slice(0, 16).replace("T", " ")}Z`;
}

export function describeIssued({ user, role, project, token }: IssuedToken): string {
  return `A token for ${flat(user)}, ${role} of the project ${flat(project)}. It is shown only this once:\n\n  ${flat(token)}\n`;
}
