// What a skill is: a description of tools, the same for every agent.
import { z } from "zod";
import { ZibbyError } from "../../base/errors";
import { describeIssues } from "../../base/thrown";
import { Callable } from "../../graph/schema";
import type { GraphSkill } from "../../graph/skills";

export interface ResolveContext {
  /** Left out outside a session, as under `zibby mcp`. */
  sessionPath?: string;
  /** The project's root. */
  workspace?: string;
  nodeName?: string;
  headless?: boolean;
  /** The project's `.env`, overridden by the real environment. */
  env?: Record<string, string | undefined>;
}

const Values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String).optional());
export const Command = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: Values.optional(),
  cwd: z.string().optional(),
});
export type Command = z.infer<typeof Command>;
export const Remote = z.object({ url: z.url({ protocol: /^https?$/ }), headers: Values.optional() });
export type Remote = z.infer<typeof Remote>;

/** An MCP server: a command that serves on its standard input and output, or a Streamable HTTP address. */
export type McpServer = z.input<typeof Command> | z.input<typeof Remote>;

export interface Skill extends GraphSkill {
  id: string;
  type?: "mcp" | "function";
  description?: string;
  /** The `<server>` in `mcp__<server>__<tool>`. The default is the id. */
  serverName?: string;
  /** Patterns such as `mcp__linear__*`. The agent gets only the tools that match one. */
  allowedTools?: string[];
  /** Has no effect: zibby never writes to ~/.cursor/mcp.json. */
  cursorKey?: string;
  /** The variable in which the server gets the path of a JSON file with `sessionPath` and `currentNode`. */
  sessionEnvKey?: string;
  /** The variables that it needs. Its server gets them. */
  envKeys?: string[];
  /** The tools that its server should offer. */
  tools?: { name: string; description?: string; input_schema?: object }[];
  /** Null means no tools this time. */
  resolve?(context: ResolveContext): Resolved | Promise<Resolved>;
}

export type Resolved = McpServer | { readonly isInProcess: true } | null | undefined;

const Name = z.string().regex(/^\w[\w.-]*$/, "expected letters, digits, and - _ or .");
const Names = z.array(z.string().min(1)).optional();

/** Other keys are left alone: a skill's functions may keep things on `this`. */
const SkillShape = z.looseObject({
  id: Name,
  type: z.enum(["mcp", "function"]).optional(),
  description: z.string().optional(),
  serverName: Name.optional(),
  allowedTools: Names,
  cursorKey: z.string().optional(),
  sessionEnvKey: z.string().optional(),
  envKeys: Names,
  tools: z.array(z.looseObject({ name: z.string() })).optional(),
  promptFragment: z.union([z.string(), Callable], "expected text or a function").optional(),
  resolve: Callable.optional(),
  middleware: Callable.optional(),
});

export function checkSkill(skill: unknown): asserts skill is Skill {
  const { error, data } = SkillShape.safeParse(skill);
  const { id } = Object(skill);
  const name = typeof id === "string" ? `Skill '${id}'` : "A skill";
  if (error)
    throw new ZibbyError(`${name} is wrong: ${describeIssues(error.issues)}`, "docs/how-to/skills.md lists its keys.");
  if (data.resolve || data.middleware || data.promptFragment) return;
  throw new ZibbyError(`${name} does nothing.`, "Give it a handler, a resolve(), a middleware() or a promptFragment.");
}
