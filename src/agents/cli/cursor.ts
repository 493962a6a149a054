// Written from Cursor's documentation and from other projects' reports. It has not been run against the real CLI.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Env, homeAt, homeOf } from "../../base/environment";
import { sumUsage, type Usage } from "../../model/usage";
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
const Tokens = z
  .object({ inputTokens: Count, outputTokens: Count, cacheReadTokens: Count, cacheWriteTokens: Count })
  .transform(
    (tokens): Usage => ({
      input: tokens.inputTokens,
      output: tokens.outputTokens,
      cacheRead: tokens.cacheReadTokens,
      cacheWrite: tokens.cacheWriteTokens,
    }),
  );

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("assistant"),
    message: z.object({ content: z.array(z.object({ text: z.string().optional() })) }),
  }),
  z.object({ type: z.literal("tool_call"), tool_call: z.record(z.string(), z.unknown()) }),
  z.object({ type: z.literal("usage"), subtype: z.literal("model_call"), usage: Tokens }),
  z.object({ type: z.literal("retry"), subtype: z.literal("starting") }),
  z.object({
    type: z.literal("result"),
    is_error: z.boolean().default(false),
    result: z.string().default(""),
    usage: Tokens.nullish(),
  }),
]);
const McpCall = z.object({ args: z.object({ providerIdentifier: z.string() }) });

const SETTINGS = "cli-config.json";
/** A relative pattern covers only the workspace. The last is for Windows' drives. */
const EVERY_FILE = ["**", "/**", "*:/**"];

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
  const deny = ["Shell(*)", "WebFetch(*)", ...EVERY_FILE.flatMap((paths) => [`Read(${paths})`, `Write(${paths})`])];
  write("work", ".cursor/mcp.json", { mcpServers: { [SERVER]: server } });
  write("work", ".cursor/cli.json", { permissions: { allow: [`Mcp(${SERVER}:*)`], deny } });
  // It has no flag for a system prompt.
  write("work", "AGENTS.md", prompt);
  // It saves --model to its settings, so it gets a copy of them. A stored login is kept elsewhere.
  const settings = join(settingsFolder(env), SETTINGS);
  if (!env.CURSOR_API_KEY && existsSync(settings)) write("config", SETTINGS, readFileSync(settings, "utf8"));
  return {
    args: [
      ...["--print", "--output-format", "stream-json", "--allowed-tools", "mcp_tool_call,get_mcp_tools_tool_call"],
      ...["--trust", "--workspace", folders.work, "--approve-mcps"],
      ...(model ? ["--model", model] : []),
    ],
    env: {
      CURSOR_CONFIG_DIR: folders.config,
      // Only another home keeps the user's MCP servers from loading, and that would also hide a stored login.
      // It hides the macOS keychain too, where Cursor would keep the tokens that it gets for the key.
      ...(env.CURSOR_API_KEY && { ...homeAt(folders.config), AGENT_CLI_CREDENTIAL_STORE: "file" }),
    },
  };
}

function settingsFolder(env: Env): string {
  return (
    env.CURSOR_CONFIG_DIR || (env.XDG_CONFIG_HOME ? join(env.XDG_CONFIG_HOME, "cursor") : join(homeOf(env), ".cursor"))
  );
}

function reader(report: Report): Reader {
  const modelCalls: Usage[] = [];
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
      if (event?.type === "retry") report.retry({ kind: "api" });
      if (event?.type === "usage") {
        modelCalls.push(event.usage);
        report.usage(sumUsage(modelCalls));
      }
      if (event?.type !== "result") return;
      // Where each call has an event, the result repeats only the last.
      if (event.usage && modelCalls.length === 0) report.usage(event.usage);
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
