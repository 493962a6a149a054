import { ZibbyError } from "../../src/base/errors";
import { emptyMemory } from "../../src/hub/routes/memory";
import { command } from "../command";
import { show } from "../memory/output";
import { COMMON, connectHub } from "./shared";

export default command({
  meta: {
    name: "empty-memory",
    description: "Delete the hub's copy of the project's memory. Each clone keeps its own.",
    example: "zibby hub empty-memory -f",
  },
  args: { force: { type: "boolean", alias: "f", description: "Go ahead" }, ...COMMON },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const what = `the memory of "${hub.project}" on ${hub.url}`;
    if (!args.force)
      throw new ZibbyError(`This deletes ${what}, and only clones can fill it again.`, "To go ahead, pass -f.");
    return show(await hub.call(emptyMemory), args.json, () => `Emptied ${what}. The next push of a clone fills it.`);
  },
});
