import { variableKey } from "../base/environment";
import { ZibbyError } from "../base/errors";
import { looseName } from "../model/name-key";
import { type Calendar, relativeDate } from "../model/portable/relative-date";
import { uniqueValues } from "../model/portable/unique-values";
import { BUILT_IN_UNIQUES, isUniqueName } from "../model/unique";
import { fillValue, type Value, type VariableUse } from "../model/value";
import { isOrdinary } from "./credentials";
import type { Secrets } from "./secrets";

/** A spec may be someone else's, such as a stored case, and could type it into any page. */
const HUB_TOKEN = "ZIBBY_USER_TOKEN";

/** Where values come from, strongest first. */
export type VariableSources = {
  flags: Record<string, string>;
  /** The test's own data. It is part of the spec. */
  data: Record<string, string>;
  config: Record<string, string>;
  env: Record<string, string | undefined>;
  /** Names that are declared secret. */
  secret: string[];
  /** For dates such as `{{today+7}}`. */
  calendar?: Calendar;
};

const DATE_FORMS =
  "Write a date as {{today}}, {{today+7}} or {{today-1m}} (also w, y), and any format after a colon: {{today+7:EEE, MMM d, yyyy}}.";

const SECRET_NAME = /password|passwd|passphrase|secret|token|api_?key|(^|_)pass$/i;

/** The values of one test. */
export class Variables {
  /** Today stays the day on which the test began. */
  readonly calendar: Calendar;
  readonly #unique = uniqueValues();
  readonly #remembered = new Map<string, string>();
  readonly #secretNames = new Set<string>();
  readonly #used = new Set<string>();
  #lent = new Map<string, string>();

  constructor(
    private readonly sources: VariableSources,
    private readonly secrets: Secrets,
  ) {
    this.calendar = { now: Date.now(), ...sources.calendar };
    for (const name of sources.secret) this.hide(name);
  }

  has(name: string): boolean {
    return this.#lookUp(name) !== undefined;
  }

  /** The value, without counting as a use. */
  peek(name: string): string | undefined {
    if (SECRET_NAME.test(name)) this.hide(name);
    return this.#lookUp(name);
  }

  /** Fills in what is set. A value that is yet to be remembered stays a placeholder. */
  fillKnown = (value: Value): string => fillValue(value, (name) => (this.has(name) ? this.get(name) : `{{${name}}}`));

  get = (name: string): string => {
    const value = this.peek(name);
    if (value === undefined) throw unsetVariable(name);
    this.#used.add(name);
    this.secrets.addGiven(value);
    return value;
  };

  /** The variables that have been read or remembered, with their values. */
  inUse(): Map<string, string> {
    return new Map([...this.#used].map((name) => [name, this.get(name)]));
  }

  /** Those whose values are too long to stand in a page's text by chance. */
  recognisable(): [name: string, value: string][] {
    return [...this.inUse()].filter(([, value]) => value.length > 3);
  }

  /** A unique value or a date, which anyone may use. */
  isBuiltIn(name: string): boolean {
    return this.#given(name) === undefined && this.#builtIn(name) !== undefined;
  }

  isRemembered(name: string): boolean {
    return this.#remembered.has(name);
  }

  remember(name: string, value: string): void {
    this.#lent.delete(name);
    this.#remembered.set(name, value);
    this.#used.add(name);
  }

  /** Gives values that come before all others, until the end of a `using` block. */
  lend(values: Record<string, string>): Disposable {
    this.#lent = new Map(Object.entries(values));
    for (const name of this.sources.secret) this.hide(name);
    return {
      [Symbol.dispose]: () => {
        this.#lent.clear();
        for (const name of Object.keys(values)) if (!this.has(name)) this.#used.delete(name);
      },
    };
  }

  /** Makes a variable a secret from now on. Test data is part of the spec, and so a literal. */
  hide(name: string): void {
    const value = this.#lookUp(name);
    if (value === undefined) return;
    if (value === this.#fromData(name) && !Object.hasOwn(this.sources.flags, name)) {
      this.secrets.addPassword(value, { isLiteral: true });
      return;
    }
    this.#secretNames.add(name);
    this.secrets.add(name, value);
  }

  /** Hides all that goes into a password field. Beside a variable, a short part such as "-" gives nothing away. */
  hideTyped(value: Value): void {
    for (const part of value) {
      if (typeof part !== "string") this.hide(part.variable);
      else if (value.length === 1 || !isOrdinary(part)) this.secrets.addPassword(part, { isLiteral: true });
    }
  }

  uses(): VariableUse[] {
    return [...new Set([...this.#used, ...this.#secretNames])].map((name) => {
      if (this.#remembered.has(name)) return { name, source: "remembered" };
      if (this.#given(name) === undefined) return { name, source: isUniqueName(name) ? "unique" : "date" };
      if (this.#secretNames.has(name) || this.secrets.isSeenIn(this.#lookUp(name) ?? ""))
        return { name, source: "secret" };
      return {
        name,
        source: this.#given(name) === this.sources.env[name] ? "environment" : "given",
        value: this.#given(name),
      };
    });
  }

  #fromData(name: string): string | undefined {
    return Object.entries(this.sources.data).find(([label]) => looseName(label) === looseName(name))?.[1];
  }

  #given(name: string): string | undefined {
    const own = (values: Record<string, string | undefined>): string | undefined =>
      Object.hasOwn(values, name) ? values[name] : undefined;
    const { flags, config, env } = this.sources;
    return (
      own(flags) ?? this.#fromData(name) ?? own(config) ?? (variableKey(name) === HUB_TOKEN ? undefined : own(env))
    );
  }

  #builtIn(name: string): string | undefined {
    if (!isUniqueName(name)) return relativeDate(name, this.calendar);
    this.#unique[name] ??= uniqueValues([name])[name] as string;
    return this.#unique[name];
  }

  #lookUp(name: string): string | undefined {
    return this.#lent.get(name) ?? this.#remembered.get(name) ?? this.#given(name) ?? this.#builtIn(name);
  }
}

export function unsetVariable(name: string, place?: string): ZibbyError {
  const message = `${place ? `${place}: the` : "The"} variable {{${name}}} is not set.`;
  if (variableKey(name) === HUB_TOKEN)
    return new ZibbyError(message, "A hub's token goes only to its hub, so no spec can read it.");
  if (/^today\b/.test(name)) return new ZibbyError(message, DATE_FORMS);
  const hint = name.startsWith("unique")
    ? `The built-in values are ${BUILT_IN_UNIQUES.map((known) => `{{${known}}}`).join(", ")}. Write any other with a space: {{unique team name}}.`
    : `Set it with --var ${name}=…, under variables in .zibby.config.mjs, in the environment or in .env.`;
  return new ZibbyError(message, hint);
}
