// The flags of the commands that talk to a hub, and the client that they choose.
import { anyWords } from "../../base/cli/flags";

import { json } from "../../base/cli/output";
import { envOf } from "../../base/environment";
import { type HubClient, requireHub } from "../../base/hub/client";
import { ROLES } from "../../base/hub/names";
import { loadProject, type Project } from "../../base/project/project";

export const HUB_FLAGS = {
  project: { type: "string", valueHint: "name", description: "The hub's project, where you are signed in to several" },
  json,
} as const;

export const workflow = {
  type: "positional",
  required: true,
  tooMany: "Name only one.",
  description: "A deployed workflow's name or UUID",
} as const;

export const CASES = anyWords("Ids, or the paths of specs or folders as `list` shows them (default: all)");

export const DESTINATION = {
  to: { type: "string", valueHint: "dir", description: "Another folder than the project's root" },
  force: { type: "boolean", alias: "f", description: "Replace files that differ" },
} as const;

export const limit = { type: "string", valueHint: "n", default: "20", description: "How many, up to 200" } as const;
export const user = { type: "positional", required: true, description: "The user's name" } as const;
export const role = { type: "enum" as const, options: [...ROLES], description: "What the user may do" };

export async function connectHub(args: { project?: string }): Promise<{ hub: HubClient; project: Project }> {
  const realEnv = envOf(process.env);
  const project = await loadProject(process.cwd(), realEnv);
  return { project, hub: requireHub(realEnv, args.project ?? project.config.hub.project) };
}
