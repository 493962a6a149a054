// Which of a project's files go to the hub with a workflow.

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { globPattern } from "../../base/glob";
import type { Project } from "../../base/project/project";
import { CONFIG_FILE } from "../../base/project/root";
import { scratchFolder } from "../../base/temporary-folder";
import { DEFINITION } from "../../graph/definition";
import { shownPath } from "../../language/spec/files";
import { findWorkflow, readManifest, type WorkflowPlace } from "../../workflows/catalog";
import { askZibby } from "../../workflows/child";
import { loadWorkflow } from "../../workflows/load";
import { staysIn, writeFiles } from "../client/case-files";
import { LIMITS } from "../limits";
import { DeployedPath, type Deployment, MOST_FILES } from "../store/deployments";

type Files = Deployment["files"];

const Settings = z.object({
  include: z.array(z.string().min(1)).default([]),
  timeoutSeconds: z.int().positive().optional(),
});
const MODULE = /\.[cm]?[jt]s$/;

/** What workflow.json says about deploying. */
export function deploySettings(place: WorkflowPlace): z.infer<typeof Settings> {
  const { data, error } = Settings.safeParse(readManifest(place));
  if (data) return data;
  throw new ZibbyError(
    `${join(place.folder, "workflow.json")}: ${z.prettifyError(error)}`,
    'Correct it, as in { "include": ["test-specs"], "timeoutSeconds": 600 }.',
  );
}

/** The workflow, those that its nodes name, what each includes, the config, and the files that all these import. */
export async function filesToDeploy(project: Project, place: WorkflowPlace): Promise<Files> {
  const { root } = project;
  const paths = new Set(existsSync(join(root, CONFIG_FILE)) ? [CONFIG_FILE] : []);
  const names = new Set([place.name]);
  for (const name of names) {
    const workflow = await loadWorkflow(project, name);
    const included = deploySettings(workflow).include.flatMap((pattern) => matchesOf(globPattern(pattern), root));
    for (const path of [...filesBelow(workflow.folder, root), ...included]) paths.add(path);
    for (const { config } of workflow.graph[DEFINITION].nodes.values())
      if (typeof config.workflow === "string") names.add(findWorkflow(root, config.workflow)?.name ?? config.workflow);
  }
  for (const path of paths) {
    if (!DeployedPath.safeParse(path).success || !staysIn(root, join(root, path)))
      throw new ZibbyError(
        `${path} is hidden or lies outside the project, so it cannot be deployed.`,
        `Move it to a plain folder below ${root}. Secrets go to the hub with: zibby agent env`,
      );
    for (const imported of importsOf(join(root, path))) paths.add(shownPath(imported, root));
  }
  refuseTooMuch([...paths], root);
  return [...paths].sort().map((path) => ({ path, base64: readFileSync(join(root, path), "base64") }));
}

/** Hidden files, such as .env, stay behind. */
function filesBelow(folder: string, root: string): string[] {
  return [...new Bun.Glob("**").scanSync({ cwd: folder, absolute: true, followSymlinks: true })].map((path) =>
    shownPath(path, root),
  );
}

function matchesOf(pattern: string, root: string): string[] {
  const named = statSync(join(root, pattern), { throwIfNoEntry: false });
  if (named?.isFile()) return [shownPath(join(root, pattern), root)];
  const matches = named
    ? filesBelow(join(root, pattern), root)
    : [...new Bun.Glob(pattern).scanSync({ cwd: root, absolute: true })].map((path) => shownPath(path, root));
  if (matches.length > 0) return matches;
  throw new ZibbyError(`"${pattern}", which workflow.json includes, matches no file.`, `Paths start at ${root}.`);
}

/** Those by a path. What does not parse or resolve is left to `tryAlone`, since the workflow may never load it. */
function importsOf(file: string): string[] {
  const quietly = <T>(work: () => T[]): T[] => {
    try {
      return work();
    } catch {
      return [];
    }
  };
  if (!MODULE.test(file)) return [];
  return quietly(() => new Bun.Transpiler({ loader: "ts" }).scanImports(readFileSync(file)))
    .filter(({ path }) => path.startsWith(".") || isAbsolute(path))
    .flatMap(({ path }) => quietly(() => [Bun.resolveSync(path, dirname(file))]));
}

function refuseTooMuch(paths: string[], root: string): void {
  const sizes = paths.map((path) => ({ path, size: statSync(join(root, path)).size })).sort((a, b) => b.size - a.size);
  const bytes = sizes.reduce((sum, { size }) => sum + size, 0);
  // In base64, three bytes take four.
  const most = LIMITS.documentBytes * 0.75;
  if (paths.length <= MOST_FILES && bytes <= most) return;
  throw new ZibbyError(
    `The workflow has ${paths.length} files of ${(bytes / 1e6).toFixed(1)} MB. A hub takes ${MOST_FILES} files and ${most / 1e6} MB.`,
    `Leave some out. The largest is ${sizes[0]?.path}.`,
  );
}

/** Loads the workflow from these files and nothing else, so that what is missing shows now and not in a job. */
export async function tryAlone(name: string, files: Files): Promise<void> {
  using folder = scratchFolder("deploy");
  const cwd = folder.path;
  writeFiles(files, cwd);
  const { error } = await askZibby<{ error?: { message: string } }>(["agent", "graph", name], { cwd, isQuiet: true });
  if (error)
    throw new ZibbyError(
      `The workflow would not load on the hub: ${error.message.replaceAll(join(cwd, "/"), "")}`,
      'A hub installs no packages. Name what is missing under "include" in workflow.json, as in "node_modules/ms".',
    );
}
