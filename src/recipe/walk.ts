// Walks a test's lines. The verdict comes from here alone.
import { dirname, resolve } from "node:path";
import { type Problem, Unmet, undecided } from "../browser/unmet";
import { explain } from "../errors";
import { readTest } from "../rules/rules";
import { suggestWording } from "../rules/suggest";
import type { By, Event, Verdict } from "../session/events";
import { FILES } from "../session/session";
import { INLINE, type Line, type Test } from "../spec/model";
import { perform } from "../steps/perform";
import type { Setting } from "../steps/stage";
import { describeStep, type Step } from "../steps/step";
import type { Handles } from "./handles";
import type { Resolver, Turn } from "./resolvers";
import type { Failure, LineResult } from "./schemas";

export type Walked = { status: Verdict; lines: LineResult[]; events: Event[]; failure?: Failure };

export function outcomeOf(error: unknown): { status: Verdict; problem: Problem } {
  if (error instanceof Unmet) return error;
  if (process.env.ZIBBY_DEBUG === "1") console.error(error);
  const { message, hint } = explain(error);
  return { status: "error", problem: { reason: message, hint } };
}

export function skipped({ file, line, text }: Line): LineResult {
  return { file, line, text, status: "skipped", by: null, healed: false };
}

function notUnderstood({ text, section }: Line): Unmet {
  const hint =
    section === "precondition"
      ? "Write it as steps, or map its wording to a spec under preconditions in .zibby.config.mjs."
      : `They read wordings such as: ${suggestWording(text)}`;
  return undecided("The built-in rules cannot read this line.", { hint });
}

export class Walk {
  readonly #events: Event[] = [];

  constructor(
    private readonly setting: Omit<Setting, "folders">,
    private readonly resolvers: Resolver[],
    private readonly handles: Handles,
    private readonly clockStart: number,
  ) {}

  async through(test: Test): Promise<Walked> {
    const { session, listener } = this.handles;
    const lines = test.lines.map(skipped);
    for (const [index, pending] of readTest(test).entries()) {
      const [line, result] = [test.lines[index] as Line, lines[index] as LineResult];
      listener.lineStarted(session.redact(line));
      const outcome = await this.#settle(line, index, pending, result).then(() => undefined, outcomeOf);
      const warnings = this.#events.flatMap((event) => (event.index === index && event.performed?.warning) || []);
      Object.assign(
        result,
        { status: outcome?.status ?? (warnings.length ? "warning" : "passed") },
        warnings.length > 0 && { warnings },
      );
      listener.lineEnded(session.redact(result));
      if (outcome)
        return {
          status: outcome.status,
          lines,
          events: this.#events,
          failure: { file: line.file, line: line.line, text: line.text, ...outcome.problem },
        };
    }
    return { status: "passed", lines, events: this.#events };
  }

  async #settle(line: Line, index: number, pending: Step[] | undefined, result: LineResult): Promise<void> {
    const { tracing } = this.setting.scene.context;
    let unmet: Unmet | undefined;
    this.setting.scene.assertAlive();
    await tracing.group(line.text).catch(() => {});
    try {
      for (const { by, settle } of this.resolvers) {
        const turn: Turn = {
          line,
          pending,
          unmet,
          perform: async (step) => {
            result.by = by;
            if (this.#events.length === 0 && step.kind !== "open")
              await this.#perform({ kind: "open", address: [] }, line, index, by);
            await this.#perform(step, line, index, by);
          },
        };
        try {
          if (await settle(turn)) return;
        } catch (error) {
          if (!(error instanceof Unmet && error.options.handOn)) throw error;
          unmet = error;
        }
      }
      throw unmet ?? notUnderstood(line);
    } finally {
      tracing.groupEnd().catch(() => {});
    }
  }

  async #perform(step: Step, { file, line }: Line, index: number, by: By): Promise<void> {
    const { root } = this.setting;
    const timestamp = Date.now();
    const log = (outcome: Pick<Event, "status" | "performed" | "problem">): void => {
      const event = {
        timestamp,
        at: timestamp - this.clockStart,
        duration: Date.now() - timestamp,
        index,
        file,
        line,
        by,
        step,
        description: describeStep(step),
        ...outcome,
      };
      this.#events.push(event);
      this.handles.session.appendLine(FILES.liveEvents, event);
    };
    const folders = [file === INLINE ? process.cwd() : dirname(resolve(root, file)), root];
    const performed = await this.setting.scene
      .untilStopped(perform(step, { ...this.setting, folders }))
      .catch((thrown) => {
        // A call that a crash or a stop cut short fails with a message of its own, which hides the cause.
        const error = thrown instanceof Unmet ? thrown : (this.setting.scene.fault() ?? thrown);
        const { status, problem } = outcomeOf(error);
        log({ status, problem });
        throw error;
      });
    log({ status: "passed", performed });
  }
}
