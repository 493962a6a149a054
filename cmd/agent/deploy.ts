import { defineCommand } from "citty";
import { wholeNumber } from "../../src/base/cli/flags";
import { show, withStdoutReserved } from "../../src/base/cli/output";
import { flat } from "../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { deploy } from "../../src/hub/jobs/deploy";
import { name } from "../../src/workflows/flags";

const SHOWN_FILES = 12;

export default defineCommand({
  meta: {
    description: "Put a workflow on the hub, which runs its code whenever it is triggered",
    example: ["zibby agent deploy triage", "zibby agent deploy nightly --timeout 1800"],
  },
  args: {
    name: { ...name, required: false },
    timeout: { type: "string", valueHint: "seconds", description: "The time limit of each job (default: 600)" },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    const timeout = args.timeout ? wholeNumber(args.timeout, "--timeout") : undefined;
    const { hub, project } = await connectHub(args);
    const deployed = await withStdoutReserved(args.json, () => deploy(hub, project, { name: args.name, timeout }));
    const { name, files: paths, uuid, version, isNew, timeoutSeconds } = deployed;
    return show(deployed, args.json, [
      ...paths.slice(0, SHOWN_FILES).map((path) => `  ${flat(path)}`),
      paths.length > SHOWN_FILES && `  and ${paths.length - SHOWN_FILES} more files`,
      `${isNew ? "Deployed" : "Unchanged:"} ${name}, version ${version}, on ${hub.url}. A job may run for ${timeoutSeconds} s.`,
      `UUID: ${uuid}`,
      `Run it with: zibby agent trigger ${name} -t`,
    ]);
  },
});
