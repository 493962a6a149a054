import { ZibbyError } from "../../src/base/errors";
import { Id } from "../../src/base/hub/names";
import { flat } from "../../src/base/table";
import { deploySettings, filesToDeploy, tryAlone } from "../../src/hub/jobs/bundle";
import { checkReceipt, writeReceipt } from "../../src/hub/jobs/receipt";
import { deployWorkflow } from "../../src/hub/routes/workflows";
import { listWorkflows, readManifest, requireWorkflow, type WorkflowPlace } from "../../src/workflows/catalog";
import { wholeNumber } from "../arguments";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { refuseMore } from "./deployed";
import { name, withStdoutReserved } from "./output";

const SHOWN_FILES = 12;

function onlyWorkflow(root: string): WorkflowPlace {
  const [first, ...others] = listWorkflows(root);
  if (!first) throw new ZibbyError("This project has no workflow.", "Make one with: zibby agent new <name>");
  if (others.length === 0) return first;
  const names = [first, ...others].map((each) => each.name).join(", ");
  throw new ZibbyError("This project has several workflows.", `Name the one to deploy: ${names}.`);
}

export default command({
  meta: {
    name: "deploy",
    description: "Put a workflow on the hub, which runs its code whenever it is triggered",
    example: ["zibby agent deploy triage", "zibby agent deploy nightly --timeout 1800"],
  },
  args: {
    name: { ...name, required: false },
    timeout: { type: "string", valueHint: "seconds", description: "The time limit of each job (default: 600)" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    refuseMore(positionals);
    const timeout = args.timeout ? wholeNumber(args.timeout, "--timeout") : undefined;
    const { hub, project } = await connectHub(args);
    const place = args.name ? requireWorkflow(project.root, args.name) : onlyWorkflow(project.root);
    const { name, folder } = place;
    if (!Id.safeParse(name).success)
      throw new ZibbyError(`A hub cannot name a workflow "${name}".`, "Give its folder only letters, digits, - and _.");
    await checkReceipt(folder);
    const files = await withStdoutReserved(args.json, () => filesToDeploy(project, place));
    await tryAlone(name, files);
    const { description } = readManifest(place);
    const timeoutSeconds = timeout ?? deploySettings(place).timeoutSeconds;
    const body = { name, description, timeoutSeconds, secrets: project.config.secrets, files };
    const deployed = await hub.call(deployWorkflow, { body });
    writeReceipt(folder, hub, deployed.uuid);
    const paths = files.map(({ path }) => path);
    return show({ ...deployed, files: paths }, args.json, ({ uuid, version, isNew, timeoutSeconds }) =>
      [
        ...paths.slice(0, SHOWN_FILES).map((path) => `  ${flat(path)}`),
        ...(paths.length > SHOWN_FILES ? [`  and ${paths.length - SHOWN_FILES} more files`] : []),
        `${isNew ? "Deployed" : "Unchanged:"} ${name}, version ${version}, on ${hub.url}. A job may run for ${timeoutSeconds} s.`,
        `UUID: ${uuid}`,
        `Run it with: zibby agent trigger ${name} -t`,
      ].join("\n"),
    );
  },
});
