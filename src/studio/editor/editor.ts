// The editor's state on the server: one spec's text, the live draft that tries its rows, and the page.
import { explain } from "../../base/errors";
import type { Project } from "../../base/project/project";
import type { Line, Test } from "../../model/test";
import { loadUnsaved } from "../../runner/load-specs";
import type { LiveDraft } from "../../suite/live-draft/live-draft";
import { rowOf } from "../../suite/live-draft/rows";
import type { Trial } from "../../suite/live-draft/trial";
import { withLine, withoutOpenItem } from "./changes";
import type { BodyOf, Command } from "./commands";
import { completionsFor } from "./completions";
import { LivePage } from "./live-page";
import { addTrial, type KeptMark, Marks } from "./marks";
import { Recorder } from "./recorder/recorder";
import { Revisions } from "./revisions";
import { RowRunner } from "./row-runner";
import type { SpecFile } from "./spec-file";
import type { Completions, EditorState, Notice } from "./views";

/** The page and the disk change by themselves, and are looked at this often. */
const LOOK_MS = 200;

type Commands = { [Name in Command]: (body: BodyOf<Name>) => unknown };
export type EditorOptions = Pick<EditorState, "isPaused">;

export class Editor implements Commands, AsyncDisposable {
  readonly revisions = new Revisions();
  readonly page: LivePage;
  /** Resolves when the person has closed it. */
  readonly closed: Promise<void>;
  readonly close: () => void;
  readonly #launch = crypto.randomUUID();
  readonly #marks: Marks;
  readonly #runner: RowRunner;
  readonly #recorder: Recorder;
  readonly #watching: Promise<void>;
  #notice?: Notice;
  #focus: EditorState["focus"];
  #cursor: number;
  /** Runs use the page one after another, and so do inputs. */
  #queue: Promise<void> = Promise.resolve();
  #inputs: Promise<void> = Promise.resolve();
  #runs = 0;
  #stop = new AbortController();
  #isOver = false;

