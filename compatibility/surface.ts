// What programs can be written against, one row for each thing.

import { z } from "zod";
import { zibby } from "../cmd/zibby";
import { MODULES } from "../src/api/modules";
import { type Argument, argumentsOf, type Command } from "../src/base/cli/command";
import { Config } from "../src/base/project/config";
import { ROUTES } from "../src/hub/routes/all";

export const SURFACE_FILE: string = `${import.meta.dir}/surface.txt`;

export async function releasedSurface(): Promise<string[]> {
  return (await Bun.file(SURFACE_FILE).text()).split("\n").filter(Boolean);
}

export async function currentSurface(): Promise<string[]> {
  const routes = Object.values(ROUTES).map(({ method, path }) => `route ${method} ${path}`);
  const config = keysOf(z.toJSONSchema(Config, { io: "input", unrepresentable: "any" }), "config ");
  const commands = (await allCommands()).flatMap(([name, { args = {} }]) => [
    name,
    ...Object.entries(args).flatMap(([flag, argument]) => formsOf(flag, argument).map((form) => `${name} ${form}`)),
  ]);
  return [...new Set([...commands, ...(await exported()), ...routes, ...config])].sort();
}

/** Each with its name as it is typed. */
export async function allCommands(command: Command = zibby, name = "zibby"): Promise<[string, Command][]> {
  const below = Object.entries(command.subCommands ?? {}).map(async ([word, load]) =>
    allCommands(await load(), `${name} ${word}`),
  );
  return [
    [name, { ...command, args: Object.fromEntries(await argumentsOf(command)) }],
    ...(await Promise.all(below)).flat(),
  ];
}

function formsOf(name: string, argument: Argument): string[] {
  if (argument.type === "positional") return [`<${name}>`];
  const flags = [`--${name}`, ...(argument.alias ? [`-${argument.alias}`] : [])];
  const values = argument.type === "enum" ? (argument.options ?? []) : ["<value>"];
  return argument.type === "boolean" ? flags : flags.flatMap((flag) => values.map((value) => `${flag} ${value}`));
}

async function exported(): Promise<string[]> {
  const modules = Object.entries(MODULES).filter(([name]) => name.startsWith("@zibby/"));
  const rows = modules.map(async ([module, load]) =>
    Object.entries(await load()).flatMap(([name, value]) =>
      ["", ...membersOf(name, value)].map((member) => `import ${module} ${name}${member}`),
    ),
  );
  return (await Promise.all(rows)).flat();
}

/** A class's methods, and a table's keys. Zod's are Zod's to keep. */
function membersOf(name: string, value: unknown): string[] {
  if (typeof value === "function")
    return Object.getOwnPropertyNames(value.prototype ?? {}).flatMap((key) => (key === "constructor" ? [] : `#${key}`));
  return /^[A-Z_]+$/.test(name) && typeof value === "object" ? Object.keys(value ?? {}).map((key) => `.${key}`) : [];
}

function keysOf(schema: z.core.JSONSchema._JSONSchema, prefix: string): string[] {
  if (typeof schema === "boolean") return [];
  const named = Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
    prefix + key,
    ...keysOf(inner, `${prefix}${key}.`),
  ]);
  const each = [schema.additionalProperties ?? [], schema.items ?? []].flat();
  return [...named, ...each.flatMap((inner) => keysOf(inner, `${prefix}*.`))];
}
