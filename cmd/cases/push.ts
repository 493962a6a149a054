import { explain, ZibbyError } from "../../src/errors";
import { casesFrom } from "../../src/hub/client/case-files";
import { pushCase } from "../../src/hub/routes/cases";
import { discover } from "../../src/run/discover";
import { command } from "../command";
import { COMMON, columns, connectHub } from "../hub/shared";
import { show } from "../memory/output";

export default command({
  meta: {
    name: "push",
    description: "Store specs, with the specs that they include and the files that they upload",
    example: ["zibby cases push", "zibby cases push test-specs/checkout.txt"],
  },
  args: {
    specs: { type: "positional", required: false, description: "Spec files, folders or globs (default: test-specs)" },
    ...COMMON,
  },
  async run({ args, positionals }) {
    const { hub, project } = await connectHub(args);
    const cases = [];
    for (const body of casesFrom(await discover(positionals, project, process.cwd()), project))
      cases.push(
        await hub.call(pushCase, { body }).catch((error) => {
          const { message, hint } = explain(error);
          throw new ZibbyError(`${body.path} was not stored. ${message}`, hint);
        }),
      );
    return show({ cases }, args.json, ({ cases }) =>
      columns(cases.map(({ id, path, version, change }) => [id, path, `version ${version}`, change])),
    );
  },
});
