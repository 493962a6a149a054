import { parseArgs } from "node:util";
import { closest, distance } from "fastest-levenshtein";
import { ZibbyError } from "../src/base/errors";

interface Described {
  description: string;
  valueHint?: string;
  required?: boolean;
}

/** An alias is one letter. */
export type Argument = Described &
  (
    | { type: "boolean"; alias?: string; default?: boolean; negativeDescription?: string }
    | { type: "string"; alias?: string; default?: string; multiple?: boolean }
    | { type: "enum"; alias?: string; default?: string; options: readonly string[] }
    | { type: "positional"; default?: string }
  );
export type Arguments = Record<string, Argument>;

type Given<A> = A extends { type: "boolean" } ? boolean : A extends { options: readonly (infer O)[] } ? O : string;
type Value<A> = A extends { multiple: true }
  ? string[]
  : A extends { default: unknown } | { required: true }
    ? Given<A>
    : Given<A> | undefined;

export interface Parsed<A extends Arguments> {
  /** Keyed as declared, for example `args["base-url"]`. */
  args: { -readonly [Name in keyof A]: Value<A[Name]> };
  positionals: string[];
}

/** "Did you mean …? " for a slip of the finger, and nothing for a word that resembles no choice. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const nearest = choices.find((choice) => word.length > 3 && choice.startsWith(word)) ?? closest(word, choices);
  return nearest.startsWith(word) || distance(word, nearest) <= 2 ? `Did you mean ${nearest}? ` : "";
}

export function wholeNumber(text: string, flag: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new ZibbyError(`${flag} takes a whole number from 1 up, not "${text}".`, `Write, for example, ${flag} 50.`);
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new ZibbyError(`--port takes a number up to 65535, not "${text}".`, "Write --port 0 for any free port.");
}

/** Strict: a mistyped flag is refused, and never read as an argument. */
export function parseArguments<A extends Arguments>(argv: string[], definitions: A, command: string): Parsed<A> {
  const refuse = (message: string, hint = ""): ZibbyError => new ZibbyError(message, `${hint}See: ${command} --help`);
  const entries = Object.entries<Argument>(definitions);
  const flags = new Map(entries.flatMap(([name, flag]) => (flag.type === "positional" ? [] : [[name, flag] as const])));
  const options = Object.fromEntries(
    [...flags].map(([name, { type, alias }]) => [
      name,
      { type: type === "boolean" ? type : ("string" as const), ...(alias && { short: alias }) },
    ]),
  );
  const { tokens, positionals } = parseArgs({ args: argv, options, strict: false, tokens: true });
  const args: Record<string, unknown> = Object.fromEntries(
    entries.map(([name, argument]) => [name, "multiple" in argument && argument.multiple ? [] : argument.default]),
  );

  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { rawName, value } = token;
    const negated = !flags.has(token.name) && flags.get(token.name.replace(/^no-/, ""))?.type === "boolean";
    const name = negated ? token.name.slice("no-".length) : token.name;
    const flag = flags.get(name);
    if (!flag) {
      const typed = rawName.startsWith("--") ? rawName : (argv[token.index] ?? rawName);
      const known = [...flags.keys(), "help"].map((known) => `--${known}`);
      const hint = /\s/.test(typed) ? 'Put "--" before text that starts with a dash. ' : didYouMean(typed, known);
      throw refuse(`Unknown flag ${typed}.`, hint);
    }
    if (flag.type === "boolean") {
      if (value !== undefined) throw refuse(`${rawName} takes no value.`, `Write --${name} or --no-${name}. `);
      args[name] = !negated;
    } else if (!value || (!token.inlineValue && /^--?[a-z]/i.test(value))) {
      const hint = flag.type === "enum" ? flag.options.join("|") : (flag.valueHint ?? "value");
      throw refuse(`${rawName} needs a value.`, `Write --${name}=<${hint}>. `);
    } else if (flag.type === "enum" && !flag.options.includes(value)) {
      throw refuse(`${rawName} takes ${flag.options.join(", ")}, not "${value}".`, didYouMean(value, flag.options));
    } else {
      const earlier = args[name];
      args[name] = Array.isArray(earlier) ? [...earlier, value] : value;
    }
  }

  const slots = entries.filter(([, { type }]) => type === "positional");
  if (slots.length === 0 && positionals.length > 0) throw refuse(`Unexpected argument "${positionals[0]}".`);
  for (const [index, [name]] of slots.entries()) args[name] = positionals[index] ?? args[name];
  for (const [name, { type, required = type === "positional" }] of entries) {
    if (required && args[name] === undefined)
      throw refuse(`Missing ${type === "positional" ? `<${name}>` : `--${name}`}.`);
  }
  return { args, positionals } as Parsed<A>;
}
