import { messageOf, ZibbyError } from "../errors";

export type StateValues = Record<string, unknown>;

export const FORBIDDEN_KEYS = ["__proto__", "constructor", "prototype"];

/** The JSON values that a run's nodes share. They are copied in and out, so only these methods change them. */
export class WorkflowState {
  #values: StateValues = { messages: [], errors: [], artifacts: {}, metadata: {} };
  #history: StateValues[] = [];

  constructor(initial: StateValues = {}) {
    this.update(initial);
    this.#history = [];
  }

  get<Value = unknown>(key: string): Value {
    return (Object.hasOwn(this.#values, key) ? structuredClone(this.#values[key]) : undefined) as Value;
  }

  getAll(): StateValues {
    return structuredClone(this.#values);
  }

  set(key: string, value: unknown): void {
    this.update({ [key]: value });
  }

  update(values: StateValues): void {
    const copies = Object.entries(values).map(([key, value]) => {
      if (FORBIDDEN_KEYS.includes(key)) throw new ZibbyError(`'${key}' cannot be a state key.`, "Choose another name.");
      return [key, jsonCopy(key, value)];
    });
    this.#history.push(this.#values);
    this.#values = { ...this.#values, ...Object.fromEntries(copies) };
  }

  append(key: string, item: unknown): void {
    const list = this.get(key) ?? [];
    if (!Array.isArray(list)) {
      throw new ZibbyError(`Cannot append to state '${key}': it is not a list.`, "Use set(), or another key.");
    }
    this.set(key, [...list, item]);
  }

  /** Undoes the last writes, but never the initial values. */
  rollback(steps = 1): void {
    for (let step = 0; step < steps; step++) this.#values = this.#history.pop() ?? this.#values;
  }
}

/** Copies a value, refusing whatever would not come back the same from a saved file. */
export function jsonCopy(key: string, value: unknown): unknown {
  if (value === undefined) return undefined;
  try {
    return JSON.parse(JSON.stringify(value, refuseLossy));
  } catch (cause) {
    const hint = "State holds plain JSON only. Pass live objects as `handles` to run(), and dates as text.";
    throw new ZibbyError(`State '${key}' is not JSON: ${messageOf(cause)}`, hint, { cause });
  }
}

function refuseLossy(this: StateValues, key: string, converted: unknown): unknown {
  const value = this[key]; // `converted` has been through toJSON, which hides a Date.
  if (isJson(value) || (value === undefined && !Array.isArray(this))) return converted;
  const kind = typeof value === "number" ? value : (value?.constructor?.name ?? typeof value);
  throw new TypeError(`found ${kind}${key && ` at '${key}'`}.`);
}

function isJson(value: unknown): boolean {
  if (value === null || Array.isArray(value)) return true;
  if (typeof value === "object") return [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}
