import { defineCommand } from "citty";
import { wholeNumber } from "../../src/base/cli/flags";
import { show } from "../../src/base/cli/output";
import { columns, minute } from "../../src/base/table";
import { durationOf } from "../../src/hub/client/describe";
import { connectHub, HUB_FLAGS, limit, workflow } from "../../src/hub/client/flags";
import { listJobs } from "../../src/hub/routes/jobs";

export default defineCommand({
  meta: { description: "List the jobs on the hub, newest first", example: "zibby agent jobs triage" },
  args: {
    workflow: { ...workflow, required: false },
    limit,
    ...HUB_FLAGS,
  },
  async run({ args }) {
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
