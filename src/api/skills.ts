// What `@zibby/skills` exports.

export type { McpServer, ResolveContext, Skill } from "../agents/skills/skill";
export { memorySkill } from "../memory/tools/definition";
export { browserSkill } from "../runner/tools/skill";
export { type FunctionSkillConfig, functionSkill, type McpSkillConfig, skill } from "../workflows/skills/define";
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
} from "../workflows/skills/registry";
