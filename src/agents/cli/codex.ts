import { z } from "zod";
import type { Adapter, Fault, Reader, Report } from "./adapter";
import { launchCodex } from "./codex-launch";

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("item.completed"),
    item: z.object({ type: z.literal("agent_message"), text: z.string() }),
  }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z
      .object({
        input_tokens: z.number(),
        output_tokens: z.number(),
        cached_input_tokens: z.number().nullable().default(null),
        cache_write_input_tokens: z.number().nullable().default(null),
      })
      .optional()
      .catch(undefined),
  }),
]);

export const codex: Adapter = {
  title: "Codex",
  install: "Install it with: npm install -g @openai/codex",
  login: "Run `codex login`, or set CODEX_API_KEY.",
  launch: launchCodex,
  reader,
};

function reader(report: Report): Reader {
  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      if (event?.type === "item.completed") report.text(event.item.text);
      if (event?.type === "error" && event.message.startsWith("Reconnecting")) {
        report.retry(faultIn(event.message.replace(/^Reconnecting.*?\((.*)\)$/s, "$1")));
      }
      if (event?.type === "turn.failed") {
        report.finish();
        report.fail(faultIn(event.error.message));
      }
      if (event?.type !== "turn.completed") return;
      if (event.usage) {
        const { cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite } = event.usage;
        const input = event.usage.input_tokens - (cacheRead ?? 0) - (cacheWrite ?? 0);
        report.usage({ input, output: event.usage.output_tokens, cacheRead, cacheWrite });
      }
      report.finish();
    },
    stderr(line) {
      if (line.includes("required MCP servers failed")) report.fail({ kind: "mcp" });
    },
  };
}

/** Codex gives the status only in words, and for some not at all. */
function faultIn(detail: string): Fault {
  const status = Number(detail.match(/status:? ([45]\d\d)\b/)?.[1]);
  if (status) return { kind: "api", status, detail };
  if (/high demand|at capacity/i.test(detail)) return { kind: "api", status: 500, detail };
  if (/(usage|rate) limit|quota exceeded/i.test(detail)) return { kind: "api", status: 429, detail };
  if (/log (out and sign )?in again/i.test(detail)) return { kind: "login", detail };
  return { kind: /disconnected|error sending request|connection failed/i.test(detail) ? "api" : "other", detail };
}
