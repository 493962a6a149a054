import type { VNode } from "preact";
import type { About, NodeDetail, SessionView } from "../../views";
import { duration, number, tokens } from "../format";
import { Code, Json } from "../parts/code";
import { Callout } from "../parts/notices";
import { StatusLabel } from "../parts/status";
import { statusOf } from "./diagram";
import { RerunForm } from "./rerun-form";

type Props = { session: SessionView; node: NodeDetail; about?: About };

const NOT_RUN: Partial<Record<NodeDetail["status"], string>> = {
  copied: "It did not run in this session. Its output is the earlier session's.",
  outdated: "It has not run since a node before it ran again.",
};

function spendOf(usage: NodeDetail["tokens"]): string | undefined {
  if (!usage) return;
  const parts = {
    in: usage.input,
    out: usage.output,
    "read from cache": usage.cacheRead,
    "written to cache": usage.cacheWrite,
  };
  const spent = Object.entries(parts).flatMap(([name, count]) => (count ? `${number(count)} ${name}` : []));
  return `${tokens(usage)} tokens${spent.length ? ` (${spent.join(", ")})` : ""}`;
}

export function NodePanel({ session, node, about }: Props): VNode {
  const { name, kind, status, durationMs, agent, model, error, prompt, sentPrompt, promptNote, input, output } = node;
  const canRerun = node.canRerun && about?.mode === "studio";
  const facts = [
    `${kind} node`,
    durationMs !== undefined && duration(durationMs),
    [agent, model].filter(Boolean).join(", "),
    spendOf(node.tokens),
  ];
  return (
    <section class="pane node-panel" aria-label={`Node ${name}`}>
      <div>
        <div class="heading">
          <h2>{name}</h2>
          <StatusLabel status={statusOf(node)} />
        </div>
        <ul class="facts">{facts.map((fact) => fact && <li>{fact}</li>)}</ul>
      </div>
      {NOT_RUN[status] && <Callout tone="plain">{NOT_RUN[status]}</Callout>}
      {error && <Callout tone="bad" title={error} />}
      {prompt === undefined ? (
        <Callout tone="plain">{promptNote ?? "This node has no prompt."}</Callout>
      ) : (
        !canRerun && <Code label="Prompt" text={prompt} />
      )}
      {canRerun && <RerunForm session={session} node={node} about={about} />}
      {about?.mode === "studio" && session.kind === "spec" && session.workflow && (
        <p class="muted small">
          This test ran through a fork. To run it again, use <code>zibby test --workflow {session.workflow}</code>.
        </p>
      )}
      {output !== undefined && <Json label="Validated output" value={output} />}
      {input !== undefined && <Json label="Input" value={input} />}
      {sentPrompt !== undefined && <Code label="All that the agent was told" text={sentPrompt} />}
    </section>
  );
}
