import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { client } from "../client";
import type { ApprovalsView } from "../views";
import { capital } from "./format";
import { Compared } from "./parts/compared";
import { Card } from "./parts/figures";
import { Callout, Empty, Refused, Waiting } from "./parts/notices";
import { useTitle } from "./route";
import { type Live, useOnce } from "./use-live";

/** A picture's path from the project's root ends in its session, its node and its name. */
function urlOf(path: string): string {
  const [id = "", ...inner] = path.split(/[\\/]/).slice(-3);
  return client.fileUrl(id, inner.join("/"));
}

export function ApprovalsPage(): VNode {
  const first = useOnce(client.approvals);
  const [answer, setAnswer] = useState<Live<ApprovalsView>>({});
  const [isBusy, setBusy] = useState(false);
  useTitle("Approvals");
  const view = answer.value ?? first.value;
  if (!view) return <Waiting refusal={first.refusal} />;
  const approve = async (description: string): Promise<void> => {
    setBusy(true);
    await client.approve(description).then(
      (value) => setAnswer({ value }),
      (refusal) => setAnswer({ value: { ...view, written: [] }, refusal }),
    );
    setBusy(false);
  };
  return (
    <div class="page">
      <h1>Approvals</h1>
      <Refused refusal={answer.refusal} />
      <div role="status">
        {view.written.length > 0 && (
          <Callout tone="good" title="Approved.">
            Written: {view.written.join(", ")}. Run the tests again for their verdicts.
          </Callout>
        )}
      </div>
      {view.outdated.map((spec) => (
        <Callout key={spec} tone="warn" title={`${spec} has changed since its run, or that run's pictures are gone.`}>
          Run it again, and then approve.
        </Callout>
      ))}
      {view.waiting.map(({ description, lines, pictures }) => (
        <Card key={description} title={capital(description.replace(` (${pictures?.after})`, ""))}>
          <div class="proposal">
            <ul>
              {lines.map(({ file, line, text }) => (
                <li>
                  {text} <span class="muted small">{`${file}:${line}`}</span>
                </li>
              ))}
            </ul>
            {pictures && <Compared pictures={pictures} urlOf={urlOf} />}
            <button type="button" class="primary" disabled={isBusy} onClick={() => approve(description)}>
              {pictures ? "Approve: it should look like this" : "Approve: it is the same"}
            </button>
          </div>
        </Card>
      ))}
      {view.waiting.length + view.outdated.length === 0 && (
        <Empty title="Nothing awaits approval">Renamed controls and new screenshots appear here.</Empty>
      )}
    </div>
  );
}
