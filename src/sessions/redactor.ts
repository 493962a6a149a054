import type { FormIndex } from "./form-index";

export type Secret = {
  name: string;
  value: string;
  /** Text that must come before it, and that stays. */
  after?: string;
  /** Nobody declared it. */
  isFound?: boolean;
  /** How the test itself spells it, if it does. */
  spelling?: string;
};

/** Whether the text under a key is left as it is. */
export type Keep = (key: string, text: string) => boolean;

type Span = { start: number; end: number; label?: string };

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

export const placeholderOf = (name: string): string => `{{${name}}}`;

/** Replaces those secrets of an index that `applies` picks. */
export class Redactor {
  constructor(
    protected readonly index: FormIndex<Secret>,
    protected readonly secrets: Map<string, Secret>,
    private readonly applies: (secret: Secret) => boolean = () => true,
  ) {}

  get values(): string[] {
    return [...this.secrets.values()]
      .filter((secret) => !secret.after && this.applies(secret))
      .map(({ value }) => value);
  }

  /** Replaces each secret, however it is escaped or encoded, by `{{name}}`. */
  redact(text: string): string {
    if (this.secrets.size === 0) return text;
    const redacted = this.#replaceMatches(text);
    // A placeholder can make a whole word of the short secret beside it.
    return redacted === text ? text : this.#replaceMatches(redacted);
  }

  /** A copy with every string value redacted. */
  redactJson<T>(value: T, keep?: Keep): T {
    if (this.secrets.size === 0 || value === undefined) return value;
    return JSON.parse(JSON.stringify(value), (key, item) =>
      typeof item === "string" && !keep?.(key, item) ? this.redact(item) : item,
    );
  }

  #replaceMatches(text: string): string {
    const found = this.index
      .find(text)
      .filter(({ owner }) => this.applies(owner))
      .map(({ start, end, owner }): Span => ({ start, end, label: (owner.after ?? "") + placeholderOf(owner.name) }));
    if (found.length === 0) return text;
    const spans = [...this.#placeholdersIn(text), ...found].sort((a, b) => a.start - b.start || b.end - a.end);
    let output = "";
    let last: Span = { start: 0, end: 0 };
    for (const span of spans) {
      if (span.end <= last.end) continue;
      // Secrets that overlap are both replaced, so that no part of either is left.
      const continues = span.start < last.end && span.label === last.label;
      if (!span.label) output += text.slice(last.end, span.end);
      else if (!continues) output += text.slice(last.end, span.start) + span.label;
      last = span;
    }
    return output + text.slice(last.end);
  }

  /** Those that are in the text already are left as they are. */
  #placeholdersIn(text: string): Span[] {
    if (!text.includes("{{")) return [];
    const names = new Set([...this.secrets.values()].map(({ name }) => name));
    return [...text.matchAll(PLACEHOLDER)]
      .filter(([, name = ""]) => names.has(name) || /^(SEEN|SPEC)_[A-Z_\d]+$/.test(name))
      .map(({ index, 0: whole }) => ({ start: index, end: index + whole.length }));
  }
}
