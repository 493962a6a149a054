import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { EXIT } from "../../src/base/errors";
import { loadProject } from "../../src/base/project/project";
import { counted } from "../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { deliverAll, discard, waiting } from "../../src/hub/client/outbox";

export default defineCommand({
  meta: {
    description: "Send the results that wait because the hub was out of reach",
    example: ["zibby hub upload", "zibby hub upload --discard"],
  },
  args: { discard: { type: "boolean", description: "Give them up. The sessions stay on this machine." }, ...HUB_FLAGS },
  async run({ args }) {
    if (args.discard) {
      const uploads = await waiting(await loadProject(process.cwd(), process.env));
      await Promise.all(uploads.map(discard));
      return show({ discarded: uploads.length }, args.json, `Gave up ${counted(uploads.length, "upload")}.`);
    }
    const { hub, project } = await connectHub(args);
    const { uploaded, refused, forOtherHubs } = await deliverAll(project, hub);
    show({ uploaded, refused, forOtherHubs }, args.json, [
      ...uploaded.map((url) => `Uploaded to ${url}`),
      ...refused,
      forOtherHubs > 0 && `Still waiting for another hub or project: ${counted(forOtherHubs, "run")}.`,
      uploaded.length + refused.length + forOtherHubs === 0 && "Nothing waits.",
    ]);
    return refused.length ? EXIT.error : EXIT.passed;
  },
});
