import { ZibbyError } from "../base/errors";
import { blame, type Declaration, here, reasonOf } from "../base/thrown";
import type { StateValues } from "./state";

export const END = "END";

export type Route<Outputs = unknown> = (state: StateValues & Outputs) => string | Promise<string>;

/** A node's ways out. With a route, `targets` are those its labels name, and it may choose others. `declarations` has one for each target, or one for the route. */
type Exits = { targets: string[]; route?: Route; labels?: Record<string, string>; declarations: Declaration[] };

/** A route without labels is one conditional edge with no target. */
export type EdgeJson = { source: string; target?: string; conditional?: boolean; label?: string };

export function unknownNode(subject: string, name: unknown, nodes: string[]): ZibbyError {
  const shown = typeof name === "string" ? `'${name}'` : Bun.inspect(name, { compact: true });
  return new ZibbyError(`${subject} ${shown}, which is not a node.`, `The nodes are: ${nodes.join(", ") || "none"}.`);
}

/** Which node leads to which. */
export class Edges {
  readonly #exits = new Map<string, Exits>();

  add(from: string, to: string): void {
    const { targets = [], declarations = [], route } = this.#exits.get(from) ?? {};
    if (route) throw mixedEdges(from);
    if (!targets.includes(to))
      this.#exits.set(from, { targets: [...targets, to], declarations: [...declarations, here()] });
  }

  addRoute(from: string, route: Route, labels: Record<string, string>): void {
    if (this.#exits.has(from)) throw mixedEdges(from);
    if (typeof route !== "function") {
      throw new ZibbyError(`The route from '${from}' is not a function.`, "Pass (state) => the next node's name.");
    }
    this.#exits.set(from, { targets: Object.keys(labels), route, labels: { ...labels }, declarations: [here()] });
  }

  check(nodes: string[]): void {
    for (const [from, { targets, declarations }] of this.#exits) {
      if (!nodes.includes(from)) throw blame(unknownNode("An edge starts at", from, nodes), declarations[0]);
      for (const [index, to] of targets.entries()) {
        if (to === END || nodes.includes(to)) continue;
        throw blame(unknownNode(`An edge from '${from}' leads to`, to, nodes), declarations[index] ?? declarations[0]);
      }
      if (reach(this.#plainTargets(from), (node) => this.#plainTargets(node)).has(from)) {
        const hint = `Close the loop with addConditionalEdges(), whose route can return '${END}'.`;
        const message = `The loop through '${from}' has only plain edges, so it can never end.`;
        throw blame(new ZibbyError(message, hint), declarations[0]);
      }
    }
  }

  /** The nodes to run after this one. */
  async follow(from: string, state: StateValues, nodes: string[]): Promise<string[]> {
    const { route, declarations: [declaration] = [] } = this.#exits.get(from) ?? {};
    if (!route) return this.#plainTargets(from).filter((to) => to !== END);
    let to: string;
    try {
      to = await route(state);
    } catch (cause) {
      throw blame(new Error(`The route from '${from}' failed: ${reasonOf(cause)}`, { cause }), declaration);
    }
    if (to === END) return [];
    if (!nodes.includes(to))
      throw blame(unknownNode(`The route from '${from}' returned`, to, [...nodes, END]), declaration);
    return [to];
  }

  sourcesOf(node: string): string[] {
    return [...this.#exits].filter(([, { targets }]) => targets.includes(node)).map(([from]) => from);
  }

  /** The nodes that declared edges lead to from `starts` (these included), without entering `barriers`. */
  downstream(starts: string[], barriers: string[] = []): string[] {
    return [...reach(starts, (node) => this.targetsOf(node).filter((to) => !barriers.includes(to)))];
  }

  /** The nodes with edges that no declared edge leads to from `entry`, and all that follow them. */
  undeclared(entry: string): string[] {
    const declared = this.downstream([entry]);
    return this.downstream([...this.#exits.keys()].filter((node) => !declared.includes(node)));
  }

  /** The nodes that nothing leads to from `entry`. A route without labels may lead to any. */
  unreachable(entry: string, nodes: string[]): string[] {
    const reached = reach([entry], (from) => {
      const targets = this.targetsOf(from);
      if (this.hasRoute(from) && targets.length === 0) return nodes;
      return [...targets, ...nodes.filter((node) => this.mayChoose(from, node, nodes))];
    });
    return nodes.filter((node) => !reached.has(node));
  }

  /** For each node, those that follow it without going round a loop again. */
  followers(entry: string): Map<string, Set<string>> {
    const followers = new Map<string, Set<string>>();
    const path = new Set<string>();
    const visit = (node: string): Set<string> => {
      const known = followers.get(node);
      if (known) return known;
      path.add(node);
      const onward = this.targetsOf(node).filter((to) => !path.has(to));
      const found = new Set(onward.flatMap((to) => [to, ...visit(to)]));
      path.delete(node);
      followers.set(node, found);
      return found;
    };
    for (const node of [entry, ...this.#exits.keys()]) visit(node);
    return followers;
  }

  targetsOf(node: string): string[] {
    return this.#exits.get(node)?.targets ?? [];
  }

  list(): EdgeJson[] {
    return [...this.#exits].flatMap(([source, { targets, labels }]): EdgeJson[] => {
      if (!labels) return targets.map((target) => ({ source, target }));
      if (targets.length === 0) return [{ source, conditional: true }];
      return targets.map((target) => ({ source, target, conditional: true, label: labels[target] }));
    });
  }

  /**
   * Whether the route's code has this name in quotes or, with no labels, quotes no node at all and so computes its
   * choice. That is only a reason to wait, never one to go ahead.
   */
  mayChoose(from: string, node: string, nodes: string[]): boolean {
    if (!this.hasRoute(from)) return false;
    const code = String(this.#exits.get(from)?.route);
    const quotes = (name: string): boolean => [..."\"'`"].some((quote) => code.includes(quote + name + quote));
    return quotes(node) || (this.targetsOf(from).length === 0 && !nodes.some(quotes));
  }

  hasRoute(node: string): boolean {
    return this.#exits.get(node)?.route !== undefined;
  }

  #plainTargets(node: string): string[] {
    return this.hasRoute(node) ? [] : this.targetsOf(node);
  }
}

function reach(starts: string[], next: (node: string) => string[]): Set<string> {
  const seen = new Set(starts);
  for (const node of seen) for (const to of next(node)) seen.add(to);
  return seen;
}

function mixedEdges(from: string): ZibbyError {
  const hint = "A node has plain edges or one route. Add an edge to a router node, and put the route there.";
  return new ZibbyError(`Node '${from}' has a conditional edge and another edge.`, hint);
}
