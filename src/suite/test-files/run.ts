// The body of a test file: requirements, setup, steps and teardown.

import type { BrowserResult } from "../../model/results";
import { Test } from "../../model/test";
import type { Handles } from "../../runner/handles";
import type { Body } from "../../runner/lifecycle";
import { type Finding, resultOf, stopSignal } from "../../runner/live-test";
import { skipped } from "../../runner/walk";
import { FILES } from "../../sessions/format";
import { findBash } from "./bash";
import { TestBrowser } from "./browser/test-browser";
import { errorAt, failureFrom, shown } from "./errors";
import { maskAll } from "./mask";
import type { FileTest } from "./model";
import { firstLack } from "./requirements";
import { Sequence } from "./sequence";
import { fill } from "./text";
import { baseUrlOf, givenValues, Workspace } from "./workspace";

type Found = Pick<Finding, "status"> & Partial<Finding>;

export class FileBody implements Body {
  readonly info: { kind: "file"; test: Test };
  #browser?: TestBrowser;

  /** From here on, the session masks every secret that the test can see. */
  constructor(
    private readonly test: FileTest,
    private readonly handles: Handles,
  ) {
    maskAll(test, givenValues(handles), handles);
    this.info = { kind: "file", test: Test.parse(test) };
  }

  async execute(): Promise<BrowserResult> {
    const { project, session } = this.handles;
    const started = Date.now();
    const found = await this.#run().catch(
      (error): Found => ({ status: "error", failure: shown(failureFrom(error), project.root) }),
    );
    const finding = { lines: this.test.lines.map(skipped), notes: [], ...found, durationMs: Date.now() - started };
    const closed = await this.#browser?.close(found.status === "inactive" ? "passed" : found.status);
    const result = session.redact(resultOf(finding, closed));
    session.redactFolder(FILES.artifacts);
    return result;
  }

  async #run(): Promise<Found> {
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
        throw errorAt(place, error);
      }
    }
  }
}
