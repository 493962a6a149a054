import { bundles } from "zibby:embedded";
import type { BrowserContext, Dialog, Download, Page, Response } from "playwright-core";
import { ZibbyError } from "../base/errors";
import type { Config } from "../base/project/config";
import { raceAbort } from "../base/race-deadline";
import type { Performed } from "../model/performed";
import { failed, final, undecided } from "../model/unmet";
import type { Secrets } from "../sessions/secrets";
import { ask } from "./find";
import { PageLog } from "./page-log";
import type { PassingTexts } from "./passing-texts";
import { answerFilePickers } from "./portable/answer-file-pickers";
import { ownClipboard } from "./portable/own-clipboard";
import { shownText } from "./portable/shown-text";
import type { Activity } from "./portable/watch-activity";
import { type Answers, watchAnswers } from "./portable/watch-answers";
import type { Notices } from "./portable/watch-notices";
import type { Requests } from "./portable/watch-requests";
import { Tabs } from "./tabs";
import { unlogged } from "./unlogged";
import { CredentialWatch } from "./watch-credentials";

export type BrowsingOptions = {
  timeouts: Config["timeouts"];
  signal?: AbortSignal;
  onFront?(page: Page): void;
  onRequest?(url: string): void;
  /** Told of the credentials that pass, and of what password fields hold. */
  secrets?: Secrets;
};

/** An alert is accepted at once, but counts as answered only when a step says so. */
export type DialogSeen = { type: string; message: string; isAnswered?: boolean };

/** What has come up since the last action began. */
type Recent = { dialogs: DialogSeen[]; downloads: Download[]; tabs: Page[] };

/** How long a request is awaited, and how long the page may take to show its answer. */
export function answerTimes({ navigation, quiet }: Config["timeouts"]): { patience: number; quiet: number } {
  return { patience: Math.min(10_000, navigation), quiet };
}

/** A test's browser context and all that is watched in it. */
export class Browsing {
  readonly tabs: Tabs;
  readonly log: PageLog;
  readonly credentials: CredentialWatch;
  /** Those that the page has used, which its script then needs too. */
  readonly standIns: Pick<Performed, "usedClipboard" | "usedFilePicker"> = {};
  readonly dialogsSeen: DialogSeen[] = [];
  recent: Recent = { dialogs: [], downloads: [], tabs: [] };
  /** A confirm or prompt that waits for a step to answer it. The page is frozen meanwhile. */
  question?: Dialog;
  /** Kept once an agent may be needed. */
  passingTexts?: PassingTexts;
  isTraced = false;
  /** When a page was last given a turn to run what it had put off, if nothing has been done to it since. */
  turn?: { page: Page; at: number };
  readonly #changes = new Map<Page, Promise<unknown>>();
  #interrupts = new Set<() => void>();
  #crashed = false;
  readonly #closed = new AbortController();
  /** Pages that have yet to answer a look that ran out of time. The next look would only wait as long again. */
  readonly #hung = new Map<Page, unknown>();

  static async open(context: BrowserContext, options: BrowsingOptions): Promise<Browsing> {
    // The probe comes first, to take the browser's own timers.
    await context.addInitScript(bundles.probe as string);
    // Functions that are exposed all at once would have each document run Playwright's script for them twice.
    await context.exposeFunction("zibbyPassword", (value: unknown): void => {
      // A code may be spread over fields of one digit each.
      if (typeof value === "string" && value.length > 2) browsing.options.secrets?.addPassword(value);
    });
    const [answers] = await Promise.all([
      watchAnswers(context, answerTimes(options.timeouts)),
      ownClipboard(context, () => Object.assign(browsing.standIns, { usedClipboard: true })),
      answerFilePickers(context, () => Object.assign(browsing.standIns, { usedFilePicker: true })),
    ]);
    const browsing = new Browsing(context, answers, options);
    await context.newPage();
    return browsing;
  }

