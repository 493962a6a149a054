import { z } from "zod";
import { type Env, temporaryAt } from "../../base/environment";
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
import { geminiUsage, usageInTranscript } from "./gemini-usage";

const POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
mcpName = "${SERVER}"
toolName = "*"
decision = "allow"
priority = 999
`;

const EXIT_NO_LOGIN = 41;
const EXIT_TURN_LIMIT = 53;

const Stats = z.object({ total_tokens: z.number(), input_tokens: z.number(), cached: z.number() });
const Result = z.object({
  type: z.literal("result"),
  status: z.string(),
  error: z.object({ message: z.string() }).optional(),
  stats: Stats.optional().catch(undefined),
});
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("init"), session_id: z.string() }),
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({ type: z.literal("tool_use") }),
  z.object({ type: z.literal("tool_result"), status: z.string() }),
  z.object({ type: z.literal("error"), message: z.string() }),
  Result,
]);

export const gemini: Adapter = {
  title: "Gemini CLI",
  install: "Install it with: npm install -g @google/gemini-cli",
  login: "Set GEMINI_API_KEY, or run `gemini` once and choose how to sign in.",
  launch,
  reader,
};

function launch({ prompt, url, model, folders, write }: Setup): Launch {
  const server = { httpUrl: url, headers: { Authorization: `Bearer \${${TOKEN_VARIABLE}}` }, trust: true };
  write("work", ".gemini/settings.json", {
    mcpServers: { [SERVER]: server },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    experimental: { enableAgents: false },
    context: { memoryBoundaryMarkers: [], includeDirectoryTree: false },
    privacy: { usageStatisticsEnabled: false },
    // It takes five equal calls for a loop, and then ends as if all were well.
    model: { disableLoopDetection: true },
    general: { maxAttempts: 3 },
  });
  return {
    args: [
      ...["--output-format", "stream-json", "--approval-mode", "default", "--extensions", "none"],
      ...["--allowed-mcp-server-names", SERVER, "--policy", write("config", "policy.toml", POLICY)],
      ...(model ? ["--model", model] : []),
    ],
    env: {
      GEMINI_SYSTEM_MD: write("config", "system.md", prompt),
      // With --skip-trust it would ignore the settings above.
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
      // After a failed request it leaves the whole conversation in the temporary folder.
      ...temporaryAt(folders.config),
    },
  };
}

function reader(report: Report, env: Env): Reader {
  let sessionId: string | undefined;
  let prose = "";
  let hasUsedTools = false;
  let status: number | undefined;
  let lastError: string | undefined;
  let result: z.infer<typeof Result> | undefined;

  function reportUsage(): void {
    const stats = result?.stats;
    const usage = stats
      ? geminiUsage({ total: stats.total_tokens, input: stats.input_tokens, cached: stats.cached })
      : sessionId && usageInTranscript(sessionId, env);
    if (usage) report.usage(usage);
  }

  function faultOf(code: number | null): Fault | undefined {
    const detail = result?.error?.message ?? lastError;
    if (code === EXIT_NO_LOGIN) return { kind: "login", detail };
    if (code === EXIT_TURN_LIMIT) return { kind: "turns", detail };
    if (!result || result.status === "success") return undefined;
    // Google answers a wrong key with 400.
    if (detail?.includes("API key not valid")) return { kind: "login", detail: "its API key is not valid." };
    return { kind: status || detail?.includes("fetch failed") ? "api" : "other", status, detail };
  }

  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      if (!event) return;
      if (event.type === "message") {
        prose += event.content;
        return;
      }
      report.text(prose);
      prose = "";
      if (event.type === "init") sessionId = event.session_id;
      if (event.type === "error") lastError = event.message;
      if (event.type === "tool_result") {
        hasUsedTools ||= event.status === "success";
        reportUsage();
      }
      if (event.type === "result") {
        result = event;
        report.finish();
      }
    },
    // Retries, HTTP statuses and a lost MCP server show only here.
    stderr(line) {
      if (line.includes("MCP issues detected") && !hasUsedTools) report.fail({ kind: "mcp" });
      const stated = Number(line.match(/\b(?:status|code)"?:? ?([45]\d\d)\b/)?.[1]) || undefined;
      status = stated ?? status;
      if (/^Attempt \d+ failed.*Retrying/.test(line)) report.retry({ kind: "api", status: stated });
    },
    exit(code) {
      reportUsage();
      const fault = faultOf(code);
      if (fault) report.fail(fault);
    },
  };
}
