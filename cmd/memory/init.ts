import { initMemory } from "../../src/api/ui-memory";
import { flat } from "../../src/base/table";
import { command } from "../command";
import { describeImport } from "./describe";
import { json, show } from "./output";

export default command({
  meta: {
    name: "init",
    description: "Start this project's test memory, with the sessions that are already on disk",
    example: "zibby memory init",
  },
  args: { json },
  run: async ({ args }) =>
    show(await initMemory(), args.json, (result) =>
      [
        flat(result.created ? `Started test memory in ${result.path}` : `Test memory is already in ${result.path}`),
        describeImport(result),
        ...(result.remote ? [flat(`It is shared through ${result.remote}`)] : []),
        "Every zibby test in this project now uses it.",
      ].join("\n"),
    ),
});
