// What `@zibby/agent-workflow` exports.
export { z } from "zod";
export {
  clearSkills,
  getAllSkills,
  getSkill,
  hasSkill,
  listSkillIds,
  registerSkill,
  SKILLS,
} from "../agents/skills/registry";
export * from "../graph/index";
export { timeline } from "./timeline";
