// The graph behind a session: a workflow's from its record, and the recipe's from the files that its nodes left.

import { z } from "zod";
import { AgentWork } from "../../model/agent-work";
import { Verdict } from "../../model/event";
import type { Test } from "../../model/test";
import { findingOf, worstOf } from "../../model/verdict";
import instructions from "../../runner/handover/prompt.md" with { type: "text" };
import layoutInstructions from "../../runner/structure.md" with { type: "text" };
import { FILES } from "../../sessions/format";
import { GRAPH_FORMAT, GraphRecord, MaskedState, maskedInputsOf, type NodeRecord } from "../../sessions/graph-record";
import type { SessionReader } from "../../sessions/reader";
import type { Detail, NodeDetail } from "./detail";
import type { Row } from "./row";

type Graph = Detail["graph"];

const RECIPE = ["preflight", "execute_live", "generate_script"] as const;
const NO_PROMPT = "This node has no prompt: it is code.";
const Spent = z.object({ durationMs: z.number().optional(), agent: AgentWork.optional() });
const Found = z.object({ status: Verdict });

/** Its time, tokens and verdict are another run's. An outdated output would only mislead. */
function notRun(node: NodeDetail, status: "copied" | "outdated"): NodeDetail {
  const { durationMs, agent, model, tokens, verdict, error, output, ...rest } = node;
  return status === "copied" ? { ...rest, status, output } : { ...rest, status };
}

function promptOf(stored: SessionReader, name: (typeof RECIPE)[number]): Partial<NodeDetail> {
  const sentPrompt = stored.text(FILES.prompt(name));
  if (name === "generate_script") return { promptNote: NO_PROMPT };
  if (name === "preflight" && sentPrompt === undefined)
    return { promptNote: "This node has no prompt in this run: no agent was needed to read the spec." };
  const edited = stored.text(FILES.editedPrompt(name));
  return {
    mayRewritePrompt: edited !== undefined || undefined,
    prompt: edited ?? (name === "preflight" ? layoutInstructions : instructions),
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
      verdict: name === "execute_live" ? Found.safeParse(output).data?.status : undefined,
      leadsOn: index < RECIPE.length - 1,
      canRerun: isReached && test !== undefined,
    };
    isReached &&= output !== undefined;
    input[name] = output;
    if (stored.present(FILES.outdated(name))) return notRun(node, "outdated");
    return index < first ? notRun(node, "copied") : node;
  });
  return { nodes, edges: RECIPE.slice(1).map((to, index) => ({ from: RECIPE[index] as string, to })) };
}

function fileGraph(stored: SessionReader, { status, durationMs, agent, tokens }: Row, test?: Test): Graph {
  const output = stored.json(FILES.result("execute_live"), z.unknown());
  const node: NodeDetail = {
    ...{ name: "execute_live", kind: "custom", durationMs, agent, tokens, input: { test }, output },
    status: status === "running" ? status : output ? "done" : "failed",
    verdict: Found.safeParse(output).data?.status,
    sentPrompt: stored.text(FILES.prompt("execute_live")),
    promptNote: "This node has no prompt: it runs the steps of the test file.",
    canRerun: false,
  };
  return { nodes: [node], edges: [] };
}

/** A sub-graph's output is its child's state, which holds the outputs of the child's nodes. */
function objectionOf({ kind }: NodeRecord, output: unknown): Verdict | undefined {
  const outputs = kind === "sub-graph" ? [output, ...Object.values(Object(output))] : [output];
  const finding = worstOf(outputs.map(findingOf));
  return finding === "passed" ? undefined : finding;
}

function workflowNode(stored: SessionReader, row: Row, record: NodeRecord, leadsOn: boolean): NodeDetail {
  const { name, kind, folder, status, startedAt, durationMs, agent, model, tokens, error } = record;
  const isRunning = row.status === "running";
  const statuses = {
    ...({ done: "done", failed: "failed", stopped: "failed" } as const),
    ...(isRunning
      ? ({ pending: "pending", running: "running" } as const)
      : ({ pending: "skipped", running: "failed" } as const)),
  };
  const prompt = stored.text(FILES.prompt(folder));
  const input = stored.json(FILES.input(folder), z.unknown());
  const output = stored.json(FILES.result(folder), z.unknown());
  const isCutShort = status === "stopped" || (status === "running" && !isRunning);
  const node: NodeDetail = {
    ...{ name, kind, status: statuses[status], durationMs, agent, model, tokens, prompt, input, output, leadsOn },
    verdict: objectionOf(record, output),
    mayRewritePrompt: prompt !== undefined || undefined,
    promptNote: prompt !== undefined ? undefined : kind === "agent" ? "This node has sent no prompt." : NO_PROMPT,
    error: error ?? (isCutShort ? "It was stopped before it ended." : undefined),
    // A fork's nodes need its test's browser, which is gone.
    canRerun: input !== undefined && row.kind === "workflow",
  };
  if (record.isOutdated) return notRun(node, "outdated");
  return row.parent && startedAt && startedAt < row.createdAt ? notRun(node, "copied") : node;
}

function workflowGraph(stored: SessionReader, row: Row, { nodes, edges }: GraphRecord): Graph {
  const onward = edges.filter(({ target }) => target !== "END");
  const sources = new Set(onward.map(({ source }) => source));
  const masked = stored.json(FILES.checkpoint, MaskedState);
  return {
    nodes: nodes.map((node) => workflowNode(stored, row, node, sources.has(node.name))),
    edges: onward.flatMap(({ source: from, target, label, mayLeadTo = [] }): Graph["edges"] =>
      target ? [{ from, to: target, label }] : mayLeadTo.map((to) => ({ from, to, isPossible: true })),
    ),
    secretInputs: masked && maskedInputsOf(masked).flatMap(({ key, name }) => (name ? key : [])),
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
