// The project's files for a node that asks for them. They are zibby's tools, so the fence is the same on every agent.

import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { z } from "zod";
import { globPattern } from "../base/glob";
import { READS, type Tool } from "../base/mcp/tool";
import type { WorkspaceAccess } from "../graph/agent";
import type { Secrets } from "../sessions/secrets";

const MOST_ROWS = 200;
const LARGEST_BYTES = 2_000_000;
const LONGEST_MATCH = 300;

const Path = z.string().min(1).describe("Relative to the project");
const Pattern = z.string().min(1).default("**/*").describe("Such as src/**/*.ts");

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (args: z.infer<z.ZodObject<Shape>>) => Promise<string>,
): Tool {
  return { name, description, input: z.strictObject(shape), run: async (args) => ({ text: await run(args as never) }) };
}

/** With links followed, also for a file that is yet to be made. */
function realPath(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  return join(realPath(dirname(path)), relative(dirname(path), path));
}

const rows = (all: string[], none: string): string =>
  [...all.slice(0, MOST_ROWS), ...(all.length > MOST_ROWS ? ["… There are more. Ask for less."] : [])].join("\n") ||
  none;

/** Hidden files hold keys, logins and code that zibby or git would run, so they are out of reach. */
export function workspaceTools(folder: string, access: WorkspaceAccess, secrets: Secrets): Tool[] {
  const root = realpathSync(folder);
  const isOpen = (inside: string): boolean => !isAbsolute(inside) && !/(^|[\\/])\./.test(inside);

  function admit(path: string): string {
    const named = resolve(root, path);
    if (isOpen(relative(root, named)) && isOpen(relative(root, realPath(named)))) return named;
    throw new Error(`${path} is hidden or outside the project.`);
  }

  async function bytesOf(path: string): Promise<Buffer> {
    const file = Bun.file(admit(path));
    if (!(await file.exists())) throw new Error(`There is no file ${path}.`);
    if (file.size > LARGEST_BYTES) throw new Error(`${path} is larger than ${LARGEST_BYTES / 1e6} MB.`);
    return readFileSync(admit(path));
  }

  const textOf = (path: string): Promise<string> => bytesOf(path).then((bytes) => new TextDecoder().decode(bytes));

  async function filesOf(pattern: string): Promise<string[]> {
    const glob = new Bun.Glob(globPattern(pattern).replace(/^\.\//, ""));
    // The pattern only filters, so none can lead outside.
    const all = await Array.fromAsync(new Bun.Glob("**/*").scan({ cwd: root, followSymlinks: false }));
    return all
      .map(globPattern)
      .filter((path) => glob.match(path) && !/(^|\/)node_modules\//.test(path))
      .sort();
  }

  const reading = [
    tool("workspace_list", "List the project's files", { pattern: Pattern }, async ({ pattern }) =>
      rows(await filesOf(pattern), "No file matches."),
    ),
    tool(
      "workspace_read",
      "Read a file of the project",
      { path: Path, fromLine: z.int().positive().default(1) },
      async ({ path, fromLine }) =>
        (await textOf(path))
          .split("\n")
          .slice(fromLine - 1)
          .join("\n") || "Nothing is there.",
    ),
    tool(
      "workspace_search",
      "Find the lines that hold a text",
      { text: z.string().min(1), pattern: Pattern },
      async (args) => {
        const found: string[] = [];
        for (const path of await filesOf(args.pattern)) {
          if (found.length > MOST_ROWS) break;
          // Whether a line matches must tell nothing of a secret in it.
          const lines = secrets.exceptLiterals.redact(await textOf(path).catch(() => "")).split("\n");
          for (const [index, line] of lines.entries())
            if (line.includes(args.text)) found.push(`${path}:${index + 1}: ${line.slice(0, LONGEST_MATCH)}`);
        }
        return rows(found, "No line holds that.");
      },
    ),
  ].map((tool): Tool => ({ ...tool, annotations: READS }));
  const editing = [
    tool(
      "workspace_write",
      "Make or replace a file",
      { path: Path, content: z.string() },
      async ({ path, content }) => {
        const file = admit(path);
        const before = existsSync(file) ? await Bun.file(file).text() : "";
        if (secrets.exceptLiterals.redact(before) !== before)
          throw new Error(`${path} holds a secret that you were not shown. Change it with workspace_edit.`);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
        return `Wrote ${path}.`;
      },
    ),
    tool(
      "workspace_edit",
      "Replace a text that stands once in a file",
      { path: Path, old: z.string().min(1), new: z.string() },
      async (args) => {
        const bytes = await bytesOf(args.path);
        if (!isUtf8(bytes)) throw new Error(`${args.path} is not UTF-8, so an edit would garble it.`);
        const parts = bytes.toString().split(args.old);
        if (parts.length !== 2)
          throw new Error(`That text stands ${parts.length - 1} times in ${args.path}, not once.`);
        writeFileSync(admit(args.path), parts.join(args.new));
        return `Changed ${args.path}.`;
      },
    ),
  ];
  return access === "edit" ? [...reading, ...editing] : reading;
}
