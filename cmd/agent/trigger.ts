import { printable } from "../../src/base/errors";
import { endOf, trigger } from "../../src/hub/jobs/follow";
import { parseInput } from "../../src/workflows/input";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { describeJob, exitCodeOf, printLog, refuseMore, workflow } from "./deployed";
import { input } from "./output";

export default command({
  meta: {
    name: "trigger",
    description: "Run a deployed workflow on the hub",
    example: [
      "zibby agent trigger triage --input ticket=SHOP-1 -t",
      'zibby agent trigger nightly --wait --idempotency-key "$CI_PIPELINE_ID" --json',
    ],
  },
  args: {
    workflow,
    input,
    wait: { type: "boolean", alias: "w", description: "Wait for the job's end, and exit with its verdict" },
    follow: { type: "boolean", alias: "t", description: "As --wait, and print the job's log meanwhile" },
    "idempotency-key": { type: "string", valueHint: "text", description: "Given again, it starts no second job" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    refuseMore(positionals, "Give input with --input.");
    const input = await parseInput(args.input, process.cwd());
    const { hub } = await connectHub(args);
    const queued = await trigger(hub, args.workflow, input, args["idempotency-key"]);
    const { id, isNew } = queued;
    const news = printable(
      isNew ? `Triggered the job ${id} of ${queued.workflow}.` : `This key has triggered the job ${id} already.`,
    );
    if (!args.wait && !args.follow)
      return show(queued, args.json, () => `${news}\nFollow it with: zibby agent logs ${id} -t`);
    console.error(news);
    if (args.follow) await printLog(hub, id, args.json ? process.stderr : process.stdout, true);
    const job = await endOf(hub, id);
    show({ ...job, isNew }, args.json, () => describeJob(hub, job));
    return exitCodeOf(job);
  },
});
