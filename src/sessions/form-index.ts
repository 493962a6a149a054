import { ESCAPE_START, readings } from "./escapes";
import type { Edge, Form } from "./secret-forms";

export type Match<Owner> = { start: number; end: number; owner: Owner };
type Entry<Owner> = { form: Form; owner: Owner };

const WORD_START = /^[\p{L}\p{N}]/u;
const WORD_END = /[\p{L}\p{N}]$/u;
/** The letter or digit that ends `\n` or `%20` belongs to no word. */
const ESCAPE_END = /(\\[nrtbf]|\\u[\da-f]{4}|\\x[\da-f]{2}|%(25)*[\da-f]{2})$/i;
const BEFORE_VALUE = /(^|["'`“‘„«*=:|,;>\t\n]|\\[nt]|%(25)*(22|3d)|password( is)?) ?$/i;
const AFTER_VALUE = /^( ?($|["'`”’“»*|,;&<\\\t\r\n]|%(25)*(22|26))|\.$)/;
/** Enough to hold any of the edges above. */
const SURROUNDINGS = 14;

/** A tree with one UTF-16 unit to a level. It grows only where a text leads, since most forms are never met. */
class Node<Owner> {
  readonly ended: Entry<Owner>[] = [];
  readonly #next = new Map<string, Node<Owner>>();
  #unsorted: Entry<Owner>[] = [];

  constructor(private readonly depth = 0) {}

  add(entry: Entry<Owner>): void {
    (entry.form.text.length === this.depth ? this.ended : this.#unsorted).push(entry);
  }

  get next(): Map<string, Node<Owner>> {
    for (const entry of this.#unsorted.splice(0)) {
      const unit = entry.form.text.charAt(this.depth);
      const child = this.#next.get(unit) ?? new Node<Owner>(this.depth + 1);
      this.#next.set(unit, child);
      child.add(entry);
    }
    return this.#next;
  }
}

/** Finds many texts at once, however their characters are escaped. */
export class FormIndex<Owner> {
  readonly #root = new Node<Owner>();
  #opening?: RegExp;

  add(forms: Form[], owner: Owner): this {
    for (const form of forms) this.#root.add({ form, owner });
    this.#opening = undefined;
    return this;
  }

  /** One pass with no backtracking. Each place is read once, and each node is visited there at most once. */
  find(text: string): Match<Owner>[] {
    const matches: Match<Owner>[] = [];
    /** For each place ahead, the nodes that reach it and where each one's match began. */
    const ahead = new Map<number, Map<Node<Owner>, number>>();
    for (let at = 0; at < text.length; at++) {
      if (ahead.size === 0) at = this.#nextOpening(text, at);
      const active = ahead.get(at) ?? new Map<Node<Owner>, number>();
      ahead.delete(at);
      active.set(this.#root, at);
      for (const { char, end } of readings(text, at)) {
        for (const [node, start] of active) {
          const child = descend(node, char);
          if (!child) continue;
          for (const { form, owner } of child.ended)
            if (isStart(form.starts, text, start) && isEnd(form.ends, text, end)) matches.push({ start, end, owner });
          const waiting = ahead.get(end) ?? new Map<Node<Owner>, number>();
          ahead.set(end, waiting.set(child, Math.min(start, waiting.get(child) ?? start)));
        }
      }
    }
    return matches;
  }

  /** Skips, at the speed of a regular expression, the text in which no match can begin. */
  #nextOpening(text: string, at: number): number {
    this.#opening ??= new RegExp(opening(this.#root), "g");
    this.#opening.lastIndex = at;
    return this.#opening.exec(text)?.index ?? text.length;
  }
}

/** A pattern for the first few levels below `node`, or as many of them as come before an escape. */
function opening(node: Node<unknown>, levels = 4): string {
  if (levels === 0 || node.ended.length > 0) return "";
  const branches = [...node.next].map(([unit, child]) => RegExp.escape(unit) + opening(child, levels - 1));
  return `(?:${[ESCAPE_START.source, ...branches].join("|")})`;
}

function descend<Owner>(from: Node<Owner>, units: string): Node<Owner> | undefined {
  let node: Node<Owner> | undefined = from;
  for (let index = 0; node && index < units.length; index++) node = node.next.get(units.charAt(index));
  return node;
}

function isStart(edge: Edge | undefined, text: string, at: number): boolean {
  if (!edge) return true;
  const before = text.slice(Math.max(0, at - SURROUNDINGS), at);
  return edge === "value" ? BEFORE_VALUE.test(before) : !WORD_END.test(before) || ESCAPE_END.test(before);
}

function isEnd(edge: Edge | undefined, text: string, at: number): boolean {
  if (!edge) return true;
  const after = text.slice(at, at + SURROUNDINGS);
  return edge === "value" ? AFTER_VALUE.test(after) : !WORD_START.test(after);
}
