import type { VNode } from "preact";
import type { LineDetail } from "../../views";
import { Unlike } from "../parts/difference";
import type { Tone } from "../parts/status";

type Props = { problem: NonNullable<LineDetail["problem"]>; tone: Tone };

export function ProblemCard({ problem, tone }: Props): VNode {
  const { reason, expected, actual, candidates = [], hint } = problem;
  return (
    <div class={`callout problem ${tone}`}>
      <strong>{reason}</strong>
      <dl>
        {expected !== undefined && (
          <div class="expected">
            <dt>Expected</dt>
            <dd>
              <Unlike text={expected} other={candidates[0] ?? actual} />
            </dd>
          </div>
        )}
        {actual !== undefined && (
          <div>
            <dt>Actual</dt>
            <dd>
              <Unlike text={actual} other={expected} />
            </dd>
          </div>
        )}
        {candidates.length > 0 && (
          <div>
            <dt>On the page</dt>
            {candidates.map((candidate) => (
              <dd key={candidate}>
                <Unlike text={candidate} other={expected} />
              </dd>
            ))}
          </div>
        )}
      </dl>
      {hint && <p>{hint}</p>}
    </div>
  );
}
