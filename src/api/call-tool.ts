import { equip } from "../agents/skills/equip";
import { ZibbyError } from "../base/errors";
import { parseInput } from "../base/mcp/toolbox";
import { printWarning } from "../base/messages";
import { loadProject } from "../base/project/project";
import { jsonIn } from "../graph/json-in";
import { executing } from "../graph/scope";
import { folderOf } from "../sessions/graph-record";
import { Secrets } from "../sessions/secrets";
import { hosted } from "../workflows/hosted";
import { skillsOf } from "../workflows/skills/registry";

/** Calls one tool of a skill with no model between. It gives the reply, parsed if that is JSON, and throws an error. */
// biome-ignore lint/suspicious/noExplicitAny: a reply's shape is known to the caller, who may be writing JavaScript
export async function callTool<Reply = any>(skillId: string, name: string, args: object = {}): Promise<Reply> {
  const {
    project = await loadProject(process.cwd(), process.env),
    session,
    test,
    warn = printWarning,
  } = hosted.getStore() ?? {};
  const skills = skillsOf(project.config, test);
  const skill = skills.get(skillId);
  if (!skill)
    throw new ZibbyError(`There is no skill '${skillId}'.`, `The skills are: ${[...skills.keys()].join(", ")}.`);
  const inside = executing.getStore();
  const secrets = session?.secrets ?? new Secrets();
  const signal = inside?.scope.signal ?? new AbortController().signal;
  await using toolset = await equip([skill], {
    project,
    secrets,
    sessionPath: session?.path,
    node: inside && folderOf(inside.node.name),
    test,
    signal,
    warn,
  });
  const tool = toolset.tools.find((each) => each.name === name);
  if (!tool) {
    const names = toolset.tools.map((each) => each.name).join(", ");
    throw new ZibbyError(
      `Skill '${skillId}' has no tool ${name}.`,
      names ? `Its tools are: ${names}.` : "See what it lacks with: zibby skills",
    );
  }
  const reply = await tool.run(parseInput(tool, args), signal);
  const text = secrets.redact(reply.text);
  if (reply.isError) throw new ZibbyError(`${name}: ${text}`, "Correct the call, or what the tool depends on.");
  return (/^\s*[{[]/.test(text) ? jsonIn(text) : text) as Reply;
}