  private constructor(
    readonly context: BrowserContext,
    readonly answers: Answers,
    public options: BrowsingOptions,
  ) {
    this.tabs = new Tabs(context, (page) => this.options.onFront?.(page));
    this.credentials = new CredentialWatch(context, (found) => this.options.secrets?.addCredentials(found));
    this.log = new PageLog(context, (url) => this.options.onRequest?.(url));
    context.on("close", () => this.#closed.abort());
    context.on("dialog", (dialog) => this.#onDialog(dialog));
    context.on("page", (page) => {
      this.recent.tabs.push(page);
      page.on("download", (download) => this.recent.downloads.push(download));
      page.on("crash", () => {
        this.#crashed = true;
        this.#interrupt();
      });
    });
    this.handTo(options);
  }

  /** For a context that was opened before its test began. */
  handTo(options: BrowsingOptions): void {
    this.options = options;
    // A combined signal is never collected while it has a listener, and would keep the whole test in memory.
    options.signal?.addEventListener("abort", () => this.#interrupt(), { once: true, signal: this.#closed.signal });
  }

  get page(): Page {
    return this.tabs.front;
  }

  get activity(): Activity {
    return this.answers.activity;
  }

  get requests(): Requests {
    return this.answers.activity.requests;
  }

  get notices(): Notices {
    return this.answers.notices;
  }

  /** The answer that brought the page in front. */
  get document(): Response | undefined {
    return this.requests.documentOf(this.page);
  }

  get isBusy(): boolean {
    return this.requests.isNavigating() || this.requests.isBusy();
  }

  /** Starts the logs afresh, so that later checks see only what the coming action brings. */
  async beginAction(): Promise<void> {
    await this.read(() => this.answers.begin(this.page)).catch(() => this.assertUsable());
    await this.read(async () => this.passingTexts?.restart(this.page)).catch(() => this.assertUsable());
    this.recent = { dialogs: [], downloads: [], tabs: [] };
    this.log.troubles.begin();
  }

  /** Throws if the run was stopped, the browser is gone, or a question blocks the page. */
  assertUsable(): void {
    this.assertAlive();
    if (!this.question) return;
    const hint = `Answer it first: ${this.question.type() === "prompt" ? 'Type "…" in the prompt' : "Accept the dialog"}, or Dismiss the dialog.`;
    throw final(undecided(`A native dialog is open, and no line answers it: "${this.question.message()}"`, { hint }));
  }

  assertAlive(): void {
    const fault = this.fault();
    if (fault) throw fault;
  }

  /** Why nothing more can be done here, if that is so. */
  fault(): unknown {
    if (this.options.signal?.aborted) return this.options.signal.reason;
    // A browser that dies closes its tabs a moment before it is known to be gone.
    if (!this.#crashed && this.context.browser()?.isConnected() && this.tabs.open.length > 0) return;
    const hint = "Run the test again. If it keeps happening, check free memory and run: zibby doctor";
    return new ZibbyError(`The ${this.#crashed ? "page crashed" : "browser crashed or was closed"}.`, hint);
  }

  /** Waits for work on the page, or until a question, a crash or a stop cuts it short; then it gives `undefined`. */
  async race<Result>(work: Promise<Result>): Promise<{ result: Result } | undefined> {
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const interrupt = (): void => resolve(undefined);
    const { navigation, step } = this.options.timeouts;
    using _ = setTimeout(
      () => reject(final(failed(`The page did not respond for ${(navigation + step) / 1000} s.`))),
      navigation + step,
    );
    this.#interrupts.add(interrupt);
    try {
      return await Promise.race([work.then((result) => ({ result })), promise]);
    } finally {
      this.#interrupts.delete(interrupt);
    }
  }

  /** Ends with the test's time limit at the latest, even if the browser never answers. */
  untilStopped<Result>(work: Promise<Result>): Promise<Result> {
    return raceAbort(work, this.options.signal);
  }

  /** Waits until the page in front or one of its requests changes, for `longest` milliseconds at most. */
  async nextChange(longest: number): Promise<void> {
    const { page } = this;
    if (!this.#changes.has(page)) {
      const change = this.unlogged(async () => ask(page.mainFrame(), "nextChange")).catch(() => {});
      this.#changes.set(
        page,
        change.finally(() => this.#changes.delete(page)),
      );
    }
    await Promise.race([this.#changes.get(page), this.requests.nextChange(longest)]);
  }

  /** Leaves no mark in the trace, where looks would bury the actions. */
  unlogged<Result>(work: () => Promise<Result>): Promise<Result> {
    return unlogged(this.context, work);
  }

  /** Has the trace keep the page as it is now, where no call of the mouse or the keyboard does. */
  async showInTrace(): Promise<void> {
    if (this.isTraced) await this.page.evaluate("// The page after the action").catch(() => {});
  }

  /** Looks at the page, unless something keeps it from answering. */
  async read<Result>(look: () => Promise<Result>): Promise<Result> {
    this.assertUsable();
    const { page } = this;
    if (this.#hung.has(page)) throw this.#hung.get(page);
    let isAnswered = false;
    const looking = this.unlogged(look).finally(() => {
      isAnswered = true;
      this.#hung.delete(page);
    });
    const finished = await this.race(looking).catch((error) => {
      if (!isAnswered) this.#hung.set(page, error);
      throw error;
    });
    if (!finished) this.assertUsable();
    return finished?.result as Result;
  }

  /** What a person sees of the page in front. */
  text(): Promise<string> {
    return this.read(() => shownText(this.page));
  }

  #onDialog(dialog: Dialog): void {
    const seen = { type: dialog.type(), message: dialog.message() };
    this.recent.dialogs.push(seen);
    this.dialogsSeen.push(seen);
    if (seen.type === "alert" || seen.type === "beforeunload") {
      dialog.accept().catch(() => {});
    } else {
      this.question = dialog;
      this.#interrupt();
    }
  }

  #interrupt(): void {
    for (const interrupt of this.#interrupts) interrupt();
  }
}
