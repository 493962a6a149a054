// What zibby adds to citty's definition of a command.
import type { ArgDef, CommandDef, CommandMeta, SubCommandsDef } from "citty";

// biome-ignore lint/suspicious/noExplicitAny: as in citty's own type for a sub-command
type Module = Promise<{ default: CommandDef<any> }>;

declare module "citty" {
  interface CommandMeta {
    /** Whole command lines, shown at the end of `--help`. */
    example?: string | string[];
    /** Finds a sub-command that help and completions do not list. */
    unlisted?(name: string): Module | undefined;
  }
}

export type Argument = ArgDef & {
  /** One letter. */
  alias?: string;
  options?: string[];
  /** A flag that may be repeated, or a last argument that takes any number of words. */
  multiple?: boolean;
  /** An argument that ends zibby's flags: all that follows it is passed on as it is. */
  passesOn?: boolean;
  /** On the last argument: the hint for a word too many. */
  tooMany?: string;
};

/** A citty command as zibby writes them: only its sub-commands are lazy. Its `run` gives the exit code. */
export type Command = Pick<CommandDef, "run"> & {
  meta: CommandMeta;
  args?: Record<string, Argument>;
  default?: string;
  subCommands?: Record<string, () => Command | Promise<Command>>;
};

/** Sub-commands that are each a module's default export, and loaded only when needed. */
export function lazy(modules: Record<string, () => Module>): SubCommandsDef {
  return Object.fromEntries(Object.entries(modules).map(([name, load]) => [name, async () => (await load()).default]));
}

export async function subCommandOf({ subCommands = {} }: Command, name = ""): Promise<Command | undefined> {
  return Object.hasOwn(subCommands, name) ? subCommands[name]?.() : undefined;
}

/** A group takes the arguments of its default sub-command. */
export async function argumentsOf(command: Command): Promise<[string, Argument][]> {
  return Object.entries(((await subCommandOf(command, command.default)) ?? command).args ?? {});
}
