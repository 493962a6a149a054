// What `@zibby/skills` exports.
export { browserSkill } from "../skills/browser/skill";
export { type FunctionSkillConfig, functionSkill, type McpSkillConfig, skill } from "../skills/define";
export { memorySkill } from "../skills/memory/definition";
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
} from "../skills/registry";
export type { McpServer, ResolveContext, Skill } from "../skills/skill";
