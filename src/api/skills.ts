// What `@zibby/skills` exports.

export { type FunctionSkillConfig, functionSkill, type McpSkillConfig, skill } from "../agents/skills/define";
export {
  clearSkills,
  getAllSkills,
  getSkill,
  githubSkill,
  hasSkill,
  jiraSkill,
  listSkillIds,
  registerSkill,
  SKILLS,
  slackSkill,
} from "../agents/skills/registry";
export type { McpServer, ResolveContext, Skill } from "../agents/skills/skill";
export { memorySkill } from "../memory/tools/definition";
export { browserSkill } from "../runner/tools/skill";
