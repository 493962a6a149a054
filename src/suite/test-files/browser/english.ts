// The English lines of a test file. They become known one at a time, and go through the resolvers of a spec's lines.
import { copyFileSync } from "node:fs";
import type { Setting } from "../../../browser/steps/step-driver";
import type { Event } from "../../../model/event";
import type { Assertions, BrowserResult, Judgement, LineResult } from "../../../model/results";
import type { Line, Test } from "../../../model/test";
import { agentResolver } from "../../../runner/agent-resolver";
import type { Handles } from "../../../runner/handles";
import { Recorder } from "../../../runner/recordings/recorder";
import { resolversFor } from "../../../runner/resolver-order";
import { Walk } from "../../../runner/walk";
import type { AgentLog } from "./agent-log";
import type { StepOutcome } from "./outcome";

export class EnglishLines {
  /** The lines so far, as if they were a spec. The recording is that spec's. */
  readonly #spec: Assertions;
  readonly #results: LineResult[] = [];
  /** For each line, the position of its step. */
  readonly #steps: number[] = [];
  readonly #events: Event[] = [];
  #recorder?: Recorder;

  constructor(
    private readonly test: Test,
    private readonly setting: Omit<Setting, "folders">,
    private readonly handles: Handles,
    private readonly agents: AgentLog,
    private readonly clockStart: number,
  ) {
    this.#spec = { ...test, lines: [], assertions: [], baseUrl: setting.bases.active };
  }

  /** Each points at its step. */
  get events(): Event[] {
    return this.#events.map((event) => ({ ...event, index: this.#steps[event.index] as number }));
  }

  /** The variables that the latest line has read from the page. */
  get lastRead(): string[] {
    const own = this.#events.filter(({ index, status }) => index === this.#results.length - 1 && status === "passed");
    return own.flatMap(({ step }) => (step.kind === "remember" ? step.as : []));
  }

  async perform(step: number, text: string): Promise<StepOutcome> {
    const spec = this.#spec;
    const { file, line } = this.test.lines[step] as Line;
    const index = spec.lines.length;
    const next = { ...spec, lines: [...spec.lines, { file, line, text, section: "step" as const }] };
    const { memory, settings } = this.handles;
    this.#recorder ??= new Recorder(spec, this.handles);
    const plans = await this.#recorder.plans(next, this.setting.bases);
    if (settings.recordings === "use" && !plans[index]?.entry) await memory?.ready();
    this.setting.keepsBanner ||= /cookie|consent/i.test(text);

    const { stepEnded } = this.handles.listener;
    const listener = { lineStarted() {}, lineEnded() {}, stepEnded };
    const handles = { ...this.handles, listener, remembering: memory?.forTest(next, this.setting, this.handles) };
    const agent = await agentResolver(next, plans, this.setting, handles);
    const resolvers = resolversFor(next, this.setting, handles, agent);
    const walked = await new Walk(plans, this.setting, resolvers, handles, this.clockStart).through(next, index);
    const result = walked.lines[index] as LineResult;
    if (result.judgement) this.#keepPicture(result.judgement, index);
    spec.lines = next.lines;
    this.#results.push(result);
    this.#steps.push(step);
    this.#events.push(...walked.events);

    const { work, calls } = (await agent?.finish(walked.status)) ?? {};
    this.agents.add(step, work, calls);
    const { status, file: _file, line: _line, text: _text, ...findings } = result;
    const { reason = "", expected, actual, candidates, hint } = walked.failure ?? {};
    const problem = walked.failure && { reason, expected, actual, candidates, hint };
    return { status: status === "warning" ? status : walked.status, findings, problem };
  }

  async save(passed: boolean): Promise<Pick<BrowserResult, "recording" | "notes">> {
    const { bases, history } = this.setting;
    const outcome = { passed, lines: this.#results, steps: this.#events, hasClosedRoots: history.hasClosedRoots };
    const recording = await this.#recorder?.save(this.#spec, bases, outcome);
    return { recording, notes: [...new Set(this.#recorder?.notes)] };
  }

  /** Each line's agent numbers its screenshots from 1. */
  #keepPicture(judgement: Judgement, index: number): void {
    const { session } = this.handles;
    const kept = `execute_live/judged-${index + 1}.png`;
    copyFileSync(session.file(judgement.screenshotPath), session.file(kept));
    judgement.screenshotPath = kept;
  }
}
