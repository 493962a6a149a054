// Listens to what a person does in the page, has a line written for it, and offers checks.
import { bundles } from "zibby:embedded";
import type { Frame } from "playwright-core";
import { raceDeadline } from "../../../base/race-deadline";
import type { Browsing } from "../../../browser/browsing";
import type { LiveDraft } from "../../../suite/live-draft/live-draft";
import { spellerFor } from "../../../suite/live-draft/page-names";
import type { Input } from "../commands";
import type { EditorState } from "../views";
import { Gesture, type GestureOf, type HandScope, type Mode } from "./gestures";
import { LineWriter, type Sheet } from "./line-writer";
import { checksOfChange, checksOfElement } from "./offered-checks";
import { spotOf } from "./wording";

/** A page that hangs or shows a native dialog does not answer. */
const PATIENCE_MS = 5_000;

/** A click waits this long for a second one. */
const DOUBLE_CLICK_MS = 300;

export class Recorder {
  isRecording = false;
  isPointing = false;
  #checks: string[] = [];
  /** Resolves when every gesture so far has its line. */
  #settled: Promise<void> = Promise.resolve();
  #isRunning = false;
  /** A native dialog was left open by the last line, so its answer is the person's. */
  #isAsked = false;
  #before?: { action?: object; url: string };
  #firstClick?: { click: GestureOf<"click">; frame: Frame; timer: ReturnType<typeof setTimeout> };
  readonly #writer: LineWriter;
  readonly #listening = new WeakMap<Browsing, Promise<unknown>>();

  constructor(
    private readonly draft: LiveDraft,
    private readonly sheet: Sheet,
  ) {
    this.#writer = new LineWriter(draft, sheet);
  }

  get state(): EditorState["recorder"] {
    const { isRecording, isPointing } = this;
    return { isRecording, isPointing, checks: this.#checks, wantsFile: this.#writer.wantsFile };
  }

  get #mode(): Mode {
    if (this.#isRunning) return "off";
    return this.isPointing ? "point" : this.isRecording ? "record" : "off";
  }

  get #browsings(): Browsing[] {
    return this.draft.live?.people.all.map(({ browsing }) => browsing) ?? [];
  }

  async set(wish: Partial<Pick<Recorder, "isRecording" | "isPointing">>): Promise<void> {
    await this.catchUp();
    Object.assign(this, wish);
    await this.#tellPages();
  }

  /** Gives what is being typed, or has just been clicked, its line. */
  async catchUp(): Promise<void> {
    await this.#inFrames((frame) => frame.evaluate(() => (window as unknown as HandScope).zibbyHand?.endTyping()));
    this.#endClick();
    await this.#settled;
  }

