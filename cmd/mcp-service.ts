import { statSync } from "node:fs";
import { resolve } from "node:path";
import { serve } from "../src/agents/skills/service/serve";
import type { Service } from "../src/agents/skills/service/service";
import { EXIT, ZibbyError } from "../src/base/errors";
import { interruptSignal } from "../src/base/interrupt";
import { locateProject } from "../src/base/project/root";
import { type Command, command } from "./command";

const FILES = {
  files: {
    type: "string",
    valueHint: "dir",
    description: "The folder that files are sent from (default: the project)",
  },
} as const;

/** `zibby mcp <service>`. Only a service that sends files has the flag for their folder. */
export function serviceCommand(service: Service, { sendsFiles }: { sendsFiles: boolean }): Command {
  return command({
    meta: { name: service.id, description: service.description, example: `zibby mcp ${service.id}` },
    args: sendsFiles ? FILES : undefined,
    async run({ args: { files } }) {
      const { root, env } = await locateProject(process.cwd(), process.env);
      const folder = resolve(files ?? root);
      if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
        throw new ZibbyError(`There is no folder ${files}.`, "Give --files a folder that exists.");
      using signal = interruptSignal();
      await serve(service, { env, folder, signal });
      return signal.aborted ? EXIT.interrupted : EXIT.passed;
    },
  });
}
