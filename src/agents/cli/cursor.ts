// Written from Cursor's documentation and from other projects' reports. It has not been run against the real CLI.
import { z } from "zod";
import {
  type Adapter,
  type Fault,
  type Launch,
  type Reader,
  type Report,
  SERVER,
  type Setup,
  TOKEN_VARIABLE,
} from "./adapter";

const Count = z.number().nullable().default(null);

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("assistant"),
    message: z.object({ content: z.array(z.object({ text: z.string().optional() })) }),
  }),
  z.object({ type: z.literal("tool_call"), tool_call: z.record(z.string(), z.unknown()) }),
  z.object({
    type: z.literal("result"),
    is_error: z.boolean().default(false),
    result: z.string().default(""),
    usage: z
      .object({ inputTokens: Count, outputTokens: Count, cacheReadTokens: Count, cacheWriteTokens: Count })
      .nullish(),
  }),
]);
const McpCall = z.object({ args: z.object({ providerIdentifier: z.string() }) });

const FAULTS: [words: RegExp, fault: Fault][] = [
  [/authentication required|not logged in/i, { kind: "login" }],
  [/\b401\b|unauthenticated|unauthorized|API key is invalid/i, { kind: "api", status: 401 }],
  [/\b429\b|resource_exhausted|(rate|usage) limit/i, { kind: "api", status: 429 }],
  [/cannot use this model/i, { kind: "api", status: 404 }],
];

export const cursor: Adapter = {
  title: "Cursor CLI",
  install: "Install it as https://cursor.com/cli describes.",
  login: "Run `cursor-agent login` (or `agent login`), or set CURSOR_API_KEY.",
  launch,
  reader,
};

function launch({ prompt, url, model, env, folders, write }: Setup): Launch {
  const server = { url, headers: { Authorization: `Bearer \${env:${TOKEN_VARIABLE}}` } };
  const deny = ["Shell(*)", "Read(**)", "Write(**)", "WebFetch(*)"];
  write("work", ".cursor/mcp.json", { mcpServers: { [SERVER]: server } });
  write("work", ".cursor/cli.json", { permissions: { allow: [`Mcp(${SERVER}:*)`], deny } });
  // It has no flag for a system prompt.
  write("work", "AGENTS.md", prompt);
  return {
    args: [
      ...["--print", "--output-format", "stream-json", "--allowed-tools", "mcp_tool_call", "get_mcp_tools_tool_call"],
      ...["--trust", "--workspace", folders.work, "--approve-mcps"],
      ...(model ? ["--model", model] : []),
    ],
    // Only another home keeps the user's MCP servers from loading, and that would also hide a stored login.
    env: env.CURSOR_API_KEY ? { HOME: folders.config } : {},
  };
}

function reader(report: Report): Reader {
  let finished = false;
  let stated: Fault | undefined;
  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      if (event?.type === "assistant") report.text(event.message.content.map(({ text }) => text).join(""));
      if (event?.type === "tool_call") {
        // The flag that hides its other tools is undocumented, so it is not relied on.
        const foreign = foreignTool(event.tool_call);
        if (foreign) report.fail({ kind: "tool", detail: foreign });
      }
      if (event?.type !== "result") return;
      if (event.usage) {
        const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = event.usage;
        report.usage({
          input: inputTokens,
          output: outputTokens,
          cacheRead: cacheReadTokens,
          cacheWrite: cacheWriteTokens,
        });
      }
      finished = true;
      report.finish();
      if (event.is_error) report.fail(faultIn(event.result) ?? { kind: "other", detail: event.result });
    },
    stderr(line) {
      stated ??= faultIn(line);
    },
    exit() {
      if (stated && !finished) report.fail(stated);
    },
  };
}

/** A call is an object with one key for its kind, which other keys may stand beside. */
function foreignTool(call: Record<string, unknown>): string | undefined {
  const kinds = Object.keys(call).filter((key) => key.endsWith("ToolCall"));
  if (kinds.length === 0) return JSON.stringify(call);
  const server = McpCall.safeParse(call.mcpToolCall).data?.args.providerIdentifier ?? SERVER;
  if (server !== SERVER) return `one of the MCP server "${server}"`;
  return kinds.find((kind) => kind !== "mcpToolCall" && kind !== "getMcpToolsToolCall");
}

function faultIn(detail: string): Fault | undefined {
  const fault = FAULTS.find(([words]) => words.test(detail))?.[1];
  return fault && { ...fault, detail };
}
