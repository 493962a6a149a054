// Memory's part in a run. It never throws: a fault costs one warning, and the tests go on without.

import { addAbortListener } from "node:events";
import { withRemedy } from "../base/errors";
import type { Project } from "../base/project/project";
import type { StepContext } from "../browser/steps/step-driver";
import type { RunReport } from "../model/report";
import type { Test } from "../model/test";
import { failsStrict } from "../model/verdict";
import type { Handles } from "../runner/handles";
import type { MemoryPlugin } from "../runner/memory-plugin";
import { sessionRows } from "./learn/session-rows";
import { Memory } from "./memory";
import { Recall } from "./recall/recall";
import { readRemote } from "./sync/settings";
import { pull, push } from "./sync/sync";
import { MemorySkill } from "./tools/skill";

/** After a signal, rows that are not committed by then wait for the next run. */
const GRACE_MS = 3_000;

export type RunMemoryOptions = { offline?: boolean; interrupt: AbortSignal; warn(text: string): void };

/** A round's commit. It is pushed only if a test passed, and `--strict` had nothing against that test. */
export function commitOf(
  { runId, status, shard, tests }: RunReport,
  strict?: boolean,
): { message: string; isPushed: boolean } {
  const counts = [...Map.groupBy(tests, (test) => test.status)].map(([word, { length }]) => `${length} ${word}`);
  const name = `${runId}${shard ? `, shard ${shard.index}/${shard.total}` : ""}`;
  return {
    message: `Run ${name} (${status}): ${counts.join(", ") || "no test"}`,
    isPushed: tests.some((test) => test.status === "passed" && !(strict && failsStrict(test))),
  };
}

export class RunMemory implements MemoryPlugin, AsyncDisposable {
  readonly #memory: Promise<Memory | undefined>;
  /** Opening, pulling, committing and pushing, one after the other and beside the tests. */
  #work: Promise<unknown>;
  #canPush = false;
  #insights = { hasInsight: false };

  constructor(
    private readonly project: Project,
    private readonly options: RunMemoryOptions,
  ) {
    const { root, env } = project;
    this.#memory = Memory.open({ root, env, warn: options.warn }, { create: true }).catch((error) => {
      return void options.warn(`This run goes without memory. ${withRemedy(error)}`);
    });
    this.#work = this.#memory;
  }

  /** Starts the pull, and does not wait for it. */
  beginRound(): void {
    this.#insights = { hasInsight: false };
    this.#enqueue(async (memory) => {
      // A remote that failed once would only cost a second wait and a second warning.
      this.#canPush = false;
      await memory.refresh();
      if (this.options.offline) return;
      if (this.project.config.memorySync.remote && !readRemote(memory.paths.folder))
        memory.warn("Memory is not shared, though memorySync.remote is set. To connect it, run: zibby memory init");
      await pull(memory, { env: this.project.env });
      this.#canPush = true;
    });
  }

  async ready(): Promise<void> {
    await this.#unlessInterrupted(this.#work, 0);
  }

  forTest(test: Test, context: StepContext, handles: Handles): MemorySkill {
    const recall = new Recall(this.#memory, test, context, handles);
    return new MemorySkill(recall, handles.session.secrets, () => context.browsing.page.url(), this.#insights);
  }

  /** Puts a finished session into the mirror. */
  learn(sessionPath: string): void {
    const learning = this.#with((memory) => {
      const { shared, local } = sessionRows(sessionPath, this.project.config.memory);
      memory.add(local, { local: true });
      memory.add(shared);
    });
    // A first run does not wait for its repository to be made.
    this.#work = Promise.all([this.#work, learning]);
  }

  /** Starts the round's one commit, and its push. */
  endRound(report: RunReport, strict?: boolean): void {
    const { env } = this.project;
    const { message, isPushed } = commitOf(report, strict);
    // A push commits first, which saves a start of Dolt. Where it did, nothing is left for the commit below.
    this.#enqueue(
      (memory) =>
        isPushed && this.#canPush && !this.options.interrupt.aborted && push(memory, { env, commit: message }),
    );
    this.#enqueue((memory) => memory.commit(message));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const closing = this.#work.then(() => this.#with((memory) => memory.close()));
    await this.#unlessInterrupted(closing, GRACE_MS);
  }

  #enqueue(job: (memory: Memory) => unknown): void {
    this.#work = this.#work.then(() => this.#with(job));
  }

  async #with(job: (memory: Memory) => unknown): Promise<void> {
    const memory = await this.#memory;
    if (memory) await Promise.try(job, memory).catch((error) => memory.warn(error));
  }

  async #unlessInterrupted(work: Promise<unknown>, graceMs: number): Promise<void> {
    const { interrupt } = this.options;
    const stop = Promise.withResolvers<void>();
    using _ = addAbortListener(interrupt, () => setTimeout(stop.resolve, graceMs).unref());
    await Promise.race([work, stop.promise]);
  }
}
