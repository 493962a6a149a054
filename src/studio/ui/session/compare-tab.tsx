import type { VNode } from "preact";
import { client } from "../../client";
import type { SessionView } from "../../views";
import { capital, date } from "../format";
import { Empty, Refused, Waiting } from "../parts/notices";
import { replaceAddress, to } from "../route";
import { useLive } from "../use-live";
import { Comparison } from "./comparison";

/** The sessions worth comparing with, the likeliest first: its origin, its re-executions, its test's last pass. */
function candidatesOf({ id, parent, children, history }: SessionView): [id: string, text: string][] {
  const others = history.recent.filter((one) => one.id !== id && one.id !== parent?.sessionId);
  const lastPass = others.find((one) => one.status === "passed" && one.id < id);
  const named = (what: string, one: (typeof others)[number]): [string, string] => [
    one.id,
    `${what}${capital(one.status)}, ${date(one.createdAt)}`,
  ];
  return [
    ...(parent ? [[parent.sessionId, "The session that it was re-executed from"] as [string, string]] : []),
    ...children.map((child) => named("A re-execution. ", child)),
    ...(lastPass ? [named("The last pass before it. ", lastPass)] : []),
    ...others.filter((one) => one !== lastPass).map((one) => named("", one)),
  ];
}

export function CompareTab({ session, otherId }: { session: SessionView; otherId?: string }): VNode {
  const candidates = candidatesOf(session);
  if (otherId && !candidates.some(([id]) => id === otherId)) candidates.push([otherId, otherId]);
  const chosen = otherId ?? candidates[0]?.[0];
  if (!chosen)
    return (
      <Empty title="There is nothing to compare it with">
        Run the test again, or re-execute one of its nodes, and both sessions are shown side by side.
      </Empty>
    );
  return (
    <div class="pane">
      <div class="page">
        <label class="inline">
          Compare with
          <select
            value={chosen}
            onChange={({ currentTarget }) =>
              replaceAddress(to.session(session.id, "compare", { with: currentTarget.value }))
            }
          >
            {candidates.map(([id, text]) => (
              <option key={id} value={id}>
                {text}
              </option>
            ))}
          </select>
        </label>
        <Against key={chosen} session={session} otherId={chosen} />
      </div>
    </div>
  );
}

function Against({ session, otherId }: { session: SessionView; otherId: string }): VNode {
  const { value: other, refusal } = useLive(otherId, () => client.session(otherId));
  if (!other) return refusal ? <Refused refusal={refusal} /> : <Waiting />;
  const [before, after] = other.createdAt <= session.createdAt ? [other, session] : [session, other];
  return <Comparison before={before} after={after} currentId={session.id} />;
}
