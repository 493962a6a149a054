import { ZibbyError } from "../errors";
import { readGit } from "./branch";
import type { Project } from "./project";
import { CONFIG_FILE } from "./root";

/** As a part of a host name, the way that preview deployments write it. */
function slugOf(branch: string): string {
  return branch
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

function fits(pattern: string, branch: string): boolean {
  return new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(branch);
}

/** Where the config's `branches` put the app. Undefined where they leave it at `baseUrl`. */
export function branchUrl(project: Project): string | undefined {
  const { branches, baseUrl } = project.config;
  const patterns = Object.keys(branches);
  const branch = patterns.length > 0 && readGit(project)?.branch;
  if (!branch) return;
  const key = patterns.includes(branch) ? branch : patterns.find((pattern) => fits(pattern, branch));
  if (key === undefined) return;
  const url = URL.parse(branches[key]?.replaceAll("{branch}", slugOf(branch)) ?? "")?.href;
  // To fall back to baseUrl would pass this branch on another's app.
  if (!url)
    throw new ZibbyError(
      `branches["${key}"] in ${CONFIG_FILE} gives no address for the branch ${branch}.`,
      "Set the variable that it reads, or pass --base-url.",
    );
  return url === URL.parse(baseUrl ?? "")?.href ? undefined : url;
}
