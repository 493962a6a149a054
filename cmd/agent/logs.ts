import { EXIT, ZibbyError } from "../../src/base/errors";
import type { HubClient } from "../../src/base/hub/client";
import { logOf } from "../../src/hub/jobs/follow";
import { getJob, listJobs } from "../../src/hub/routes/jobs";
import type { Job } from "../../src/hub/store/jobs";
import { command } from "../command";
import { COMMON, connectHub } from "../hub/shared";
import { describeJob, printLog, refuseMore } from "./deployed";

async function newestJob(hub: HubClient, workflow?: string): Promise<string> {
  const [job] = (await hub.call(listJobs, { query: { workflow, limit: 1 } })).jobs;
  if (job) return job.id;
  throw new ZibbyError(
    workflow ? `There is no job of a workflow ${workflow}.` : "The project has no job yet.",
    "See `zibby agent list`, and start one with `zibby agent trigger <workflow>`.",
  );
}

export default command({
  meta: {
    name: "logs",
    description: "Print what a job on the hub has printed",
    example: ["zibby agent logs job_52e8b0d1c6f7 -t", "zibby agent logs --workflow triage"],
  },
  args: {
    job: { type: "positional", required: false, description: "A job's id, or a workflow (default: the newest job)" },
    workflow: { type: "string", valueHint: "name|uuid", description: "Take this workflow's newest job" },
    follow: { type: "boolean", alias: "t", description: "Go on printing until the job ends" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    refuseMore([...positionals, args.workflow ?? []].flat(), "Name one job, or one workflow.");
    const { hub } = await connectHub(args);
    const id = args.job?.startsWith("job_") ? args.job : await newestJob(hub, args.job ?? args.workflow);
    const current = (): Promise<Job> => hub.call(getJob, { params: { id } });
    // A hub that is down from the start is reported at once, and not waited for.
    await current();
    if (args.json) {
      const log = (await Array.fromAsync(logOf(hub, id, args.follow))).join("");
      console.log(JSON.stringify({ ...(await current()), log }, null, 2));
    } else {
      await printLog(hub, id, process.stdout, args.follow);
      console.error(describeJob(hub, await current()));
    }
    return EXIT.passed;
  },
});
