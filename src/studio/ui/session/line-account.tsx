// All that is known of the chosen line, with the cause of a failure first.

import type { ComponentChildren, VNode } from "preact";
import { describeAsides } from "../../../model/asides";
import { describeCaller } from "../../../model/describe-caller";
import type { Problem } from "../../../model/unmet";
import { client } from "../../client";
import type { LineDetail, SessionView, StepDetail } from "../../views";
import { capital, indented } from "../format";
import { Code } from "../parts/code";
import { Compared } from "../parts/compared";
import { Unlike } from "../parts/difference";
import { Callout } from "../parts/notices";
import { StatusIcon, toneOf } from "../parts/status";
import { type Moment, momentOfStep } from "./clock";
import { ProblemCard } from "./problem-card";

const RESOLVERS = {
  recording: "Replayed from the recording",
  rules: "Resolved by the built-in rules",
  memory: "Resolved from memory",
  agent: "Resolved by the agent",
};
const STATES: Partial<Record<LineDetail["status"], string>> = {
  skipped: "It was not run",
  pending: "It has not begun",
  running: "It is running",
  unfinished: "zibby had come this far",
};
const MOST_EARLIER_ERRORS = 5;
const JUDGEMENTS = { pass: "good", fail: "bad", warning: "warn" } as const;

type Props = { session: SessionView; line: LineDetail; moment: Moment; onChoose(moment: Moment): void };

export function LineAccount({ session, line, moment, onChoose }: Props): VNode {
  const { problem, status, judgement, shell, by, steps, heals = [], warnings = [], heldBefore = [] } = line;
  const observed = line.checks?.flatMap((check) => check.observed ?? []) ?? [];
  const cautions = [
    ...warnings,
    ...describeAsides(line.claims),
    ...(line.review ? [line.review] : []),
    // It casts doubt on a pass, and beside a failure would only distract.
    ...(heldBefore.length && !problem ? [`This already held before the action: ${heldBefore.join("; ")}.`] : []),
    ...(observed.length ? [`The agent took these expected values from the page: ${observed.join(", ")}.`] : []),
  ];
  // What made a line fail has often gone wrong a few lines before it.
  const earlier = problem ? session.lines.slice(0, moment.index) : [];
  const pageErrors = [
    ...earlier
      .flatMap((one, index) => one.pageErrors.map(({ kind, text }) => ({ tag: `${kind}, line ${index + 1}`, text })))
      .slice(-MOST_EARLIER_ERRORS),
    ...line.pageErrors.map(({ kind, text }) => ({ tag: kind, text })),
  ];
  // The failure's screenshot is in view already, beside the lines.
  const pictures = line.pictures.filter((path) => path !== line.picture?.path);
  const isJudgementTold = [problem?.reason, ...warnings].some((text) => text?.endsWith(`: ${judgement?.reason}`));
  const reasoning = line.reasoning.filter((said) => said !== judgement?.reason);
  const origin = [STATES[status] ?? (by && RESOLVERS[by]), `${line.file}:${line.line}`, steps.at(-1)?.url];
  return (
    <div class="account">
      {line.question && (
        <Callout tone="plain" title="The agent was asked:">
          {line.question}
        </Callout>
      )}
      {problem && <ProblemCard problem={withoutPaths(problem, line)} tone={toneOf(status)} />}
      {judgement && !isJudgementTold && (
        <Callout tone={JUDGEMENTS[judgement.verdict]} title={`The agent's judgement: ${judgement.verdict}.`}>
          {judgement.reason}
        </Callout>
      )}
      {heals.map(({ before, after }) => (
        <Callout tone="info" title="Healed:">
          <Unlike text={before} other={after} /> → <Unlike text={after} other={before} />
        </Callout>
      ))}
      {cautions.map((caution) => (
        <Callout tone="warn">{caution}</Callout>
      ))}
      {line.comparisons?.map((pictures) => (
        <Compared pictures={pictures} urlOf={(path) => client.fileUrl(session.id, path)} />
      ))}
      <Part title="Claims" class="claims">
        {(line.claims ?? [])
          .filter(({ is }) => is !== "aside")
          .map((claim) => (
            <Claim claim={claim} />
          ))}
      </Part>
      {shell && <Shell shell={shell} />}
      {steps
        .flatMap(({ transcripts = [] }) => transcripts)
        .map(({ label, text }) =>
          text ? <Code label={label} text={indented(text)} /> : <p class="muted small">{label}</p>,
        )}
      <Part title="Called by">
        {(line.calledFrom ?? []).toReversed().map((caller) => (
          <li>{describeCaller(caller)}</li>
        ))}
      </Part>
      <Part title="Console and network errors" class="page-errors">
        {pageErrors.map(({ tag, text }) => (
          <li>
            <span class="tag">{tag}</span> <code>{text}</code>
          </li>
        ))}
      </Part>
      <Part title="Steps" class="steps">
        {steps.map((step) => (
          <Step
            step={step}
            isChosen={step.at === moment.step?.at}
            onChoose={() => onChoose(momentOfStep(moment.index, step))}
          />
        ))}
      </Part>
      <Part title="The agent's reasoning">
        {reasoning.map((said) => (
          <li>
            <blockquote>{said}</blockquote>
          </li>
        ))}
      </Part>
      <Part title="Screenshots" class="pictures">
        {pictures.map((path) => (
          <li key={path}>
            <a href={client.fileUrl(session.id, path)} target="_blank" rel="noreferrer">
              <img src={client.fileUrl(session.id, path)} alt={`The page, as ${path}`} />
            </a>
          </li>
        ))}
      </Part>
      <ul class="facts">{origin.map((fact) => fact && fact !== "about:blank" && <li>{fact}</li>)}</ul>
    </div>
  );
}