  constructor(
    private readonly spec: SpecFile,
    readonly draft: LiveDraft,
    private readonly project: Project,
    private readonly options: EditorOptions,
  ) {
    ({ promise: this.closed, resolve: this.close } = Promise.withResolvers<void>());
    this.page = new LivePage(draft);
    this.#marks = new Marks(spec.text);
    this.#runner = new RowRunner(draft, this.#marks, () => this.revisions.advance());
    this.#recorder = new Recorder(draft, {
      addAndRun: (line, inPlaceOf) => this.#addAndRun(line, inPlaceOf),
      addDone: (line, meant) => {
        Object.assign(this.#marks.set(this.#insert(line), "passed"), { meant: meant ? [meant] : [], goesOn: true });
        this.#changed();
      },
      tell: (notice) => {
        this.#notice = notice;
        this.#changed();
      },
      complain: (error) => {
        this.#complain(error);
        this.#changed();
      },
      redraw: () => this.revisions.advance(),
    });
    this.#cursor = spec.text.split("\n").length;
    this.#focus = { row: this.#cursor, revision: this.revisions.current };
    this.#watching = this.#watch();
  }

  get state(): EditorState {
    const { file, text, saving } = this.spec;
    return {
      recorder: this.#recorder.state,
      ...{ launch: this.#launch, revision: this.revisions.current, file, text, saving, ...this.options },
      marks: this.#marks.all.map(({ source: _source, spot: _spot, ...mark }) => mark),
      ...{ isBusy: this.isBusy, notice: this.#notice, page: this.page.state, focus: this.#focus },
    };
  }

  /** Lines are running, so what happens in the page is not a person's doing. */
  get isBusy(): boolean {
    return this.#runs > 0;
  }

  /** What goes wrong is shown in the editor. */
  async command<Name extends Command>(name: Name, body: BodyOf<Name>): Promise<EditorState & { isTaken: boolean }> {
    const outcome = await Promise.try(() => (this as Commands)[name](body)).catch((error) => this.#complain(error));
    // The page looks after itself, and a mouse that moves must not redraw every tab.
    if (name !== "input" && name !== "cursor") this.#changed();
    return { ...this.state, isTaken: outcome !== false };
  }

  completions(): Promise<Completions> {
    return completionsFor(this.spec, this.draft, this.project);
  }

  /** Shows the verdicts of a test that ran elsewhere, on those of its lines that the text still has. */
  adopt(ran: Test, trials: Trial[]): void {
    try {
      const tests = this.#tests();
      this.#runner.current = Math.max(
        0,
        tests.findIndex(({ id }) => id === ran.id),
      );
      for (const trial of trials) {
        const line = tests[this.#runner.current]?.lines[trial.index];
        if (!line || line.text !== (ran.lines[trial.index] as Line).text) break;
        const row = rowOf(line);
        addTrial(this.#marks.at(row) ?? this.#marks.set(row, "pending"), trial, line.calledFrom && line.text);
        this.#moveTo(row);
      }
    } catch (error) {
      this.#complain(error);
    }
  }

  text({ file, base, text }: BodyOf<"text">): boolean {
    if (file !== this.spec.file || base !== this.spec.text) return false;
    this.#notice = undefined;
    this.spec.text = text;
    return true;
  }

  cursor({ row }: BodyOf<"cursor">): void {
    this.#cursor = row;
  }

  run({ row, how }: BodyOf<"run">): void {
    if (how !== "line") this.stop();
    // The page has had this row's effect once, whatever the row says now.
    if (how === "line" && this.#marks.at(row)?.goesOn) this.draft.isAstray = true;
    const mark = how === "line" ? this.#marks.set(row, "pending") : undefined;
    const { signal } = this.#stop;
    // What the recorder has to say of a password must outlast the click after it.
    if (this.#notice?.tone !== "info") this.#notice = undefined;
    this.#runs++;
    this.#queue = this.#queue.then(async () => {
      await this.#recorder.beforeRun();
      if (!signal.aborted) await this.#runRows(mark, row, how, signal).catch((error) => this.#complain(error));
      await this.#recorder.afterRun();
      this.#marks.remove((other) => other === mark);
      this.#runs--;
      this.#changed();
    });
  }

  stop(): void {
    this.#stop.abort();
    this.#stop = new AbortController();
  }

  async record(wish: BodyOf<"record">): Promise<void> {
    const { draft, project } = this;
    if (wish.isRecording && !this.page.state && !this.isBusy) {
      // The lines above the cursor bring the page to where the recording goes on.
      const hasLines = await Promise.try(() => this.#tests().length > 0).catch(() => false);
      const hasBaseUrl = draft.runContext.handles.settings.baseUrl ?? project.config.baseUrl;
      if (hasLines) this.run({ row: this.#cursor, how: "to" });
      else if (hasBaseUrl) void this.#addAndRun("Open /");
    }
    await this.#recorder.set(wish);
  }

  check({ line }: BodyOf<"check">): void {
    this.#recorder.addCheck(line).catch((error) => this.#complain(error));
  }

  upload({ file }: BodyOf<"upload">): void {
    this.#recorder.upload(file);
  }

  async save({ as }: BodyOf<"save">): Promise<void> {
    await this.#recorder.catchUp();
    this.#notice = undefined;
    if (this.spec.saving !== "saved") this.spec.text = withoutOpenItem(this.spec.text);
    if (as === undefined) this.spec.save();
    else this.spec.saveAs(as);
  }

  reload(): void {
    this.#notice = undefined;
    this.spec.reload();
  }

  /** While lines run an input is dropped, unless they are the recorder's: that person has only got ahead of it. */
  async input({ inputs }: BodyOf<"input">): Promise<void> {
    const recorder = this.#recorder;
    const isTold = recorder.isRecording || recorder.isPointing;
    if (this.isBusy && !isTold) return;
    if (!isTold && inputs.some(({ is }) => is !== "move" && is !== "wheel")) this.draft.isAstray = true;
    this.#inputs = this.#inputs.then(async () => {
      for (const input of inputs) {
        if (!(await recorder.admits(input))) continue;
        await this.#queue;
        await this.page.pass(input);
      }
    });
    await this.#inputs;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isOver = true;
    this.stop();
    await Promise.all([this.#queue, this.#inputs, this.#watching]);
    await this.page.stop();
    await this.draft[Symbol.asyncDispose]();
  }

  #tests(): Test[] {
    return loadUnsaved(this.spec.file, this.spec.text, this.project).tests();
  }

  /** A line that was edited or deleted while it waited has not been entered as it now reads. */
  async #runRows(
    mark: KeptMark | undefined,
    row: number,
    how: BodyOf<"run">["how"],
    signal: AbortSignal,
  ): Promise<void> {
    if (mark && (mark.isStale || !this.#marks.all.includes(mark))) return;
    const text = this.spec.text;
    const notice = await this.#runner.run(this.#tests(), mark?.row ?? row, how, signal);
    if (text === this.spec.text) this.#notice = notice ?? this.#notice;
  }

  /** Adds a line at the cursor, or in place of that one if it is there. It moves the cursor to it, and gives its row. */
  #insert(line: string, inPlaceOf?: string): number {
    const { text, row } = withLine(this.spec.text, this.#cursor, line, inPlaceOf);
    this.spec.text = text;
    this.#changed();
    this.#moveTo(row);
    return row;
  }

  async #addAndRun(line: string, inPlaceOf?: string): Promise<void> {
    this.run({ row: this.#insert(line, inPlaceOf), how: "line" });
    this.#changed();
    await this.#queue;
  }

  #moveTo(row: number): void {
    this.#cursor = row;
    this.revisions.advance();
    this.#focus = { row, revision: this.revisions.current };
  }

  #complain(error: unknown): void {
    const { message, hint } = explain(error);
    const notice = { tone: "bad" as const, message, hint };
    this.#notice = this.draft.secrets?.redactJson(notice) ?? notice;
  }

  #changed(): void {
    if (this.#marks.follow(this.spec.text).some(({ goesOn }) => goesOn)) this.draft.isAstray = true;
    this.revisions.advance();
  }

  async #watch(): Promise<void> {
    for (let shown = ""; !this.#isOver; await Bun.sleep(LOOK_MS)) {
      const atCursor = this.#marks.at(this.#cursor) ?? this.#marks.at(this.#cursor - 1);
      await this.page.follow(this.isBusy || atCursor?.isStale ? undefined : atCursor?.spot);
      const hasChanged = await Promise.try(() => this.spec.refresh()).catch(() => false);
      if (hasChanged && this.spec.saving === "unsaved")
        this.#notice = {
          tone: "info",
          message: "The file was changed on disk.",
          hint: "That change is here, beside yours.",
        };
      const page = JSON.stringify(this.page.state ?? null);
      if (hasChanged || page !== shown) this.#changed();
      shown = page;
    }
  }
}
