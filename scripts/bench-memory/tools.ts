// An agent's look at one page through the four reading tools, against the same four questions to one `dolt sql`.
import { deepStrictEqual } from "node:assert";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Race } from "../bench/race";
import type { Side } from "../bench/timed";
import { type Bench, runDolt } from "./store";

const PAGE = "/shop/checkout";
const SPEC = "spec-7.txt";
const LIMIT = 20;

/** `field` of each row in the reply's `list` must equal Dolt's `answer`. */
type Question = { tool: string; args: object; list: string; field: string; query: string };

function questionsAbout(base: string): Question[] {
  const [url, here] = [base + PAGE, `domain = '${new URL(base).host}' AND page LIKE '%${PAGE}%'`];
  const most = (answer: string, table: string): string =>
    `SELECT ${answer} AS answer FROM ${table} WHERE ${here} GROUP BY item ORDER BY answer DESC`;
  const history = `SELECT spec_path AS answer FROM test_runs WHERE spec_path LIKE '%${SPEC}%' ORDER BY created_at DESC`;
  return [
    { tool: "test_history", args: { specPath: SPEC }, list: "runs", field: "spec_path", query: history },
    {
      tool: "selectors",
      args: { pageUrl: url },
      list: "selectors",
      field: "successes",
      query: most("SUM(succeeded)", "selector_history"),
    },
    { tool: "page_model", args: { url }, list: "elements", field: "seen", query: most("COUNT(*)", "page_model") },
    {
      tool: "navigation",
      args: { fromUrl: url },
      list: "transitions",
      field: "seen",
      query: most("COUNT(*)", "page_transitions"),
    },
  ];
}

export async function toolsRace(bench: Bench, stack: AsyncDisposableStack): Promise<Race> {
  const questions = questionsAbout(bench.base);
  const client = new Client({ name: "bench", version: "0" });
  const env = bench.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: bench.zibby, args: ["mcp", "memory"], cwd: bench.full, env }),
  );
  stack.defer(() => client.close());

  const askDolt = async (): Promise<{ ms: number; answers: unknown[][] }> => {
    const script = questions.map(({ query }) => `${query} LIMIT ${LIMIT};`).join("\n");
    const { ms, stdout } = await runDolt(bench.full, ["sql", "-r", "json", "-q", script], bench);
    const results: { rows: { answer: unknown }[] }[] = stdout
      .trim()
      .split(/\n+/)
      .map((line) => JSON.parse(line));
    return { ms, answers: results.map(({ rows }) => rows.map(({ answer }) => answer)) };
  };
  const expected = (await askDolt()).answers;

  const askTool = async ({ tool, args, list, field }: Question): Promise<unknown[]> => {
    const reply = await client.callTool({ name: `memory_get_${tool}`, arguments: { ...args, limit: LIMIT } });
    const text = (reply as CallToolResult).content.flatMap((part) => (part.type === "text" ? part.text : [])).join("");
    const rows: Record<string, unknown>[] = JSON.parse(text.slice(text.indexOf("\n")))[list];
    return rows.map((row) => row[field]);
  };
  const askTools: Side = async () => {
    const answers: unknown[][] = [];
    const start = performance.now();
    for (const question of questions) answers.push(await askTool(question));
    const ms = performance.now() - start;
    deepStrictEqual(answers, expected);
    return { ms };
  };
  await askTools();
  return { title: "Four questions about a page", sides: { "dolt sql": askDolt, "memory tools": askTools } };
}
