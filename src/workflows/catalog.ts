// Which workflows a project has. Nothing here runs their code.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { z } from "zod";
import { explain, messageOf, ZibbyError } from "../base/errors";

export const WORKFLOWS_FOLDER = ".zibby/workflows";
const GRAPH_FILES = ["graph.mjs", "graph.ts", "graph.mts", "graph.js"];

const Manifest = z.looseObject({ description: z.string().optional(), entryClass: z.string().optional() });
export type Manifest = z.infer<typeof Manifest>;

export type WorkflowPlace = { name: string; folder: string; file: string };

export function listWorkflows(root: string): WorkflowPlace[] {
  const parent = join(root, WORKFLOWS_FOLDER);
  return (existsSync(parent) ? readdirSync(parent).sort() : []).flatMap((name) => {
    const folder = join(parent, name);
    const file = GRAPH_FILES.map((each) => join(folder, each)).find(existsSync);
    return file ? [{ name, folder, file }] : [];
  });
}

/** By its folder's name, such as quick-smoke, or as a class would be named: QuickSmokeWorkflow. */
export function findWorkflow(root: string, name: string): WorkflowPlace | undefined {
  const all = listWorkflows(root);
  const asClass = (folder: string): string => folder.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
  return all.find((each) => each.name === name) ?? all.find((each) => `${asClass(each.name)}Workflow` === name);
}

export function requireWorkflow(root: string, name: string): WorkflowPlace {
  const found = findWorkflow(root, name);
  if (found) return found;
  const names = listWorkflows(root).map((each) => each.name);
  throw new ZibbyError(
    `There is no workflow "${name}": no folder of that name in ${join(root, WORKFLOWS_FOLDER)} holds a graph.mjs or graph.ts.`,
    names.length > 0 ? `The workflows are: ${names.join(", ")}.` : "Make one with: zibby agent new <name>",
  );
}

/** Its workflow.json, which it need not have. */
export function readManifest({ folder }: WorkflowPlace): Manifest {
  const path = join(folder, "workflow.json");
  try {
    return existsSync(path) ? Manifest.parse(JSON.parse(new TextDecoder().decode(readFileSync(path)))) : {};
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new ZibbyError(`${path}: ${problem}`, 'Correct it, as in { "description": "…", "entryClass": "…" }.');
  }
}

type Listed = { name: string; file: string; description?: string; problem?: string };

/** A workflow whose manifest cannot be read is listed with that problem. */
export function describeWorkflow(place: WorkflowPlace, root: string): Listed {
  const listed = { name: place.name, file: relative(root, place.file).replaceAll(sep, "/") };
  try {
    return { ...listed, description: readManifest(place).description };
  } catch (error) {
    return { ...listed, problem: explain(error).message };
  }
}
