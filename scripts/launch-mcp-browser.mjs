#!/usr/bin/env node
// `mcp-browser-zibby <flags>` is `zibby mcp browser <flags>`.
process.argv.splice(2, 0, "mcp", "browser");
await import("./launch.mjs");
