import { defineCommand } from "citty";
import { allOf } from "../../src/base/cli/flags";
import { show } from "../../src/base/cli/output";
import { messages } from "../../src/base/messages";
import { describeJob } from "../../src/hub/client/describe";
import { connectHub, HUB_FLAGS, workflow } from "../../src/hub/client/flags";
import { endOf, exitCodeOfJob, printLog, trigger } from "../../src/hub/jobs/follow";
import { input } from "../../src/workflows/flags";
import { parseInput } from "../../src/workflows/input";

export default defineCommand({
  meta: {
    description: "Run a deployed workflow on the hub",
    example: [
      "zibby agent trigger triage --input ticket=SHOP-1 -t",
      'zibby agent trigger nightly --wait --idempotency-key "$CI_PIPELINE_ID" --json',
    ],
  },
  args: {
    workflow: { ...workflow, tooMany: "Give input with --input." },
    input,
    wait: { type: "boolean", alias: "w", description: "Wait for the job's end, and exit with its verdict" },
    follow: { type: "boolean", alias: "t", description: "As --wait, and print the job's log meanwhile" },
    "idempotency-key": {
      type: "string",
      valueHint: "text",
      description: "A second trigger with the same key starts no new job",
    },
    ...HUB_FLAGS,
  },
  async run({ args, rawArgs }) {
    const input = await parseInput(allOf("input", rawArgs), process.cwd());
    const { hub } = await connectHub(args);
    const queued = await trigger(hub, args.workflow, input, args["idempotency-key"]);
    const { id, isNew } = queued;
    const news = isNew
      ? `Triggered the job ${id} of ${queued.workflow}.`
      : `This key has triggered the job ${id} already.`;
    if (!args.wait && !args.follow)
      return show(queued, args.json, `${news}\nFollow it with: zibby agent logs ${id} -t`);
    messages.log(news);
    if (args.follow) await printLog(hub, id, args.json ? process.stderr : process.stdout, true);
    const job = await endOf(hub, id);
    show({ ...job, isNew }, args.json, describeJob(hub, job));
    return exitCodeOfJob(job);
  },
});
