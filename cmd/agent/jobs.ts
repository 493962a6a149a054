import { listJobs } from "../../src/hub/routes/jobs";
import { wholeNumber } from "../arguments";
import { command } from "../command";
import { COMMON, columns, connectHub, minute } from "../hub/shared";
import { show } from "../memory/output";
import { durationOf, refuseMore, workflow } from "./deployed";

export default command({
  meta: { name: "jobs", description: "List the jobs on the hub, newest first", example: "zibby agent jobs triage" },
  args: {
    workflow: { ...workflow, required: false },
    limit: { type: "string", valueHint: "n", default: "20", description: "How many, up to 200" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    refuseMore(positionals);
    const query = { workflow: args.workflow, limit: wholeNumber(args.limit, "--limit") };
    const { hub } = await connectHub(args);
    return show(await hub.call(listJobs, { query }), args.json, ({ jobs }) =>
      jobs.length === 0
        ? "There is no such job. Start one with: zibby agent trigger <workflow>"
        : columns([
            ["Job", "Workflow", "Version", "Status", "Took", "Triggered", "By"],
            ...jobs.map((job) => [
              ...[job.id, job.workflow, job.version, job.status],
              ...[durationOf(job), minute(job.createdAt), job.triggeredBy],
            ]),
          ]),
    );
  },
});
