// The reading and checking of flags that citty leaves to a command.

import type { ArgsDef } from "citty";
import { ZibbyError } from "../errors";

/** For flags that stand apart from their command, as `defineCommand` would type them. */
export const defineFlags = <const Flags extends ArgsDef>(flags: Flags): Flags => flags;

/** A last argument that takes any number of words, which are in `args._`. */
export const anyWords = (description: string) =>
  ({ type: "positional", required: false, multiple: true, description }) as const;

/** Every value of a `multiple` flag, where citty keeps the last. The guard has written each as `--name=value`. */
export function allOf(name: string, rawArgs: string[]): string[] {
  const start = `--${name}=`;
  const flags = rawArgs.slice(0, rawArgs.indexOf("--"));
  return flags.flatMap((flag) => (flag.startsWith(start) ? flag.slice(start.length) : []));
}

export function hasFlag(argv: string[], ...names: string[]): boolean {
  const end = argv.indexOf("--");
  return argv.slice(0, end < 0 ? undefined : end).some((argument) => names.includes(argument));
}

export function wholeNumber(text: string, flag: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new ZibbyError(`${flag} takes a whole number from 1 up, not "${text}".`, `Write, for example, ${flag} 50.`);
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new ZibbyError(`--port takes a number up to 65535, not "${text}".`, "Write --port 0 for any free port.");
}

const isGiven = (value: unknown): boolean => Boolean(Array.isArray(value) ? value.length : value);

export function refuseTogether<Flags>(
  flags: Flags,
  flag: keyof Flags & string,
  others: (keyof Flags & string)[],
  hint: string,
): void {
  const other = others.find((name) => isGiven(flags[name]));
  if (flags[flag] && other) throw new ZibbyError(`--${flag} and --${other} do not go together.`, hint);
}

export function refuseWithout<Flags>(
  flags: Flags,
  needed: keyof Flags & string,
  those: (keyof Flags & string)[],
  hint: string,
): void {
  const flag = those.find((name) => isGiven(flags[name]));
  if (flag && !flags[needed]) throw new ZibbyError(`--${flag} needs --${needed}.`, hint);
}