/** What a changed screenshot expected and found are the paths of the pictures below. */
function withoutPaths(problem: Problem, { approvals = [] }: LineDetail): Problem {
  const isPictured = approvals.some((one) => "baseline" in one && one.after === problem.actual);
  return isPictured ? { reason: problem.reason, hint: "If the change is intended, run: zibby approve" } : problem;
}

function Part(props: { title: string; class?: string; children: ComponentChildren[] }): VNode | undefined {
  if (props.children.length === 0) return;
  return (
    <div>
      <p class="label">{props.title}</p>
      <ul class={props.class} aria-label={props.title}>
        {props.children}
      </ul>
    </div>
  );
}

function Claim({ claim: { is, words, evidence } }: { claim: NonNullable<LineDetail["claims"]>[number] }): VNode {
  return (
    <li>
      <span class="tag">{is}</span> {words}
      <span class="aside">
        {evidence.length > 0 ? `Evidence: ${evidence.join("; ")}` : "No step is evidence of it."}
      </span>
    </li>
  );
}

function Step({ step, isChosen, onChoose }: { step: StepDetail; isChosen: boolean; onChoose(): void }): VNode {
  const { status, description, isCheck, reach, locator, superseded, problem } = step;
  return (
    <li>
      <button type="button" aria-pressed={isChosen} onClick={onChoose}>
        <StatusIcon status={superseded ? "skipped" : status} />
        <span>
          {reach && <span class="tag">{reach}</span>} {isCheck ? `Check: ${description}` : capital(description)}
          {superseded && <span class="aside">{problem?.reason} The line was then settled in another way.</span>}
          {locator && <code class="aside">{locator}</code>}
        </span>
      </button>
    </li>
  );
}

function Shell({ shell }: { shell: NonNullable<LineDetail["shell"]> }): VNode {
  const { command, exitCode, output, isCut } = shell;
  const ending = exitCode === null ? "it was stopped" : `exit code ${exitCode}`;
  return (
    <>
      <Code label="Command" text={command.trim()} />
      {output ? (
        <Code label={`Output, ${ending}${isCut ? ", cut short" : ""}`} text={output} isLog />
      ) : (
        <p class="muted small">No output, {ending}.</p>
      )}
    </>
  );
}
