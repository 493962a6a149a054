{
  id: 'browser',                           // Unique identifier
  type: 'mcp',                             // 'mcp' or 'function'
  serverName: 'playwright',                // MCP server name
  allowedTools: ['mcp__playwright__*'],     // Tool patterns for Claude SDK
  cursorKey: 'playwright-official',         // Key in ~/.cursor/mcp.json
  sessionEnvKey: 'ZIBBY_SESSION_INFO',     // Env var with session path
  envKeys: [],                             // Required env vars
  description: 'Playwright Browser MCP',

  // Prompt text appended to every node that uses this skill
  promptFragment: 'Execute using browser tools...',

  // Returns MCP server config { command, args, env }
  resolve({ sessionPath, workspace }) {
    return {
      command: 'node',
      args: ['/path/to/mcp-server.js', '--output-dir', sessionPath],
    };
  },

  // Optional: middleware factory (called once per graph run)
  async middleware() {
    return async (nodeName, next, stateValues, state) => {
      // Pre-node logic (e.g., load test history)
      const result = await next();
      // Post-node logic (e.g., persist insights)
      return result;
    };
  },

  // Tool schemas for compile-time validation
  tools: [
    { name: 'tool_name', description: '...', input_schema: { ... } }
  ],
}
