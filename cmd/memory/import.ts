import { importSessions } from "../../src/api/ui-memory";
import { EXIT } from "../../src/base/errors";
import { command } from "../command";
import { describeImport } from "./describe";
import { json, show } from "./output";

export default command({
  meta: {
    name: "import",
    description: "Take in sessions that ran elsewhere; none is counted twice",
    example: ["zibby memory import ci-output.zip", "zibby memory import ../other-clone/.zibby/output"],
  },
  args: {
    places: { type: "positional", description: "Session folders, folders that hold some, or zips of those" },
    json,
  },
  async run({ args, positionals }) {
    const result = await importSessions(positionals);
    show(result, args.json, describeImport);
    return result.imported + result.known > 0 ? EXIT.passed : EXIT.error;
  },
});
