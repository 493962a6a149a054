import type { VNode } from "preact";
import type { TestHistory } from "../../views";
import { capital, date, percent } from "../format";
import { to } from "../route";
import { toneOf } from "./status";

const SHOWN = 12;

/** A test's latest verdicts, oldest first. It leads to all of them. */
export function HistoryStrip({ history, current }: { history: TestHistory; current: string }): VNode | undefined {
  const { testId, title, passed, failed, flakyRuns, runs, recent } = history;
  const verdicts = passed + failed;
  if (verdicts === 0) return;
  const shown = recent.slice(0, SHOWN).toReversed();
  const isAmong = shown.some(({ id }) => id === current);
  const summary = flakyRuns ? `${percent(flakyRuns, runs)} flaky` : `${passed}/${verdicts} passed`;
  return (
    <a
      class="history"
      href={to.runs({ test: testId })}
      aria-label={`History of ${title}: ${summary}`}
      title="The test's history"
    >
      <span class="bars">
        {shown.map(({ id, status, createdAt }) => (
          <i
            key={id}
            class={`${toneOf(status)} ${isAmong && id !== current ? "other" : ""}`}
            title={`${capital(status)}, ${date(createdAt)}`}
          />
        ))}
      </span>
      <span class={flakyRuns ? "tag warn" : "muted small"}>{summary}</span>
    </a>
  );
}
