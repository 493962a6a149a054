import type { Skill } from "../src/agents/skills/skill";
import { ZibbyError } from "../src/base/errors";
import { didYouMean } from "./arguments";

export function skillNamed(id: string, skills: Map<string, Skill>): Skill {
  const skill = skills.get(id);
  if (skill) return skill;
  const ids = [...skills.keys()];
  throw new ZibbyError(`There is no skill "${id}".`, `${didYouMean(id, ids)}The skills are: ${ids.join(", ")}.`);
}
