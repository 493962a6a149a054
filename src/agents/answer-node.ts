// One request of a graph's node, answered by one agent with the tools that the node asked for.
import { raceAbort } from "../base/race-deadline";
import type { AgentReply, AgentRequest } from "../graph/agent";
import rules from "./node-prompt.md" with { type: "text" };
import { AgentLeft, type SessionAgent } from "./session-agent";
import { equip, matches } from "./skills/equip";
import type { Skill } from "./skills/skill";
import type { ToolContext } from "./skills/toolset";
import { submission } from "./submission";
import { workspaceTools } from "./workspace";

export async function answerNode(
  request: AgentRequest,
  agent: SessionAgent,
  skills: Skill[],
  context: ToolContext & { node: string },
): Promise<AgentReply> {
  const { schema, workspace, images = [], disallowedTools: disallowed = [] } = request;
  const { project, secrets, signal, node } = context;
  const { tool: submit, answer } = submission(schema);
  const asked = [
    ...(workspace ? workspaceTools(project.root, workspace, secrets) : []),
    ...(images.length > 0 ? [await (await import("./images")).imageTool(images, project.root)] : []),
  ];
  const own = [...asked.filter(({ name }) => !matches(disallowed, name, "zibby")), submit];
  await using opened = await equip(skills, context, { disallowed, reserved: own.map(({ name }) => name) });
  signal.throwIfAborted();

  const prompt = [rules.trim(), ...opened.instructions, "# Task", request.prompt].join("\n\n");
  const conversation = await agent.invoke({ node, prompt, tools: [...opened.tools, ...own], isInWorkflow: true });
  const [outcome] = await Promise.allSettled([raceAbort(Promise.race([answer, conversation.lost]), signal)]);
  const { name, model, tokens, reasoning } = await conversation.finish({ isTold: outcome.status === "fulfilled" });
  const call = { agent: name, model, usage: tokens };
  if (outcome.status === "fulfilled") {
    const { value } = outcome;
    return schema ? { ...call, raw: JSON.stringify(value), structured: value } : { ...call, raw: String(value) };
  }
  // A model that answers in words has answered. The graph holds those against the schema.
  const words = outcome.reason instanceof AgentLeft && reasoning.at(-1);
  if (words) return { ...call, raw: words };
  throw outcome.reason;
}
