import { defineCommand } from "citty";
import { printJson } from "../../src/base/cli/output";
import { EXIT, ZibbyError } from "../../src/base/errors";
import { messages } from "../../src/base/messages";
import { describeJob } from "../../src/hub/client/describe";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { logOf, newestJob, printLog } from "../../src/hub/jobs/follow";
import { getJob } from "../../src/hub/routes/jobs";
import type { Job } from "../../src/hub/store/jobs";

const ONE = "Name one job, or one workflow.";

export default defineCommand({
  meta: {
    description: "Print what a job on the hub has printed",
    example: ["zibby agent logs job_52e8b0d1c6f7 -t", "zibby agent logs --workflow triage"],
  },
  args: {
    job: {
      type: "positional",
      required: false,
      tooMany: ONE,
      description: "A job's id, or a workflow (default: the newest job)",
    },
    workflow: { type: "string", valueHint: "name|uuid", description: "Take this workflow's newest job" },
    follow: { type: "boolean", alias: "t", description: "Go on printing until the job ends" },
    ...HUB_FLAGS,
  },
  async run({ args }) {
    if (args.job && args.workflow) throw new ZibbyError(`Unexpected argument "${args.workflow}".`, ONE);
    const { hub } = await connectHub(args);
    const id = args.job?.startsWith("job_") ? args.job : await newestJob(hub, args.job ?? args.workflow);
    const current = (): Promise<Job> => hub.call(getJob, { params: { id } });
    // A hub that is down from the start is reported at once, and not waited for.
    await current();
    if (args.json) {
      const log = (await Array.fromAsync(logOf(hub, id, args.follow))).join("");
      printJson({ ...(await current()), log });
    } else {
      await printLog(hub, id, process.stdout, args.follow);
      messages.log(describeJob(hub, await current()));
    }
    return EXIT.passed;
  },
});
