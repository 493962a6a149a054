import { cancelJob } from "../../src/hub/routes/jobs";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { show } from "../memory/output";
import { describeJob, refuseMore } from "./deployed";

export default command({
  meta: {
    name: "cancel",
    description: "Stop a job on the hub, or take it out of the queue",
    example: "zibby agent cancel job_52e8b0d1c6f7",
  },
  args: { job: { type: "positional", required: true, description: "The job's id" }, ...COMMON },
  async run({ args, positionals }) {
    refuseMore(positionals);
    const { hub } = await connectHub(args);
    return show(await hub.call(cancelJob, { params: { id: args.job } }), args.json, (job) => describeJob(hub, job));
  },
});
