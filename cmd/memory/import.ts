import { defineCommand } from "citty";
import { importSessions } from "../../src/api/ui-memory";
import { json, show } from "../../src/base/cli/output";
import { EXIT } from "../../src/base/errors";
import { describeImport } from "../../src/memory/reports/describe";

export default defineCommand({
  meta: {
    description: "Take in sessions that ran elsewhere; none is counted twice",
    example: ["zibby memory import ci-output.zip", "zibby memory import ../other-clone/.zibby/output"],
  },
  args: {
    places: {
      type: "positional",
      multiple: true,
      description: "Session folders, folders that hold some, or zips of those",
    },
    json,
  },
  async run({ args }) {
    const result = await importSessions(args._);
    show(result, args.json, describeImport);
    return result.imported + result.known > 0 ? EXIT.passed : EXIT.error;
  },
});
