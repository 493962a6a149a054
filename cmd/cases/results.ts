import { defineCommand } from "citty";
import { show } from "../../src/base/cli/output";
import { EXIT } from "../../src/base/errors";
import { columns, flat } from "../../src/base/table";
import { connectHub, HUB_FLAGS } from "../../src/hub/client/flags";
import { sessionLink } from "../../src/hub/client/links";
import { getExecution } from "../../src/hub/routes/cases";

export default defineCommand({
  meta: {
    description: "Show the latest result of each case of an execution, and exit by its status",
    example: "zibby cases results exec_7d20c1f4a9b3",
  },
  args: { execution: { type: "positional", required: true, description: "Its id" }, ...HUB_FLAGS },
  async run({ args }) {
    const { hub } = await connectHub(args);
    const execution = await hub.call(getExecution, { params: { id: args.execution } });
    const { name, status, cases } = execution;
    const rows = cases.map(({ id, path, version, status, tests }) => {
      const telling = tests.find((test) => test.status === status) ?? tests[0];
      return [status, id, path, `version ${version}`, telling ? sessionLink(hub, telling.sessionId) : ""];
    });
    show(execution, args.json, `${flat(name)}: ${status}\n\n${columns(rows)}`);
    return status === "not run" || status === "incomplete" ? EXIT.undecided : EXIT[status];
  },
});
