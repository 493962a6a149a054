/**
 * A script that is an MCP server with no dependency. Each of `tools` answers with its name and its arguments, and with
 * the server's own arguments, environment, folder and process id. One named `fail` fails, and one named `quit` ends it.
 */
export function stdioServer(tools: string[]): string {
  return `#!${process.execPath}
    const inputSchema = { type: "object", properties: { title: { type: "string" } } };
    const tools = ${JSON.stringify(tools)}.map((name) => ({ name, description: "Does " + name, inputSchema }));
    const results = {
      initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "0" } }),
      // One tool on each page.
      "tools/list": ({ cursor = 0 } = {}) => ({ tools: [tools[cursor]], nextCursor: tools[+cursor + 1] && String(+cursor + 1) }),
      "tools/call": ({ name, arguments: given }) => {
        if (name === "quit") process.exit(1);
        const { argv, env, pid } = process;
        const text = JSON.stringify({ name, given, args: argv.slice(2), env, cwd: process.cwd(), pid });
        return { content: [{ type: "text", text }], isError: name === "fail" };
      },
    };
    for await (const line of console) {
      const { id, method, params } = JSON.parse(line || "{}");
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method](params) }));
    }`;
}
