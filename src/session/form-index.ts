import { ESCAPE_START, readings } from "./escapes";
import type { Form } from "./secret-forms";

export type Match = { start: number; end: number; label: string };
type Node = { next: Map<string, Node>; anywhere?: string; atWordEnd?: string };

const WORD_START = /^[\p{L}\p{N}]/u;
const WORD_END = /[\p{L}\p{N}]$/u;
/** The letter or digit that ends `\n` or `%20` belongs to no word. */
const ESCAPE_END = /(\\[nrtbf]|\\u[\da-f]{4}|\\x[\da-f]{2}|%(25)*[\da-f]{2})$/i;
const LONGEST_ESCAPE = 7;

/** Finds many texts at once, however their characters are escaped: a tree with one UTF-16 unit to a level. */
export class FormIndex {
  readonly #anywhere: Node = { next: new Map() };
  readonly #atWordStart: Node = { next: new Map() };
  #opening?: RegExp;

  add({ text, startsWord, endsWord }: Form, label: string): void {
    let node = startsWord ? this.#atWordStart : this.#anywhere;
    for (const unit of text.split("")) {
      const child = node.next.get(unit) ?? { next: new Map() };
      node.next.set(unit, child);
      node = child;
    }
    node[endsWord ? "atWordEnd" : "anywhere"] ??= label;
    this.#opening = undefined;
  }

  /** One pass with no backtracking. Each place is read once, and each node is visited there at most once. */
  find(text: string): Match[] {
    const matches: Match[] = [];
    /** For each place ahead, the nodes that reach it and where each one's match began. */
    const ahead = new Map<number, Map<Node, number>>();
    for (let at = 0; at < text.length; at++) {
      if (ahead.size === 0) at = this.#nextOpening(text, at);
      const active = ahead.get(at) ?? new Map<Node, number>();
      ahead.delete(at);
      active.set(this.#anywhere, at);
      if (this.#atWordStart.next.size > 0 && isWordStart(text, at)) active.set(this.#atWordStart, at);
      for (const { char, end } of readings(text, at)) {
        for (const [node, start] of active) {
          const child = descend(node, char);
          if (!child) continue;
          const label = child.anywhere ?? (child.atWordEnd && isWordEnd(text, end) ? child.atWordEnd : undefined);
          if (label) matches.push({ start, end, label });
          const waiting = ahead.get(end) ?? new Map<Node, number>();
          ahead.set(end, waiting.set(child, Math.min(start, waiting.get(child) ?? start)));
        }
      }
    }
    return matches;
  }

  /** Skips, at the speed of a regular expression, the text in which no match can begin. */
  #nextOpening(text: string, at: number): number {
    this.#opening ??= new RegExp(`${opening(this.#anywhere)}|${opening(this.#atWordStart)}`, "g");
    this.#opening.lastIndex = at;
    return this.#opening.exec(text)?.index ?? text.length;
  }
}

/** A pattern for the first few levels below `node`, or as many of them as come before an escape. */
function opening(node: Node, levels = 4): string {
  if (levels === 0 || node.anywhere || node.atWordEnd) return "";
  const branches = [...node.next].map(([unit, child]) => RegExp.escape(unit) + opening(child, levels - 1));
  return `(?:${[ESCAPE_START.source, ...branches].join("|")})`;
}

function descend(from: Node, units: string): Node | undefined {
  let node: Node | undefined = from;
  for (let index = 0; node && index < units.length; index++) node = node.next.get(units.charAt(index));
  return node;
}

function isWordStart(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - LONGEST_ESCAPE), at);
  return !WORD_END.test(before) || ESCAPE_END.test(before);
}

function isWordEnd(text: string, at: number): boolean {
  return !WORD_START.test(text.slice(at, at + 2));
}
