import type { Edges } from "./edges";

/** A node that is due. */
export interface Task {
  node: string;
  /** The nodes that have arrived at it. */
  from: string[];
  /** It has run, and only its edges are left to follow. */
  done?: boolean;
  /** The checkpoint of a sub-graph that it has begun. */
  child?: unknown;
}

/**
 * The nodes that are due, depth first. A join is held back only while an edge into it can still be followed.
 * A node starts beside others only where that cannot change how often any node runs.
 */
export class TaskQueue {
  #tasks: Task[];
  readonly #started = new Set<Task>();
  /** The nodes that a route may reach without having said so in its labels. */
  readonly #undeclared: string[];
  readonly #followers: Map<string, Set<string>>;

  constructor(
    private readonly edges: Edges,
    private readonly nodes: string[],
    entry: string,
    tasks: Task[],
  ) {
    this.#tasks = structuredClone(tasks);
    this.#undeclared = edges.undeclared(entry);
    this.#followers = edges.followers(entry);
  }

  /** All that is not complete, started or not. */
  get pending(): Task[] {
    return structuredClone(this.#tasks);
  }

  /** Takes a task that may start now. With none under way, it gives nothing only when all is complete. */
  start(): Task | undefined {
    const due = this.#tasks.filter((task) => !this.#started.has(task));
    const task =
      due.find(({ done }) => done) ??
      (this.#started.size === 0 ? this.#first(due) : due.find((each) => this.#isIndependent(each)));
    if (task) this.#started.add(task);
    return task;
  }

  complete(task: Task, successors: string[]): void {
    const isMerged = (other: Task): boolean => !this.#started.has(other) && successors.includes(other.node);
    const reached = successors.map((node): Task => {
      const waiting = this.#tasks.find((other) => other.node === node && isMerged(other));
      return { node, from: [...new Set([...(waiting?.from ?? []), task.node])] };
    });
    // The successors go first, except for the branches that this one has only overtaken.
    const overtaken = this.#tasks
      .slice(0, this.#tasks.indexOf(task))
      .findLastIndex((other) => this.#started.has(other) || this.#waitOf(other) === "none");
    this.#tasks = [
      ...this.#tasks.slice(0, overtaken + 1).filter((other) => !isMerged(other)),
      ...reached,
      ...this.#tasks.slice(overtaken + 1).filter((other) => other !== task && !isMerged(other)),
    ];
    this.#started.delete(task);
  }

  /**
   * Joins can hold each other back. Then one goes first that waits only on what a route might do, or else one that
   * the others can reach only by going round a loop.
   */
  #first(due: Task[]): Task | undefined {
    return (
      due.find((task) => this.#waitOf(task) === "none") ??
      due.find((task) => this.#waitOf(task) !== "edge") ??
      due.find(({ node }) => !due.some((other) => this.#followers.get(other.node)?.has(node)))
    );
  }

  #isIndependent(task: Task): boolean {
    // What follows the task waits for it, so nothing comes to it that way round a loop.
    const followers = [...(this.#followers.get(task.node) ?? [])];
    const wait = this.#waitOf(task, followers);
    if (wait === "edge" || wait === "route") return false;
    // One at a time, an earlier branch would arrive first, even by a route without labels.
    const earlier = this.#tasks.slice(0, this.#tasks.indexOf(task)).map(({ node }) => node);
    const ahead = this.edges.downstream(
      earlier.filter((node) => !followers.includes(node)),
      [task.node, ...followers],
    );
    if (ahead.some((node) => this.edges.mayChoose(node, task.node, this.nodes))) return false;
    return this.#tasks.every(
      (other) =>
        other === task ||
        (other.node !== task.node && !this.#feedsAgain(other, task) && !this.#feedsAgain(task, other)),
    );
  }

  /** Whether a loop could bring `feeder` round to `task` once more. The nodes after `task` would wait for it. */
  #feedsAgain(feeder: Task, task: Task): boolean {
    const ahead = this.edges.downstream([feeder.node], this.edges.downstream([task.node]));
    return task.from.some((source) => ahead.includes(source));
  }

  /**
   * How another task could still come to this one: by declared edges, by a route's free choice, only by a route that
   * strays from labels which look complete, or not at all.
   */
  #waitOf({ node, from }: Task, barriers: string[] = []): "edge" | "route" | "labelled route" | "none" {
    const missing = this.edges.sourcesOf(node).filter((source) => source !== node && !from.includes(source));
    if (missing.length === 0) return "none";
    const others = this.#tasks
      .filter((other) => other.node !== node && (this.#started.has(other) || !barriers.includes(other.node)))
      .map((other) => other.node);
    const ahead = this.edges.downstream(others, [node, ...barriers]);
    if (missing.some((source) => ahead.includes(source))) return "edge";
    const routes = ahead.filter((other) => this.edges.hasRoute(other));
    if (routes.length === 0) return "none";
    const isLabelled = routes.every((other) => this.edges.targetsOf(other).length > 0);
    return isLabelled && !missing.some((source) => this.#undeclared.includes(source)) ? "labelled route" : "route";
  }
}
