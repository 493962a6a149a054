import { EXIT, printable } from "../../src/base/errors";
import { loadProject } from "../../src/base/project/project";
import { counted } from "../../src/base/table";
import { runLink } from "../../src/hub/client/links";
import { deliver, discard, waiting } from "../../src/hub/client/outbox";
import { command } from "../command";
import { show } from "../memory/output";
import { COMMON, connectHub } from "./shared";

export default command({
  meta: {
    name: "upload",
    description: "Send the results that wait because the hub was out of reach",
    example: ["zibby hub upload", "zibby hub upload --discard"],
  },
  args: { discard: { type: "boolean", description: "Give them up. The sessions stay on this machine." }, ...COMMON },
  async run({ args }) {
    if (args.discard) {
      const uploads = await waiting(await loadProject(process.cwd(), process.env));
      await Promise.all(uploads.map(discard));
      return show({ discarded: uploads.length }, args.json, () => `Gave up ${counted(uploads.length, "upload")}.`);
    }
    const { hub, project } = await connectHub(args);
    const [uploaded, refused]: [string[], string[]] = [[], []];
    for (const upload of await waiting(project, hub)) {
      const refusals = await deliver(upload, hub);
      refused.push(...refusals.map(({ message, hint }) => `${message} ${hint}`));
      if (refusals.length === 0) uploaded.push(runLink(hub, upload.runId));
    }
    const forOtherHubs = (await waiting(project)).length;
    const lines = [
      ...uploaded.map((url) => `Uploaded to ${url}`),
      ...refused,
      ...(forOtherHubs ? [`Still waiting for another hub or project: ${counted(forOtherHubs, "run")}.`] : []),
    ];
    show({ uploaded, refused, forOtherHubs }, args.json, () => printable(lines.join("\n")) || "Nothing waits.");
    return refused.length ? EXIT.error : EXIT.passed;
  },
});
