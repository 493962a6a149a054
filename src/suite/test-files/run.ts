// A test file in its session: requirements, setup, steps and teardown.

import type { BrowserResult } from "../../model/results";
import { Test } from "../../model/test";
import { stopSignal } from "../../runner/execute-live";
import type { Handles } from "../../runner/handles";
import { skipped } from "../../runner/walk";
import { FILES, type SessionInfo } from "../../sessions/session";
import { findBash } from "./bash";
import { type Closed, TestBrowser } from "./browser/test-browser";
import { failureFrom, faultAt, shown } from "./fault";
import { maskAll } from "./mask";
import type { FileTest } from "./model";
import { firstLack } from "./requirements";
import { Sequence } from "./sequence";
import { fill } from "./text";
import { baseUrlOf, givenValues, Workspace } from "./workspace";

type Ending = Pick<BrowserResult, "status" | "reason" | "failure"> & Partial<Pick<BrowserResult, "lines" | "notes">>;

const NO_BROWSER: Closed = { steps: [], notes: [], dialogs: [], variables: [], hasClosedRoots: false };

export class FileRun {
  /** What its session.json has in place of a spec's. */
  readonly info: Pick<SessionInfo, "kind" | "test">;
  #browser?: TestBrowser;

  /** From here on, the session masks every secret that the test can see. */
  constructor(
    private readonly test: FileTest,
    private readonly handles: Handles,
  ) {
    maskAll(test, givenValues(handles), handles);
    this.info = { kind: "file", test: Test.parse(test) };
  }

  async run(): Promise<BrowserResult> {
    const { project, session } = this.handles;
    const started = Date.now();
    const ending = await this.#play().catch(
      (error): Ending => ({ status: "error", failure: shown(failureFrom(error), project.root) }),
    );
    const durationMs = Date.now() - started;
    const { status, lines = this.test.lines.map(skipped) } = ending;
    const closed = (await this.#browser?.close(status === "inactive" ? "passed" : status)) ?? NO_BROWSER;
    const passed = status === "passed";
    const details = lines.flatMap(({ checks = [] }) =>
      checks.map((check) => ({ assertion: check.description, passed: check.passed })),
    );
    const notes = [...(ending.notes ?? []), ...closed.notes];
    const result = session.redact({ ...closed, ...ending, passed, success: passed, lines, details, notes, durationMs });
    session.redactFolder(FILES.artifacts);
    session.write(FILES.result("execute_live"), result);
    return result;
  }

  async #play(): Promise<Ending> {
    const { test, handles } = this;
    const { fault, requires } = test.program;
    if (fault) return { status: "error", failure: fault };
    await using workspace = new Workspace(handles);
    using signal = stopSignal(handles);
    const reason = await firstLack(requires, { handles, workspace, browser: () => this.#open(), signal });
    if (reason) return { status: "inactive", reason };
    this.#assertReady();
    const sequence = new Sequence(test, await this.#open(), workspace, handles);
    signal.throwIfAborted();
    return await sequence.run(signal);
  }

  async #open(): Promise<TestBrowser> {
    this.#browser ??= await TestBrowser.open(this.info.test, this.handles);
    return this.#browser;
  }

  /** Finds what would stop the test half-way, before it has changed anything in the app. */
  #assertReady(): void {
    const { steps } = this.test.program;
    if (steps.some(({ kind }) => kind === "shell")) findBash(this.handles.project.env);
    for (const { body, place } of steps) {
      try {
        fill(body, baseUrlOf(this.handles));
      } catch (error) {
        throw faultAt(place, error);
      }
    }
  }
}
