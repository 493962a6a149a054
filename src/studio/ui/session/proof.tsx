import type { VNode } from "preact";
import type { SessionView } from "../../views";
import { capital, date } from "../format";
import { Callout } from "../parts/notices";

const STATUSES = {
  proved: ["good", "This test noticed every sabotage."],
  weak: ["warn", "This test did not notice every sabotage."],
  unproved: ["plain", "This test is not proved."],
} as const;
const OUTCOMES = {
  noticed: ["good", "noticed"],
  unnoticed: ["bad", "unnoticed"],
  notApplied: ["plain", "not applied"],
  inconclusive: ["warn", "inconclusive"],
};

export function Proof({ session: { proof } }: { session: SessionView }): VNode | undefined {
  if (!proof) return;
  const [tone, title] = STATUSES[proof.status];
  return (
    <Callout tone={tone} title={title}>
      {proof.reason} <code>zibby prove</code> ran on {date(proof.provedAt)}.
      <ul class="claims" aria-label="Sabotages">
        {proof.sabotages.map(({ outcome, description, text, reason, suggestion }) => (
          <li>
            <span class={`tag ${OUTCOMES[outcome][0]}`}>{OUTCOMES[outcome][1]}</span> {capital(description)}
            <span class="aside">Line: {[text, reason].filter(Boolean).join(". ")}</span>
            {suggestion && (
              <span class="aside">
                Add{suggestion.after && ` after ${suggestion.after.file}:${suggestion.after.line}`}: {suggestion.check}
              </span>
            )}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
