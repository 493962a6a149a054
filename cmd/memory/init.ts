import { defineCommand } from "citty";
import { initMemory } from "../../src/api/ui-memory";
import { json, show } from "../../src/base/cli/output";
import { flat } from "../../src/base/table";
import { describeImport } from "../../src/memory/reports/describe";

export default defineCommand({
  meta: {
    description: "Start this project's test memory, with the sessions that are already on disk",
    example: "zibby memory init",
  },
  args: { json },
  async run({ args }) {
    const result = await initMemory();
    return show(result, args.json, [
      flat(result.created ? `Started test memory in ${result.path}` : `Test memory is already in ${result.path}`),
      describeImport(result),
      result.remote !== null && flat(`It is shared through ${result.remote}`),
      "Every zibby test in this project now uses it.",
    ]);
  },
});
