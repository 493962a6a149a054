// A project's skills outside a run: which there are, whether each is ready, and its tools.

import { equip, resolveSkill } from "../../agents/skills/equip";
import { programOf, serverOf } from "../../agents/skills/external";
import { missingKeys } from "../../agents/skills/needs";
import type { Skill } from "../../agents/skills/skill";
import { InProcess, type ToolContext } from "../../agents/skills/toolset";
import { didYouMean } from "../../base/did-you-mean";
import { explain, ZibbyError } from "../../base/errors";
import { interruptSignal } from "../../base/interrupt";
import { Toolbox, type ToolListing } from "../../base/mcp/toolbox";
import { printWarning } from "../../base/messages";
import type { Project } from "../../base/project/project";
import { withPlace } from "../../base/thrown";
import { outputSecrets } from "../../runner/set-up";
import { listWorkflows } from "../catalog";
import { exposeEnvironment, loadWorkflow } from "../load";
import { BUILT_IN, skillsOf } from "./registry";

export type Readiness = {
  id: string;
  type: NonNullable<Skill["type"]>;
  description: string;
  source: "built-in" | "config" | "workflow";
  ready: boolean;
  /** The variables that it needs and lacks. */
  missing: string[];
  /** Why it is not ready, or has no tools. */
  note?: string;
};

/** A workflow registers its skills when its file runs. One that cannot be loaded costs a warning. */
export async function projectSkills(project: Project, warn: (text: string) => void): Promise<Map<string, Skill>> {
  exposeEnvironment(project);
  for (const { name } of listWorkflows(project.root))
    await loadWorkflow(project, name).catch((error) =>
      warn(`Skills of workflow ${name} may be missing. ${explain(error).message}`),
    );
  return skillsOf(project.config);
}

export function toolContextOf(project: Project, signal: AbortSignal, warn: ToolContext["warn"]): ToolContext {
  return { project, signal, warn, secrets: outputSecrets({ project, settings: { variables: {}, secrets: [] } }) };
}

/** Nothing is started, and no service is called. */
async function stateOf(
  skill: Skill,
  context: ToolContext,
  missing: string[],
): Promise<Pick<Readiness, "ready" | "note">> {
  if (missing.length > 0) return { ready: false, note: `Set ${missing.join(", ")}.` };
  const resolved = await resolveSkill(skill, context);
  if (!resolved && skill.id === "memory") return { ready: false, note: "Start a memory with: zibby memory init" };
  if (!resolved) return { ready: Boolean(skill.middleware || skill.promptFragment), note: "It gives no tools." };
  const server = resolved instanceof InProcess ? undefined : serverOf(skill, resolved);
  if (server && "command" in server) programOf(skill, server, context.project);
  return { ready: true };
}

async function readinessOf(skill: Skill, context: ToolContext): Promise<Readiness> {
  const { id, type = "mcp", description = "" } = skill;
  const { env, config } = context.project;
  const isConfigured = Object.values(config.skills).includes(skill);
  const source = isConfigured ? "config" : BUILT_IN.includes(skill) ? "built-in" : "workflow";
  const missing = missingKeys(skill, env);
  const state = await stateOf(skill, context, missing).catch((error) => ({ ready: false, note: withPlace(error) }));
  return { id, type, description, source, missing, ...state };
}

export function skillNamed(id: string, skills: Map<string, Skill>): Skill {
  const skill = skills.get(id);
  if (skill) return skill;
  const ids = [...skills.keys()];
  throw new ZibbyError(`There is no skill "${id}".`, `${didYouMean(id, ids)}The skills are: ${ids.join(", ")}.`);
}

type Survey = { skills: Readiness[]; tools?: ToolListing[] };

/** Every skill; or the one named, which is started so that it lists its tools. */
export async function surveySkills(project: Project, id?: string): Promise<Survey> {
  using signal = interruptSignal();
  const context = toolContextOf(project, signal, printWarning);
  const all = await projectSkills(project, printWarning);
  if (id === undefined)
    return { skills: await Promise.all([...all.values()].map((skill) => readinessOf(skill, context))) };
  const skill = skillNamed(id, all);
  const readiness = await readinessOf(skill, context);
  await using opened = await equip(readiness.ready ? [skill] : [], context);
  return { skills: [readiness], tools: new Toolbox(opened.tools).list() };
}
