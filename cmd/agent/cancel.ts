import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { describeJob } from "../../src/hub/client/describe";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { cancelJob } from "../../src/hub/routes/jobs";

export default defineCommand({
  meta: {
    description: "Stop a job on the hub, or take it out of the queue",
    example: "zibby agent cancel job_52e8b0d1c6f7",
  },
  args: { job: { type: "positional", required: true, description: "The job's id" }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    return show(await hub.call(cancelJob, { params: { id: args.job } }), args.json, (job) => describeJob(hub, job));
  },
});
