// One request of a graph's node, answered by one agent with the tools that the node asked for.
import { addAbortListener } from "node:events";
import type { AgentReply, AgentRequest } from "../graph/agent";
import rules from "./node-prompt.md" with { type: "text" };
import { AgentLeft, type SessionAgent } from "./session-agent";
import { equip, matches } from "./skills/equip";
import type { Skill } from "./skills/skill";
import type { Site } from "./skills/toolset";
import { submission } from "./submission";
import { workspaceTools } from "./workspace";

export async function answerNode(
  request: AgentRequest,
  agent: SessionAgent,
  skills: Skill[],
  site: Site & { node: string },
): Promise<AgentReply> {
  const { schema, workspace, images = [], disallowedTools: disallowed = [] } = request;
  const { project, secrets, signal, node } = site;
  const { tool: submit, answer } = submission(schema);
  const asked = [
    ...(workspace ? workspaceTools(project.root, workspace, secrets) : []),
    ...(images.length > 0 ? [await (await import("./images")).imageTool(images, project.root)] : []),
  ];
  const own = [...asked.filter(({ name }) => !matches(disallowed, name, "zibby")), submit];
  await using equipment = await equip(skills, site, { disallowed, reserved: own.map(({ name }) => name) });
  signal.throwIfAborted();

  const prompt = [rules.trim(), ...equipment.instructions, "# Task", request.prompt].join("\n\n");
  const conversation = await agent.invoke({ node, prompt, tools: [...equipment.tools, ...own], isInWorkflow: true });
  const stopped = Promise.withResolvers<never>();
  using _ = addAbortListener(signal, () => stopped.reject(signal.reason));
  const [ending] = await Promise.allSettled([Promise.race([answer, conversation.lost, stopped.promise])]);
  const { name, model, tokens, reasoning } = await conversation.finish({ isTold: ending.status === "fulfilled" });
  const call = { agent: name, model, usage: tokens };
  if (ending.status === "fulfilled") {
    const { value } = ending;
    return schema ? { ...call, raw: JSON.stringify(value), structured: value } : { ...call, raw: String(value) };
  }
  // A model that answers in words has answered. The graph holds those against the schema.
  const words = ending.reason instanceof AgentLeft && reasoning.at(-1);
  if (words) return { ...call, raw: words };
  throw ending.reason;
}
