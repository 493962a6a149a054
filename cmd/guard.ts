// citty reads a mistyped flag as an argument, and exits 1 on every fault. So a command line is checked here first.

import { parseArgs } from "node:util";
import { type CommandDef, runCommand } from "citty";
import { type Argument, type Command, subCommandOf } from "../src/base/cli/command";
import { hasFlag } from "../src/base/cli/flags";
import { helpFor } from "../src/base/cli/help";
import { didYouMean } from "../src/base/did-you-mean";
import { EXIT, ZibbyError } from "../src/base/errors";

type Refuse = (message: string, hint?: string) => ZibbyError;
type Token = { name: string; rawName: string; value?: string; inlineValue?: boolean };

/** Finds the command that `argv` names and runs it, or shows its help. `name` is what was typed before `argv`. */
export async function runGuarded(command: Command, argv: string[], name = "zibby"): Promise<number> {
  const refuse: Refuse = (message, hint = "") => new ZibbyError(message, `${hint}See: ${name} --help`);
  const help = async (): Promise<number> => {
    console.log(await helpFor(command, name, process.stdout.columns || undefined));
    return EXIT.passed;
  };
  if (!command.subCommands) {
    const rawArgs = checked(argv, command.args ?? {}, refuse);
    if (!rawArgs) return help();
    const { result } = await runCommand(command as CommandDef, { rawArgs });
    if (typeof result !== "number") throw new Error(`${name} gave no exit code.`);
    return result;
  }

  const [word = command.default ?? "help", ...rest] = argv;
  const isFlag = word.startsWith("-");
  if (isFlag && command.default) {
    if (hasFlag(argv, "--help", "-h")) await help().then(() => console.log());
    return runGuarded(command, [command.default, ...argv], name);
  }
  if (word === "help" && rest.length > 0) return runGuarded(command, [...rest, "--help"], name);
  if (["--help", "-h", "help"].includes(word)) return help();
  const below = isFlag
    ? undefined
    : ((await subCommandOf(command, word)) ?? (await command.meta.unlisted?.(word))?.default);
  if (below) return runGuarded(below as Command, rest, `${name} ${word}`);
  throw refuse(
    isFlag ? `Expected a command, not the flag ${word}.` : `Unknown command "${word}".`,
    didYouMean(word, [...Object.keys(command.subCommands), "--help", "--version"]),
  );
}

/** The command line in the one form that citty cannot misread, or nothing if it asks for help. */
function checked(argv: string[], args: Record<string, Argument>, refuse: Refuse): string[] | undefined {
  const slots = Object.entries(args).filter(([, { type }]) => type === "positional");
  const flags = new Map(Object.entries(args).filter(([, { type }]) => type !== "positional"));
  const options = Object.fromEntries(
    [...flags].map(([name, flag]) => [
      name,
      { type: flag.type === "boolean" ? flag.type : ("string" as const), ...(flag.alias && { short: flag.alias }) },
    ]),
  );
  const { tokens, positionals } = parseArgs({ args: argv, options, strict: false, tokens: true });
  const last = slots.at(-1)?.[1];
  const end = last?.passesOn ? tokens.find(({ kind }) => kind === "positional")?.index : undefined;
  if (hasFlag(argv.slice(0, end), "--help", "-h")) return undefined;

  const given = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option" || token.index > (end ?? Infinity)) continue;
    const typed = token.rawName.startsWith("--") ? token.rawName : (argv[token.index] ?? token.rawName);
    const [name, written] = checkedFlag(token, typed, flags, refuse);
    given.set(name, [...(flags.get(name)?.multiple ? (given.get(name) ?? []) : []), written]);
  }
  const words = end === undefined ? positionals : argv.slice(end);
  if (words.length > slots.length && !last?.multiple && !last?.passesOn)
    throw refuse(`Unexpected argument "${words[slots.length]}".`, last?.tooMany && `${last.tooMany} `);
  for (const [name, { required = true }] of slots.slice(words.length)) if (required) throw refuse(`Missing <${name}>.`);
  for (const [name, { required }] of flags) if (required && !given.has(name)) throw refuse(`Missing --${name}.`);
  return [...[...given.values()].flat(), "--", ...words];
}

function checkedFlag(
  token: Token,
  typed: string,
  flags: Map<string, Argument>,
  refuse: Refuse,
): [name: string, written: string] {
  const { rawName, value } = token;
  const negated = token.name.replace(/^no-/, "");
  const name = flags.get(negated)?.type === "boolean" ? negated : token.name;
  const flag = flags.get(name);
  if (!flag) {
    const known = [...flags.keys(), "help"].map((known) => `--${known}`);
    const hint = /\s/.test(typed) ? 'Put "--" before text that starts with a dash. ' : didYouMean(typed, known);
    throw refuse(`Unknown flag ${typed}.`, hint);
  }
  if (flag.type === "boolean") {
    if (value !== undefined) throw refuse(`${rawName} takes no value.`, `Write --${name} or --no-${name}. `);
    return [name, `--${token.name}`];
  }
  const choices = flag.options;
  if (!value || (!token.inlineValue && /^--?[a-z]/i.test(value)))
    throw refuse(`${rawName} needs a value.`, `Write --${name}=<${choices?.join("|") ?? flag.valueHint ?? "value"}>. `);
  if (choices && !choices.includes(value))
    throw refuse(`${rawName} takes ${choices.join(", ")}, not "${value}".`, didYouMean(value, choices));
  return [name, `--${name}=${value}`];
}
