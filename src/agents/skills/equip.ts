// From skills to the tools that one agent gets.
import { messageOf, ZibbyError } from "../../base/errors";
import type { Tool } from "../../base/mcp/tool";
import { missingKeys, secretsOf } from "./needs";
import type { Resolved, Skill } from "./skill";
import { InProcess, type ToolContext, type Toolset } from "./toolset";

export type OpenedSkills = AsyncDisposable & { tools: Tool[]; instructions: string[] };

const serverNameOf = ({ serverName, id }: Skill): string => serverName ?? id;

/** A pattern names a tool alone, as `mcp__<server>__<tool>`, or as one of all of `mcp__<server>`. */
export function matches(patterns: string[], tool: string, server: string): boolean {
  const names = [tool, `mcp__${server}__${tool}`, `mcp__${server}`];
  return patterns.some((pattern) => names.some((name) => new Bun.Glob(pattern).match(name)));
}

export async function resolveSkill(skill: Skill, context: Omit<ToolContext, "signal" | "warn">): Promise<Resolved> {
  const { project, secrets, sessionPath, node, headless = true } = context;
  for (const [name, value] of secretsOf(skill, project.env)) secrets.add(name, value);
  try {
    return await skill.resolve?.({ sessionPath, workspace: project.root, nodeName: node, headless, env: project.env });
  } catch (cause) {
    const message = `resolve() of skill '${skill.id}' failed: ${secrets.redact(messageOf(cause))}`;
    throw new ZibbyError(message, "Correct it, or return null where the skill should give no tools.", { cause });
  }
}

async function open(skill: Skill, context: ToolContext): Promise<Toolset> {
  const resolved = await resolveSkill(skill, context);
  const missing = missingKeys(skill, context.project.env).join(", ");
  if (missing)
    context.warn(`Skill '${skill.id}' ${resolved ? "lacks" : "gives no tools without"} ${missing}. Set that in .env.`);
  if (!resolved) return { tools: [] };
  if (resolved instanceof InProcess) return resolved.open(context);
  return (await import("./external")).openServer(skill, resolved, context);
}

function allowedOf(skill: Skill, { tools }: Toolset, { warn }: ToolContext): Tool[] {
  const { id, allowedTools = ["*"], tools: declared = [] } = skill;
  if (tools.length === 0) return [];
  const absent = declared.flatMap(({ name }) => (tools.some((tool) => tool.name === name) ? [] : name));
  if (absent.length > 0) warn(`The server of skill '${id}' does not offer ${absent.join(", ")}.`);
  const allowed = tools.filter(({ name }) => matches(allowedTools, name, serverNameOf(skill)));
  if (allowed.length === 0)
    warn(`allowedTools of skill '${id}' match none of its tools. They are named mcp__${serverNameOf(skill)}__<tool>.`);
  return allowed;
}

/** Opens the skills together. A tool whose name is taken, or `reserved`, gets its server's name before it. */
export async function equip(
  skills: Skill[],
  context: ToolContext,
  { disallowed = [], reserved = [] }: { disallowed?: string[]; reserved?: string[] } = {},
): Promise<OpenedSkills> {
  const opening = skills.map((skill) => open(skill, context));
  const close = async (): Promise<void> => {
    const closing = opening.map(async (toolset, index) =>
      (await toolset.catch(() => undefined))
        ?.close?.()
        .catch((error) => context.warn(`Skill '${skills[index]?.id}' did not close well: ${messageOf(error)}`)),
    );
    await Promise.all(closing);
  };
  const toolsets = await Promise.all(opening).catch(async (error) => {
    await close();
    throw error;
  });
  const offered = skills.flatMap((skill, index) =>
    allowedOf(skill, toolsets[index] as Toolset, context)
      .map((tool) => ({ tool, server: serverNameOf(skill) }))
      .filter(({ tool, server }) => !matches(disallowed, tool.name, server)),
  );
  const names = [...reserved, ...offered.map(({ tool }) => tool.name)];
  const isShared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return {
    tools: offered.map(({ tool, server }) =>
      isShared(tool.name) ? { ...tool, name: `${server}_${tool.name}` } : tool,
    ),
    instructions: toolsets.flatMap(({ instructions }) => instructions || []),
    [Symbol.asyncDispose]: close,
  };
}
