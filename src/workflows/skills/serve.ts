import { Writable } from "node:stream";
import { equip } from "../../agents/skills/equip";
import { withStdoutReserved } from "../../base/cli/output";
import { ZibbyError } from "../../base/errors";
import { interruptSignal } from "../../base/interrupt";
import { serveOverStdio } from "../../base/mcp/stdio";
import { Toolbox } from "../../base/mcp/toolbox";
import { printWarning } from "../../base/messages";
import { loadProject } from "../../base/project/project";
import { projectSkills, skillNamed, toolContextOf } from "./survey";

/** Serves a skill of the project's own over standard input and output, and gives the exit code. */
export function serveSkill(id: string): Promise<number> {
  // What a handler prints must not get between the protocol's messages.
  const write = process.stdout.write.bind(process.stdout);
  const output = new Writable({
    write(chunk, _encoding, done) {
      write(chunk);
      done();
    },
  });
  return withStdoutReserved(true, () => serve(id, output));
}

async function serve(id: string, output: Writable): Promise<number> {
  const project = await loadProject(process.cwd(), process.env);
  const skill = skillNamed(id, await projectSkills(project, printWarning));
  using signal = interruptSignal();
  const context = toolContextOf(project, signal, printWarning);
  await using opened = await equip([skill], context);
  if (opened.tools.length === 0)
    throw new ZibbyError(`Skill '${id}' has no tools to serve.`, `See why with: zibby skills ${id}`);
  const toolbox = new Toolbox(opened.tools, { redact: (text) => context.secrets.redact(text) });
  return await serveOverStdio(toolbox, opened.instructions.join("\n") || undefined, signal, output);
}
