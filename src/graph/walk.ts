// One run's way through a checked graph.
import { messageOf, ZibbyError } from "../base/errors";
import { blame } from "../base/thrown";
import type { Checkpoint, LogEntry } from "./checkpoint";
import type { GraphNode } from "./definition";
import type { Edges } from "./edges";
import { log } from "./logger";
import { type Middleware, throughMiddleware } from "./middleware";
import { type NodeResult, runNode } from "./node";
import { noteError, type RunScope } from "./scope";
import { AS_ONE_WRITER, type StateValues, valueAt } from "./state";
import { type Task, TaskQueue } from "./task-queue";

export interface Plan {
  nodes: Map<string, GraphNode>;
  edges: Edges;
  entry: string;
  middleware: Middleware[];
  skillMiddleware: Map<string, Middleware>;
  resume?: Checkpoint;
  onCheckpoint?(checkpoint: Checkpoint): unknown;
}

export interface RunResult<Outputs = unknown> {
  /** No node broke. It says nothing of what the nodes found. */
  success: true;
  state: StateValues & Outputs;
  executionLog: LogEntry[];
  stoppedExternally?: true;
}

type Visit = { node: string; entry?: LogEntry; successors: string[] };

export class Walk {
  readonly #queue: TaskQueue;
  readonly #visits: Visit[] = [];
  readonly #faults: unknown[] = [];
  #executions: number;
  #saving = Promise.resolve();

  constructor(
    private readonly plan: Plan,
    private readonly scope: RunScope,
  ) {
    this.#queue = this.#firstQueue();
    this.#executions = plan.resume?.executionLog.length ?? 0;
  }

  /** After a fault or a stop nothing more starts, and what is under way is waited for, so that its work is kept. */
  async run(): Promise<RunResult> {
    const { state, signal, limits, jobs } = this.scope;
    const running = new Set<Promise<unknown>>();
    await this.#save();
    for (;;) {
      while (running.size < limits.concurrency && this.#faults.length === 0 && !signal.aborted) {
        const task = this.#queue.start();
        if (!task) break;
        const step: Promise<unknown> = this.#step(task).finally(() => running.delete(step));
        running.add(step);
      }
      if (running.size === 0) break;
      await Promise.race(running);
    }
    if (jobs.length > 0) await Promise.all(jobs).then(() => this.#save());

    if (this.#faults.length > 0) throw this.#faults[0];
    const executionLog = this.#log();
    return { success: true, state: state.getAll(), executionLog, ...(signal.aborted && { stoppedExternally: true }) };
  }

  async #step(task: Task): Promise<void> {
    const { state, signal } = this.scope;
    const visit: Visit = { node: task.node, successors: [] };
    this.#visits.push(visit);
    try {
      if (!task.done) await this.#execute(task, visit);
      if (!signal.aborted) {
        visit.successors = await this.plan.edges.follow(task.node, state.getAll(), [...this.plan.nodes.keys()]);
        this.#queue.complete(task, visit.successors);
      }
    } catch (error) {
      blame(error, this.plan.nodes.get(task.node)?.declaration);
      log("error", messageOf(error));
      // The run rejects with its first fault. The others are not lost.
      if (this.#faults.push(error) > 1) noteError(this.scope, { node: task.node, error: messageOf(error) });
    }
    await this.#save();
  }

  async #execute(task: Task, visit: Visit): Promise<void> {
    const { state, signal, limits } = this.scope;
    const { node } = task;
    if (this.#executions++ >= limits.recursionLimit) {
      throw new ZibbyError(
        `The graph reached its limit of ${limits.recursionLimit} node executions before '${node}'.`,
        "Check that each loop's route can end it, or raise config.recursionLimit.",
      );
    }
    log("debug", `Node '${node}' starts.`);
    const timestamp = new Date().toISOString();
    const started = performance.now();
    const result = await state[AS_ONE_WRITER](() => this.#throughMiddleware(task));

    if (result.success) {
      state.set(node, result.output);
      task.done = true;
      delete task.child;
      log("info", `Node '${node}' is done.`);
    } else if (signal.aborted) {
      // Throwing is how much code obeys a signal, so after a stop a failure is only noted.
      noteError(this.scope, { node, error: result.error });
    } else {
      // Not a ZibbyError, so that explain() looks through it to the cause and its remedy.
      const message = `Node '${node}' failed after ${result.attempts ?? 1} attempt(s): ${result.error}`;
      const code = valueAt(result.cause, "code");
      throw Object.assign(new Error(message, { cause: result.cause }), { node }, code !== undefined && { code });
    }
    visit.entry = { node, success: result.success, duration: Math.round(performance.now() - started), timestamp };
  }

  #throughMiddleware(task: Task): Promise<NodeResult> {
    const { nodes, middleware, skillMiddleware, onCheckpoint } = this.plan;
    const node = nodes.get(task.node) as GraphNode;
    const ofSkills = [...new Set(node.config.skills)].flatMap((id) => skillMiddleware.get(id) ?? []);
    const save = (child: Checkpoint): Promise<void> => {
      task.child = child;
      return this.#save();
    };
    const progress = { saved: task.child, save: onCheckpoint && save };
    return throughMiddleware([...middleware, ...ofSkills], node.name, this.scope.state, () =>
      runNode(node, this.scope, progress),
    );
  }

  /** One at a time, so that a slow write cannot land on top of a later one. */
  #save(): Promise<void> {
    const { onCheckpoint } = this.plan;
    if (!onCheckpoint) return this.#saving;
    const write = async (): Promise<void> => {
      await onCheckpoint({
        version: 1,
        state: this.scope.state.getAll(),
        pending: this.#queue.pending,
        executionLog: this.#log().filter(({ success }) => success),
      });
    };
    this.#saving = this.#saving.then(write).catch((error) => void this.#faults.push(error));
    return this.#saving;
  }

  /** The visits in the order in which one node at a time would have made them, whichever branch was quicker. */
  #log(): LogEntry[] {
    const queue = this.#firstQueue();
    const left = [...this.#visits];
    const ordered: Visit[] = [];
    for (let task = queue.start(); task; task = queue.start()) {
      const index = left.findIndex(({ node }) => node === task?.node);
      const [visit] = index < 0 ? [] : left.splice(index, 1);
      if (visit) ordered.push(visit);
      queue.complete(task, visit?.successors ?? []);
    }
    return [...(this.plan.resume?.executionLog ?? []), ...[...ordered, ...left].flatMap(({ entry }) => entry ?? [])];
  }

  #firstQueue(): TaskQueue {
    const { edges, nodes, entry, resume } = this.plan;
    return new TaskQueue(edges, [...nodes.keys()], entry, resume?.pending ?? [{ node: entry, from: [] }]);
  }
}
