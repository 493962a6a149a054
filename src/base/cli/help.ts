import type { Argument, Command } from "./command";

type Row = [term: string, meaning: string];

/** A longer term gets a row of its own, so that one long flag does not squeeze every meaning. */
const TERM_WIDTH = 26;

/** `name` is the command as it is typed, such as "zibby memory cost". */
export async function helpFor(
  { meta, args = {}, subCommands = {} }: Command,
  name: string,
  width = 100,
): Promise<string> {
  const entries = Object.entries(args);
  const positionals = entries.filter(([, { type }]) => type === "positional");
  const flags = entries.flatMap(flagRows);
  const below = await Promise.all(
    Object.entries(subCommands).map(
      async ([name, load]): Promise<Row> => [name, (await load()).meta.description ?? ""],
    ),
  );
  const usage = [
    name,
    ...(below.length > 0 ? ["<command>"] : []),
    ...(flags.length > 0 ? ["[flags]"] : []),
    ...positionals.map(([name, { required = true }]) => (required ? `<${name}>` : `[${name}]`)),
  ];
  const named = positionals.map(([name, argument]): Row => [name, meaningOf(argument)]);
  const sections = [
    Bun.wrapAnsi(meta.description ?? "", width),
    `USAGE ${usage.join(" ")}`,
    table("COMMANDS", below, width),
    table("ARGUMENTS", named, width),
    table("FLAGS", flags, width),
    ["EXAMPLE", ...[meta.example].flat()].join("\n  "),
    below.length > 0 && `For more on one of them: ${name} <command> --help`,
  ];
  return sections.filter(Boolean).join("\n\n");
}

function flagRows([name, flag]: [string, Argument]): Row[] {
  if (flag.type === "positional") return [];
  const names = `${flag.alias ? `-${flag.alias}, ` : ""}--${name}`;
  if (flag.type !== "boolean")
    return [
      [`${names} <${flag.type === "enum" ? flag.options?.join("|") : (flag.valueHint ?? name)}>`, meaningOf(flag)],
    ];
  const negated: Row[] = flag.negativeDescription ? [[`--no-${name}`, flag.negativeDescription]] : [];
  return [[names, meaningOf(flag)], ...negated];
}

function meaningOf({ type, description = "", required, default: usual }: Argument): string {
  if (usual) return `${description} (default${usual === true ? "" : `: ${usual}`})`;
  return required && type !== "positional" ? `${description} (required)` : description;
}

function table(title: string, rows: Row[], width: number): string | undefined {
  if (rows.length === 0) return;
  const termWidth = Math.min(TERM_WIDTH, Math.max(...rows.map(([term]) => term.length)));
  const indent = `\n${" ".repeat(termWidth + 4)}`;
  const printed = rows.map(([term, meaning]) => {
    const text = Bun.wrapAnsi(meaning, Math.max(30, width - termWidth - 4)).replaceAll("\n", indent);
    return `  ${term.length > termWidth ? term + indent : term.padEnd(termWidth + 2)}${text}`;
  });
  return [title, ...printed].join("\n");
}
