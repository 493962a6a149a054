import { skill } from '@zibby/skills';

export const calculator = skill('calculator', {
  description: 'Perform arithmetic calculations',
  input: {
    expression: 'string',
  },
  handler: async ({ expression }) => {
    const result = eval(expression); // simplified example
    return { result: String(result) };
  },
});
