import { z } from "zod";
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

const Init = z.object({
  type: z.literal("system"),
  subtype: z.literal("init"),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })),
});
const Retry = z.object({ type: z.literal("system"), subtype: z.literal("api_retry"), error_status: Count });
const Assistant = z.object({
  type: z.literal("assistant"),
  is_api_error_message: z.boolean().optional(),
  message: z.object({
    id: z.string(),
    content: z.array(z.object({ text: z.string().optional() })),
    usage: z.object({ input_tokens: Count, cache_read_input_tokens: Count, cache_creation_input_tokens: Count }),
  }),
});
const ModelUsage = z.object({
  inputTokens: Count,
  outputTokens: Count,
  cacheReadInputTokens: Count,
  cacheCreationInputTokens: Count,
});
const Result = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().nullish(),
  errors: z.array(z.string()).default([]),
  terminal_reason: z.string().nullish(),
  api_error: z.string().nullish(),
  api_error_status: Count,
  total_cost_usd: z.number().optional(),
  modelUsage: z.record(z.string(), ModelUsage).default({}),
});
const Event = z.union([Init, Retry, Assistant, Result]);

export const claude: Adapter = {
  title: "Claude Code",
  install: "Install it with: npm install -g @anthropic-ai/claude-code",
  login: "Run `claude auth login`, or set ANTHROPIC_API_KEY. If both are there, the key is used.",
  launch,
  reader,
};

function launch({ prompt, url, model, env, write }: Setup): Launch {
  const server = { type: "http", url, headers: { Authorization: `Bearer \${${TOKEN_VARIABLE}}` } };
  return {
    args: [
      ...["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
      ...["--mcp-config", write("config", "mcp.json", { mcpServers: { [SERVER]: server } }), "--strict-mcp-config"],
      ...["--tools", "", "--allowedTools", `mcp__${SERVER}__*`, "--permission-mode", "dontAsk"],
      // The user's settings may hold the login, so they are read; their hooks are not run.
      ...["--setting-sources", "user", "--settings", write("config", "settings.json", { disableAllHooks: true })],
      ...["--disable-slash-commands", "--system-prompt-file", write("config", "system.md", prompt)],
      ...(model ? ["--model", model] : []),
    ],
    env: {
      // Set when zibby is itself run from Claude Code, and some versions then refuse to start.
      CLAUDECODE: undefined,
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: env.CLAUDE_CODE_MAX_RETRIES ?? "4",
    },
  };
}

function reader(report: Report): Reader {
  // A message comes once for each of its blocks, each time with the same counts.
  const messages = new Map<string, Usage>();

  function assistant({ message: { id, content, usage } }: z.infer<typeof Assistant>): void {
    messages.set(id, {
      input: usage.input_tokens,
      // Its output count is from before the answer was written.
      output: null,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
    });
    report.usage(sumUsage([...messages.values()]));
    for (const { text } of content) report.text(text ?? "");
  }

  function result(event: z.infer<typeof Result>): void {
    const models = Object.values(event.modelUsage).map((model) => ({
      input: model.inputTokens,
      output: model.outputTokens,
      cacheRead: model.cacheReadInputTokens,
      cacheWrite: model.cacheCreationInputTokens,
    }));
    if (models.length || !messages.size) report.usage({ ...sumUsage(models), costUsd: event.total_cost_usd });
    report.finish();
    if (event.is_error) report.fail(faultOf(event));
  }

  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      if (event?.type === "result") result(event);
      else if (event?.type === "assistant") event.is_api_error_message || assistant(event);
      else if (event?.subtype === "api_retry") report.retry({ kind: "api", status: event.error_status });
      else if (event) {
        const status = event.mcp_servers.find(({ name }) => name === SERVER)?.status ?? "not loaded";
        if (!["connected", "pending"].includes(status))
          report.fail({ kind: "mcp", detail: `its status is "${status}".` });
      }
    },
  };
}

function faultOf(event: z.infer<typeof Result>): Fault {
  const detail = event.result ?? event.errors.join(" ");
  if (event.api_error === "no_credential") return { kind: "login" };
  if (event.subtype.startsWith("error_max_")) return { kind: "turns", detail };
  if (event.api_error_status || event.terminal_reason === "api_error") {
    return { kind: "api", status: event.api_error_status, detail };
  }
  return { kind: "other", detail };
}
