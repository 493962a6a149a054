// What `@zibby/agent-workflow` exports.
export { z } from "zod";
export * from "../graph/index";
export {
  clearSkills,
  getAllSkills,
  getSkill,
  hasSkill,
  listSkillIds,
  registerSkill,
  SKILLS,
} from "../workflows/skills/registry";
export { timeline } from "./timeline";