  /** Waits until an input of the editor's may go to the page. A move that could close a clicked menu never may. */
  async admits(input: Input): Promise<boolean> {
    if (this.#firstClick && input.is === "move") return false;
    if ("clickCount" in input && input.clickCount === 2) clearTimeout(this.#firstClick?.timer);
    else this.#endClick();
    await this.#settled;
    return true;
  }

  async addCheck(line: string): Promise<void> {
    if (!this.#checks.includes(line)) return;
    this.#offer(this.#checks.filter((other) => other !== line));
    await this.catchUp();
    await this.sheet.addAndRun(line);
  }

  /** With no file, the person has thought better of it. */
  upload(file?: string): void {
    this.#inTurn(() => this.#writer.upload(file));
  }

  /** The mouse and keyboard of a line must get through. */
  async beforeRun(): Promise<void> {
    const context = this.draft.live?.context;
    this.#before = context && { action: context.history.lastAction, url: context.browsing.page.url() };
    [this.#isRunning, this.#isAsked] = [true, false];
    await this.#tellPages();
  }

  async afterRun(): Promise<void> {
    const context = this.draft.live?.context;
    [this.#isRunning, this.#isAsked] = [false, context?.browsing.question !== undefined];
    await this.#tellPages();
    const action = context?.history.lastAction;
    if (action === this.#before?.action) return;
    this.#checks = [];
    // Only where the action was the last thing that ran, and nobody waits for it.
    if (context && context.history.held.size === 0)
      void checksOfChange(context, this.#before?.url ?? "", spellerFor(context, this.draft.secrets)).then(
        (checks) => context.history.lastAction === action && this.#offer(checks),
        () => {},
      );
  }

  #offer(checks: string[]): void {
    this.#checks = checks;
    this.sheet.redraw();
  }

  async #inFrames(work: (frame: Frame) => Promise<unknown>): Promise<void> {
    for (const browsing of this.#browsings.filter((one) => this.#listening.has(one))) {
      const frames = browsing.context.pages().flatMap((page) => page.frames().filter((frame) => frame.url() !== ""));
      const done = Promise.allSettled(frames.map(work));
      if (!browsing.question) await raceDeadline(done, PATIENCE_MS).catch(() => {});
    }
  }

  /** A page that nobody records or points in gets none of this. */
  async #tellPages(): Promise<void> {
    const mode = this.#mode;
    for (const browsing of mode === "off" ? [] : this.#browsings) {
      const { context } = browsing;
      const listen = async (): Promise<void> => {
        await context.exposeBinding("zibbyGesture", ({ frame }, gesture: unknown) => this.#hear(gesture, frame));
        await context.addInitScript(bundles.hand);
      };
      if (!this.#listening.has(browsing)) this.#listening.set(browsing, listen());
      await raceDeadline(this.#listening.get(browsing) as Promise<unknown>, PATIENCE_MS).catch(() => {});
    }
    const setting = `window.zibbyHand?.setMode("${mode}")`;
    await this.#inFrames((frame) => frame.evaluate(mode === "off" ? setting : `${bundles.hand};${setting}`));
  }

  #hear(told: unknown, frame: Frame): Mode {
    const { data: gesture } = Gesture.safeParse(told);
    // What was typed is told as the focus leaves, which may be just as a line begins.
    const isWanted = gesture?.is === "point" ? this.#mode === "point" : this.isRecording;
    if (gesture && isWanted && gesture.is !== "ready") this.#pairClicks(gesture, frame);
    return this.#mode;
  }

  #pairClicks(gesture: Gesture, frame: Frame): void {
    const first = this.#firstClick;
    const isSecond = gesture.is === "click" && gesture.how === "double";
    if (isSecond && first?.click.element === gesture.element) first.click.how = "double";
    this.#endClick();
    if (isSecond && first?.click.how) return;
    if (gesture.is !== "click" || (gesture.how && !isSecond)) {
      this.#inTurn(() => this.#take(gesture, frame));
      return;
    }
    // A second click that comes after the first has had its line is a click of its own.
    const timer = setTimeout(() => this.#endClick(), DOUBLE_CLICK_MS);
    this.#firstClick = { click: { ...gesture, how: undefined }, frame, timer };
  }

  #endClick(): void {
    const first = this.#firstClick;
    if (!first) return;
    this.#firstClick = undefined;
    clearTimeout(first.timer);
    this.#inTurn(() => this.#take(first.click, first.frame));
  }

  #inTurn(work: () => Promise<void>): void {
    this.#settled = this.#settled.then(work).catch((error) => this.sheet.complain(error));
  }

  async #take(gesture: Gesture, frame: Frame): Promise<void> {
    const writer = this.#writer;
    // They are about the page before this action.
    if (gesture.is === "click" || gesture.is === "drag" || gesture.is === "key") this.#offer([]);
    switch (gesture.is) {
      case "click":
        return writer.click(gesture, frame);
      case "drag":
        return writer.drag(gesture, frame);
      case "aimless":
        return writer.refuse(gesture);
      case "key":
        return writer.key(gesture, frame);
      case "focus":
        return writer.nameField(gesture, frame).catch(() => {});
      case "visit":
        return writer.visit(gesture, frame);
      case "enter":
        return writer.enter(gesture);
      case "answer":
        return this.#answer(gesture);
      case "point":
        return this.#point(gesture, frame);
    }
  }

  #answer(gesture: GestureOf<"answer">): void {
    if (!this.#isAsked) return;
    this.#isAsked = false;
    this.#writer.answer(gesture);
    // The click's effect comes only now.
    if (this.#before) this.#before.action = undefined;
    void this.afterRun();
  }

  async #point({ element }: GestureOf<"point">, frame: Frame): Promise<void> {
    const { live, secrets } = this.draft;
    if (!live) return;
    const spot = await spotOf(element, frame);
    const checks = await checksOfElement(spot, spot.text, live.context, spellerFor(live.context, secrets));
    this.isPointing = false;
    await this.#tellPages();
    this.#offer(checks.filter((line) => !this.#writer.holdsSecret(line)));
    if (this.#checks.length === 0)
      this.sheet.tell({ tone: "info", message: "No check fits that.", hint: "Point at a text, a field or a button." });
  }
}
