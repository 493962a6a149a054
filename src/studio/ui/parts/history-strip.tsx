import type { VNode } from "preact";
import type { TestHistory } from "../../views";
import { capital, count, date, percent } from "../format";
import { to } from "../route";
import { toneOf } from "./status";

const SHOWN = 12;

/** A test's latest verdicts, oldest first. It leads to all of them. */
export function HistoryStrip({ history, current }: { history: TestHistory; current: string }): VNode | undefined {
  const { testId, title, sessions, passed, flakyRuns, runs, recent } = history;
  if (sessions === 0) return;
  const shown = recent.slice(0, SHOWN).toReversed();
  const isAmong = shown.some(({ id }) => id === current);
  const summary = `${passed} of ${sessions} passed${flakyRuns ? `, flaky in ${count(flakyRuns, "run")}` : ""}`;
  return (
    <a class="history" href={to.runs({ test: testId })} aria-label={`History of ${title}: ${summary}`} title={summary}>
      <span class="bars">
        {shown.map(({ id, status, createdAt }) => (
          <i
            key={id}
            class={`${toneOf(status)} ${isAmong && id !== current ? "other" : ""}`}
            title={`${capital(status)}, ${date(createdAt)}`}
          />
        ))}
      </span>
      {flakyRuns > 0 ? (
        <span class="tag warn">{percent(flakyRuns, runs)} flaky</span>
      ) : (
        <span class="muted small">
          {passed}/{sessions} passed
        </span>
      )}
    </a>
  );
}
