import type { Edges } from "./edges";

/** The nodes that are due, depth first. A join is held back only while an edge into it can still be followed. */
export class Agenda {
  /** Each due node, with the nodes that have arrived at it. */
  #due: Map<string, string[]>;

  constructor(
    private readonly edges: Edges,
    entry: string,
  ) {
    this.#due = new Map([[entry, []]]);
  }

  next(): string | undefined {
    const due = [...this.#due.keys()];
    // Joins can hold each other back. Then one goes first that waits only on what a route might do.
    return (
      due.find((node) => this.#waitOf(node) === "none") ?? due.find((node) => this.#waitOf(node) === "route") ?? due[0]
    );
  }

  complete(node: string, successors: string[]): void {
    this.#due.delete(node);
    const reached = successors.map((to): [string, string[]] => [to, [...(this.#due.get(to) ?? []), node]]);
    this.#due = new Map([...reached, ...[...this.#due].filter(([other]) => !successors.includes(other))]);
  }

  /** How another due node could still come to this one: by declared edges, only by a route's free choice, or not at all. */
  #waitOf(node: string): "edge" | "route" | "none" {
    const arrived = this.#due.get(node) ?? [];
    const missing = this.edges.sourcesOf(node).filter((source) => source !== node && !arrived.includes(source));
    if (missing.length === 0) return "none";
    const others = [...this.#due.keys()].filter((other) => other !== node);
    const ahead = this.edges.downstream(others, node);
    if (missing.some((source) => ahead.includes(source))) return "edge";
    return ahead.some((other) => this.edges.hasRoute(other)) ? "route" : "none";
  }
}
