// The graph behind a session: a workflow's from its record, and the recipe's from the files that its nodes left.
import { z } from "zod";
import { AgentWork } from "../../model/agent-work";
import type { Test } from "../../model/test";
import instructions from "../../runner/handover/prompt.md" with { type: "text" };
import layoutInstructions from "../../runner/structure.md" with { type: "text" };
import { FILES } from "../../sessions/format";
import { GRAPH_FORMAT, GraphRecord } from "../../sessions/graph-record";
import type { SessionReader } from "../../sessions/reader";
import type { Detail, NodeDetail } from "./detail";
import type { Row } from "./row";

type Graph = Detail["graph"];

const RECIPE = ["preflight", "execute_live", "generate_script"] as const;
const NO_PROMPT = "This node has no prompt: it is code, and asks no agent.";
const Spent = z.object({ durationMs: z.number().optional(), agent: AgentWork.optional() });

function promptOf(stored: SessionReader, name: (typeof RECIPE)[number]): Partial<NodeDetail> {
  const sentPrompt = stored.text(FILES.prompt(name));
  if (name === "generate_script") return { promptNote: NO_PROMPT };
  if (name === "preflight" && sentPrompt === undefined)
    return { promptNote: "This node has no prompt in this run: no agent was needed to read the spec." };
  return {
    prompt: stored.text(FILES.editedPrompt(name)) ?? (name === "preflight" ? layoutInstructions : instructions),
    sentPrompt,
    promptNote:
      name === "preflight"
        ? "The spec's lines are added to this prompt."
        : "The test's lines and the page are added to this prompt. Once it is edited, the agent gets every line: " +
          "recording, rules and memory are bypassed, and no recording is written. The runner still gives the verdict.",
  };
}

function recipeGraph(stored: SessionReader, row: Row, test?: Test): Graph {
  const first = (RECIPE as readonly unknown[]).indexOf(row.parent?.node);
  const input: Record<string, unknown> = { test };
  let isReached = true;
  const nodes = RECIPE.map((name, index): NodeDetail => {
    const output = stored.json(FILES.result(name), z.unknown());
    const isThere = stored.present(FILES.result(name));
    const { durationMs, agent } = Spent.safeParse(output).data ?? {};
    const hasBroken = isReached && /error|unfinished/.test(row.status) && (!row.parent || index === first);
    const missing = row.status === "running" ? (isReached ? "running" : "pending") : hasBroken ? "failed" : "skipped";
    const node: NodeDetail = {
      ...{ name, kind: "custom", status: isThere ? "done" : missing, input: { ...input }, output },
      ...{ durationMs, agent: agent?.name, model: agent?.model, tokens: agent?.tokens },
      ...promptOf(stored, name),
      error: !isThere && hasBroken ? row.reason : undefined,
      isCopied: index < first || undefined,
      canRerun: isReached && test !== undefined,
    };
    isReached &&= output !== undefined;
    input[name] = output;
    return node;
  });
  return { nodes, edges: RECIPE.slice(1).map((to, index) => ({ from: RECIPE[index] as string, to })) };
}

function fileGraph(stored: SessionReader, { status, durationMs, agent, tokens }: Row, test?: Test): Graph {
  const output = stored.json(FILES.result("execute_live"), z.unknown());
  const node: NodeDetail = {
    ...{ name: "execute_live", kind: "custom", durationMs, agent, tokens, input: { test }, output },
    status: status === "running" ? status : output ? "done" : "failed",
    sentPrompt: stored.text(FILES.prompt("execute_live")),
    promptNote: "This node has no prompt: it runs the steps of the test file.",
    canRerun: false,
  };
  return { nodes: [node], edges: [] };
}

function workflowGraph(stored: SessionReader, row: Row, { nodes, edges }: GraphRecord): Graph {
  const isRunning = row.status === "running";
  const statuses = {
    ...({ done: "done", failed: "failed", stopped: "failed" } as const),
    ...(isRunning
      ? ({ pending: "pending", running: "running" } as const)
      : ({ pending: "skipped", running: "failed" } as const)),
  };
  return {
    nodes: nodes.map(({ name, kind, folder, status, durationMs, agent, model, tokens, error }) => {
      const prompt = stored.text(FILES.prompt(folder));
      const input = stored.json(FILES.input(folder), z.unknown());
      const isCutShort = status === "stopped" || (status === "running" && !isRunning);
      return {
        ...{ name, kind, status: statuses[status], durationMs, agent, model, tokens, prompt, input },
        promptNote: prompt !== undefined ? undefined : kind === "agent" ? "This node has sent no prompt." : NO_PROMPT,
        output: stored.json(FILES.result(folder), z.unknown()),
        error: error ?? (isCutShort ? "It was stopped before it ended." : undefined),
        canRerun: input !== undefined,
      };
    }),
    edges: edges.flatMap(({ source, target, label }) =>
      target && target !== "END" ? { from: source, to: target, label } : [],
    ),
  };
}

export function readGraph(stored: SessionReader, row: Row, test?: Test): Graph {
  if (row.kind === "file") return fileGraph(stored, row, test);
  if (!row.workflow) return recipeGraph(stored, row, test);
  const format = stored.format(FILES.graph) ?? GRAPH_FORMAT;
  if (format > GRAPH_FORMAT) stored.damage.add(`${FILES.graph} is from a newer zibby. Use that one to see the graph.`);
  const record = format > GRAPH_FORMAT ? undefined : stored.json(FILES.graph, GraphRecord);
  return record ? workflowGraph(stored, row, record) : { nodes: [], edges: [] };
}
