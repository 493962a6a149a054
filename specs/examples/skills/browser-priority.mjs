// Resolution priority:
// 1. MCP_BROWSER_PATH env var
// 2. @zibby/mcp-browser (enhanced: stable IDs, event recording)
// 3. @playwright/mcp (community fallback)
