import { FormIndex, type Match } from "./form-index";
import { formsOf } from "./secret-forms";

/** Stands for a placeholder that is already in the text, and is left as it is. */
const KEPT = "kept";

export class Secrets {
  readonly #values = new Set<string>();
  readonly #placeholders = new Set<string>();
  readonly #index = new FormIndex();

  /** A name may have several values. A value keeps its first name. A blank value hides nothing and is ignored. */
  add(name: string, value: string): void {
    if (!value.trim() || this.#values.has(value)) return;
    this.#values.add(value);
    this.#placeholders.add(`{{${name}}}`);
    for (const form of formsOf(value)) this.#index.add(form, `{{${name}}}`);
  }

  get values(): string[] {
    return [...this.#values];
  }

  get size(): number {
    return this.#values.size;
  }

  /** Replaces each secret, however it is escaped or encoded, by `{{name}}`. */
  redact(text: string): string {
    if (this.size === 0) return text;
    const redacted = this.#replaceMatches(text);
    // A placeholder can make a whole word of the short secret beside it.
    return redacted === text ? text : this.#replaceMatches(redacted);
  }

  /** A copy with every string value redacted, except the strings directly under a key in `keep`. */
  redactJson<T>(value: T, keep?: ReadonlySet<string>): T {
    if (this.size === 0 || value === undefined) return value;
    return JSON.parse(JSON.stringify(value), (key, item) =>
      typeof item === "string" && !keep?.has(key) ? this.redact(item) : item,
    );
  }

  #replaceMatches(text: string): string {
    const found = this.#index.find(text);
    if (found.length === 0) return text;
    const matches = [...this.#placeholdersIn(text), ...found].sort((a, b) => a.start - b.start || b.end - a.end);
    let output = "";
    let last: Match = { start: 0, end: 0, label: KEPT };
    for (const match of matches) {
      if (match.end <= last.end) continue;
      // Secrets that overlap are both replaced, so that no part of either is left.
      const continues = match.start < last.end && match.label === last.label;
      if (match.label === KEPT) output += text.slice(last.end, match.end);
      else if (!continues) output += text.slice(last.end, match.start) + match.label;
      last = match;
    }
    return output + text.slice(last.end);
  }

  *#placeholdersIn(text: string): Generator<Match> {
    for (const placeholder of this.#placeholders) {
      for (let start = text.indexOf(placeholder); start >= 0; start = text.indexOf(placeholder, start + 1)) {
        yield { start, end: start + placeholder.length, label: KEPT };
      }
    }
  }
}
