// `skill()` and `functionSkill()`: a skill from few keys, registered under its id.
import { z } from "zod";
import type { Skill } from "../../agents/skills/skill";
import { InProcess, type ToolContext } from "../../agents/skills/toolset";
import { messageOf, ZibbyError } from "../../base/errors";
import type { Tool } from "../../base/mcp/tool";
import { withPlace } from "../../base/thrown";
import { registerSkill } from "./registry";

type Types = { string: string; number: number; integer: number; boolean: boolean; array: unknown[]; object: object };
const TYPES = ["string", "number", "integer", "boolean", "array", "object"];

/** A type's name, a JSON Schema or a Zod schema. It is required unless it says `required: false` or is optional. */
export type Parameter =
  keyof Types | z.ZodType | { type?: string; required?: boolean | string[]; [key: string]: unknown };

type ValueOf<P> = P extends keyof Types
  ? Types[P]
  : P extends z.ZodType
    ? z.output<P>
    : P extends { type: infer Name extends keyof Types }
      ? Types[Name] | (P extends { required: false } ? undefined : never)
      : unknown;

export type McpSkillConfig = Omit<Skill, "id">;

export interface FunctionSkillConfig<Input extends Record<string, Parameter>> extends Omit<McpSkillConfig, "resolve"> {
  input?: Input;
  /** What it returns goes to the agent, as text or as JSON. What it throws goes there as an error. */
  handler(args: { [Key in keyof Input]: ValueOf<Input[Key]> }, context: { signal: AbortSignal }): unknown;
}

function parameterOf(given: Parameter): z.ZodType {
  if (given instanceof z.ZodType) return given;
  if (typeof given === "string" ? !TYPES.includes(given) : given?.constructor !== Object)
    throw new Error(`expected one of ${TYPES.join(", ")}, a JSON Schema or a Zod 4 schema`);
  const { required, ...schema } = typeof given === "string" ? { type: given, required: true } : given;
  const type = z.fromJSONSchema({ ...schema, ...(Array.isArray(required) && { required }) } as never);
  return required === false ? type.optional() : type;
}

function inputOf(id: string, input: Record<string, Parameter>): z.ZodObject {
  if (input instanceof z.ZodObject) return input;
  const parameters = Object.entries(input).map(([name, given]) => {
    try {
      return [name, parameterOf(given)];
    } catch (cause) {
      const hint = 'Write it as in input: { text: "string", times: { type: "integer", required: false } }.';
      throw new ZibbyError(`Skill '${id}' has a wrong input '${name}': ${messageOf(cause)}`, hint, { cause });
    }
  });
  return z.strictObject(Object.fromEntries(parameters));
}

function registered(id: string, config: McpSkillConfig): Skill {
  const { serverName = id, allowedTools = [`mcp__${serverName}__*`], envKeys = [], type = "mcp" } = config;
  const skill = { ...config, id, type, serverName, allowedTools, envKeys };
  registerSkill(skill);
  return skill;
}

/** One tool, named after the skill, that runs `handler` inside zibby. */
export function functionSkill<const Input extends Record<string, Parameter>>(
  id: string,
  config: FunctionSkillConfig<Input>,
): Skill {
  if (typeof config?.handler !== "function" || "resolve" in config)
    throw new ZibbyError(
      `Skill '${id}' needs a handler function, and no resolve() beside it.`,
      "See docs/how-to/skills.md.",
    );
  const { description = id } = config;
  const input = inputOf(id, config.input ?? {});
  const inputSchema = { ...z.toJSONSchema(input, { io: "input", unrepresentable: "any" }), type: "object" as const };
  delete inputSchema.$schema;
  const toolFor = ({ signal, warn }: ToolContext): Tool => ({
    name: id,
    description,
    input,
    inputSchema,
    async run(args, cancelled) {
      const context = { signal: AbortSignal.any([signal, cancelled]) };
      const result = await Promise.try(() => config.handler(args as never, context)).catch((error) => {
        // Otherwise only the agent would hear of a slip in the handler's code.
        if (error instanceof TypeError || error instanceof ReferenceError)
          warn(`Skill '${id}' failed: ${withPlace(error)}`);
        throw error;
      });
      return { text: typeof result === "string" ? result : (JSON.stringify(result) ?? "Done.") };
    },
  });
  return registered(id, {
    ...config,
    type: "function",
    tools: [{ name: id, description, input_schema: inputSchema }],
    resolve: () => new InProcess((context) => ({ tools: [toolFor(context)] })),
  });
}

/** A function skill if it has a `handler`, and otherwise one that wraps an MCP server or only has middleware. */
export function skill<const Input extends Record<string, Parameter>>(
  id: string,
  config: FunctionSkillConfig<Input> | (McpSkillConfig & { handler?: undefined }),
): Skill {
  if (typeof config !== "object" || config === null)
    throw new ZibbyError("skill() takes an id and a config.", "For example: skill('linear', { resolve() { … } })");
  return config.handler === undefined ? registered(id, config) : functionSkill(id, config);
}
