import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { ZibbyError } from "../../src/base/errors";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { emptyMemory } from "../../src/hub/routes/memory";

export default defineCommand({
  meta: {
    description: "Delete the hub's copy of the project's memory. Each clone keeps its own.",
    example: "zibby hub empty-memory -f",
  },
  args: { force: { type: "boolean", alias: "f", description: "Confirm the deletion" }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const what = `the memory of "${hub.project}" on ${hub.url}`;
    if (!args.force)
      throw new ZibbyError(`This deletes ${what}, and only clones can fill it again.`, "To go ahead, pass -f.");
    return show(await hub.call(emptyMemory), args.json, `Emptied ${what}. The next push of a clone fills it.`);
  },
});
