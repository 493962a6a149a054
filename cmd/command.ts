import { EXIT, ZibbyError } from "../src/base/errors";
import { type Arguments, didYouMean, type Parsed, parseArguments } from "./arguments";
import { helpFor } from "./help";

export interface Meta {
  name: string;
  description: string;
  /** Whole command lines, shown at the end of `--help`. */
  example: string | readonly string[];
}

export type Commands = Record<string, () => Promise<{ default: Command }>>;

export interface Command {
  meta: Meta;
  args?: Arguments;
  commands?: Commands;
  /** Resolves to the exit code. `parent` is what the user typed before this command's name, such as "zibby". */
  execute(argv: string[], parent?: string): Promise<number>;
}

interface Definition<A extends Arguments> {
  meta: Meta;
  args?: A;
  run(input: Parsed<A>): number | Promise<number>;
}

export function command<const A extends Arguments>({ meta, args = {} as A, run }: Definition<A>): Command {
  return {
    meta,
    args,
    async execute(argv, parent) {
      if (hasFlag(argv, "--help", "-h")) return showHelp(this, parent);
      return run(parseArguments(argv, args, fullName(meta, parent)));
    },
  };
}

/** A command made of sub-commands, each loaded only when it is needed. */
export function group(meta: Meta, commands: Commands): Command {
  return {
    meta,
    commands,
    async execute([name = "--help", ...rest], parent) {
      const self = fullName(meta, parent);
      const load = Object.hasOwn(commands, name) ? commands[name] : undefined;
      if (load) return (await load()).default.execute(rest, self);
      if (name === "help" && rest.length > 0) return this.execute([...rest, "--help"], parent);
      if (["--help", "-h", "help"].includes(name)) return showHelp(this, parent);
      throw new ZibbyError(
        name.startsWith("-") ? `Expected a command, not the flag ${name}.` : `Unknown command "${name}".`,
        `${didYouMean(name, [...Object.keys(commands), "--help", "--version"])}See: ${self} --help`,
      );
    },
  };
}

export function hasFlag(argv: string[], ...names: string[]): boolean {
  const end = argv.indexOf("--");
  return argv.slice(0, end < 0 ? undefined : end).some((argument) => names.includes(argument));
}

function fullName(meta: Meta, parent?: string): string {
  return parent ? `${parent} ${meta.name}` : meta.name;
}

async function showHelp(command: Command, parent?: string): Promise<number> {
  console.log(await helpFor(command, fullName(command.meta, parent), process.stdout.columns || undefined));
  return EXIT.passed;
}
