import { skill } from '@zibby/skills';

export const audit = skill('audit', {
  description: 'Audit logging',
  resolve() { return null; }, // No MCP server needed
  async middleware() {
    return async (nodeName, next, stateValues, state) => {
      console.log(`[audit] Node ${nodeName} starting`);
      const startTime = Date.now();
      const result = await next();
      console.log(`[audit] Node ${nodeName} completed in ${Date.now() - startTime}ms`);
      return result;
    };
  },
});
