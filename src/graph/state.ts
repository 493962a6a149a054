import { AsyncLocalStorage } from "node:async_hooks";
import { messageOf, ZibbyError } from "../base/errors";

export type StateValues = Record<string, unknown>;

export const FORBIDDEN_KEYS = ["__proto__", "constructor", "prototype"];

/** The key of a method that is for the runtime alone. */
export const AS_ONE_WRITER = Symbol("as one writer");

type Change = (values: StateValues) => StateValues;
type Write = { writer?: symbol; before: StateValues; change: Change };

/** The JSON values that a run's nodes share. They are copied in and out, so only these methods change them. */
export class WorkflowState {
  #values: StateValues = { messages: [], errors: [], artifacts: {}, metadata: {} };
  #history: Write[] = [];
  readonly #writer = new AsyncLocalStorage<symbol>();
  #writers = 0;
  #hasOverlapped = false;

  constructor(initial: StateValues = {}) {
    this.update(initial);
    this.#history = [];
  }

  get<Value = unknown>(key: string): Value {
    return structuredClone(valueAt(this.#values, key)) as Value;
  }

  getAll(): StateValues {
    return structuredClone(this.#values);
  }

  set(key: string, value: unknown): void {
    this.update({ [key]: value });
  }

  update(values: StateValues): void {
    const copies = Object.entries(values).map(([key, value]) => [checkKey(key), jsonCopy(key, value)]);
    this.#write((before) => ({ ...before, ...Object.fromEntries(copies) }), this.#writer.getStore());
  }

  append(key: string, item: unknown): void {
    if (!Array.isArray(valueAt(this.#values, checkKey(key)) ?? [])) {
      throw new ZibbyError(`Cannot append to state '${key}': it is not a list.`, "Use set(), or another key.");
    }
    const added = jsonCopy(key, [item]) as unknown[];
    const change: Change = (before) => {
      const list = valueAt(before, key);
      return { ...before, [key]: Array.isArray(list) ? [...list, ...added] : added };
    };
    this.#write(change, this.#writer.getStore());
  }

  /** Undoes the last writes, but never the initial values. Once nodes have overlapped, each undoes only its own. */
  rollback(steps = 1): void {
    const writer = this.#hasOverlapped ? this.#writer.getStore() : undefined;
    for (let step = 0; step < steps; step++) {
      const index = this.#history.findLastIndex((write) => !writer || write.writer === writer);
      const undone = this.#history[index];
      if (!undone) return;
      this.#values = undone.before;
      for (const later of this.#history.splice(index).slice(1)) this.#write(later.change, later.writer);
    }
  }

  /** The writes that `work` makes belong to one execution of a node. */
  async [AS_ONE_WRITER]<Result>(work: () => Promise<Result>): Promise<Result> {
    if (++this.#writers > 1) this.#hasOverlapped = true;
    try {
      return await this.#writer.run(Symbol(), work);
    } finally {
      this.#writers--;
    }
  }

  #write(change: Change, writer?: symbol): void {
    this.#history.push({ writer, before: this.#values, change });
    this.#values = change(this.#values);
  }
}

function checkKey(key: string): string {
  if (FORBIDDEN_KEYS.includes(key)) throw new ZibbyError(`'${key}' cannot be a state key.`, "Choose another name.");
  return key;
}

/** Follows own keys into a value, so that a node named "toString" finds nothing. */
export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce<unknown>(
    (at, key) => (typeof at === "object" && at && Object.hasOwn(at, key) ? (at as StateValues)[key] : undefined),
    value,
  );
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
