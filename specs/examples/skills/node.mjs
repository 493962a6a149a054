import { SKILLS } from '@zibby/core';

export const executeLiveNode = {
  name: 'execute_live',
  skills: [SKILLS.BROWSER, SKILLS.MEMORY],
  prompt: (state) => `Execute the test: ${state.testSpec}`,
  outputSchema: ExecutionSchema,
};
