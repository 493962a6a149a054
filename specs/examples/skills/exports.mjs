import { SKILLS } from '@zibby/skills';
// SKILLS.BROWSER, SKILLS.JIRA, SKILLS.GITHUB, SKILLS.SLACK, SKILLS.MEMORY

import { browserSkill, jiraSkill, githubSkill, slackSkill, memorySkill } from '@zibby/skills';

import { skill, functionSkill } from '@zibby/skills';

// Re-exported from @zibby/core
import { registerSkill, getSkill, hasSkill, getAllSkills, listSkillIds } from '@zibby/skills';
