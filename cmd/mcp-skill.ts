import { Writable } from "node:stream";
import { EXIT, ZibbyError } from "../src/errors";
import { serveOverStdio } from "../src/mcp/stdio";
import { Toolbox } from "../src/mcp/toolbox";
import { printWarning } from "../src/memory/reports/access";
import { loadProject } from "../src/project/project";
import { interruptSignal } from "../src/run/interrupt";
import { equip } from "../src/skills/equip";
import { projectSkills, siteOf } from "../src/skills/survey";
import { withStdoutReserved } from "./agent/output";
import { type Command, command } from "./command";
import { skillNamed } from "./skill-choice";

async function serve(id: string, output: Writable): Promise<number> {
  const project = await loadProject(process.cwd(), process.env);
  const skill = skillNamed(id, await projectSkills(project, printWarning));
  using signal = interruptSignal();
  const site = siteOf(project, signal, printWarning);
  await using equipment = await equip([skill], site);
  if (equipment.tools.length === 0)
    throw new ZibbyError(`Skill '${id}' has no tools to serve.`, `See why with: zibby skills ${id}`);
  const toolbox = new Toolbox(equipment.tools, { redact: (text) => site.secrets.redact(text) });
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
