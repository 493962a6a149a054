import { Writable } from "node:stream";
import { equip } from "../src/agents/skills/equip";
import { EXIT, ZibbyError } from "../src/base/errors";
import { interruptSignal } from "../src/base/interrupt";
import { serveOverStdio } from "../src/base/mcp/stdio";
import { Toolbox } from "../src/base/mcp/toolbox";
import { loadProject } from "../src/base/project/project";
import { printWarning } from "../src/memory/reports/access";
import { projectSkills, toolContextOf } from "../src/workflows/skills/survey";
import { withStdoutReserved } from "./agent/output";
import { type Command, command } from "./command";
import { skillNamed } from "./skill-choice";

async function serve(id: string, output: Writable): Promise<number> {
  const project = await loadProject(process.cwd(), process.env);
  const skill = skillNamed(id, await projectSkills(project, printWarning));
  using signal = interruptSignal();
  const context = toolContextOf(project, signal, printWarning);
  await using equipment = await equip([skill], context);
  if (equipment.tools.length === 0)
    throw new ZibbyError(`Skill '${id}' has no tools to serve.`, `See why with: zibby skills ${id}`);
  const toolbox = new Toolbox(equipment.tools, { redact: (text) => context.secrets.redact(text) });
  await serveOverStdio(toolbox, equipment.instructions.join("\n") || undefined, signal, output);
  return signal.aborted ? EXIT.interrupted : EXIT.passed;
}

/** `zibby mcp <id>` for a skill of the project's own. */
export function skillCommand(id: string): Command {
  return command({
    meta: { name: id, description: "Serve a skill of this project's config or workflows", example: `zibby mcp ${id}` },
    run() {
      // What a handler prints must not get between the protocol's messages.
      const write = process.stdout.write.bind(process.stdout);
      const output = new Writable({
        write(chunk, _encoding, done) {
          write(chunk);
          done();
        },
      });
      return withStdoutReserved(true, () => serve(id, output));
    },
  });
}
