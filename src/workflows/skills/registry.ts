// The skills of this process. Users' files register theirs as they are imported.

import { github } from "../../agents/skills/github/service";
import { jira } from "../../agents/skills/jira/service";
import { serviceSkill } from "../../agents/skills/service/skill";
import { checkSkill, type Skill } from "../../agents/skills/skill";
import { slack } from "../../agents/skills/slack/service";
import type { ToolContext } from "../../agents/skills/toolset";
import type { Config } from "../../base/project/config";
import { memorySkill } from "../../memory/tools/definition";
import { browserSkill, testBrowserSkill } from "../../runner/tools/skill";

export const SKILLS = { BROWSER: "browser", MEMORY: "memory", JIRA: "jira", GITHUB: "github", SLACK: "slack" } as const;

export const jiraSkill: Skill = serviceSkill(jira);
export const githubSkill: Skill = serviceSkill(github);
export const slackSkill: Skill = serviceSkill(slack);
export const BUILT_IN: readonly Skill[] = [browserSkill, memorySkill, jiraSkill, githubSkill, slackSkill];

const registered = new Map<string, Skill>();

/** It replaces one of the same id, a built-in one too. */
export function registerSkill(skill: Skill): void {
  checkSkill(skill);
  registered.set(skill.id, skill);
}

export function getAllSkills(): Map<string, Skill> {
  return new Map([...BUILT_IN, ...registered.values()].map((skill) => [skill.id, skill]));
}

export function getSkill(id: string): Skill | null {
  return getAllSkills().get(id) ?? null;
}

export function hasSkill(id: string): boolean {
  return getAllSkills().has(id);
}

export function listSkillIds(): string[] {
  return [...getAllSkills().keys()];
}

/** Forgets all but the built-in ones. */
export function clearSkills(): void {
  registered.clear();
}

/** The config's skills come before the registry's. Nothing replaces the browser of a `test`. */
export function skillsOf({ skills }: Config, test?: ToolContext["test"]): Map<string, Skill> {
  const all = getAllSkills();
  for (const skill of Object.values(skills)) {
    checkSkill(skill);
    all.set(skill.id, skill);
  }
  return test ? all.set(testBrowserSkill.id, testBrowserSkill) : all;
}
